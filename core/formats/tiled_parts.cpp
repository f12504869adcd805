#include "core/formats/tiled_parts.hpp"

#include "core/formats/cell_data.hpp"
#include "core/formats/guesses.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {

struct Tileset {
  /// What the file says of one tile.
  struct Entry : Traits {
    /// In a collection of images.
    std::optional<Sheet> sheet;
    Box source;
    bool animated = false;
  };

  std::string name;
  /// Absent for a collection of images.
  std::optional<Sheet> sheet;
  Vec2 tile_size{1, 1};
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  std::int32_t columns = 0;
  /// 0 if it is not known.
  std::int32_t count = 0;
  Point offset;
  /// Where a tile object's anchor is, as a fraction of its size.
  Point alignment{0, 1};
  bool fits_grid = false;
  bool keeps_aspect = false;
  std::map<std::uint32_t, Entry> entries;

  const Entry* find(std::uint32_t id) const {
    const auto found = entries.find(id);
    return found == entries.end() ? nullptr : &found->second;
  }

  Vec2 size_of(std::uint32_t id) const {
    const Entry* entry = find(id);
    return entry != nullptr && entry->source != Box{} ? entry->source.size() : tile_size;
  }

  /// The corner and size of a picture that is to fill `room`.
  std::pair<Point, Point> fitted(Point picture, Point room) const {
    const Point size = keeps_aspect ? picture * std::min(room.x / picture.x, room.y / picture.y) : room;
    return {(room - size) * 0.5, size};
  }
};

/// An object's fields, each from the object itself or else from its template.
struct TiledParts::Fields : Traits {
  enum class Form : std::uint8_t { rectangle, ellipse, capsule, point, listed, text };

  Form form = Form::rectangle;
  Point size;
  double rotation = 0;
  bool visible = true;
  std::optional<TileChoice> tile;
  std::shared_ptr<const Body> text;

  /// From the anchor, before any rotation. A polygon or polyline is already in `outlines`.
  Outline outline() const {
    if (form == Form::listed) return outlines[0];
    if (form == Form::point || size == Point{}) return {Outline::Form::point};
    if (form == Form::ellipse) return ellipse_outline(size);
    return form == Form::capsule ? capsule_outline(size) : box_outline(size);
  }
};

namespace {

constexpr std::size_t max_template_depth = 64;
constexpr std::int32_t max_id = 0x0FFF'FFFF;

/// The one that says most about how it collides.
std::string collision_property(const Node& node) {
  std::string chosen;
  for (const auto& [name, type, value] : properties_of(node)) {
    const auto role = role_of_property(name, value);
    if (role && (chosen.empty() || role == Role::one_way)) chosen = fmt::format("{}:{}", name, value);
  }
  return chosen;
}

/// Version 1.9 alone wrote `class`.
std::string_view class_of(const Node& node) {
  return node.text("type").empty() ? node.text("class") : node.text("type");
}

Point read_alignment(const Node& node) {
  static constexpr std::array<std::string_view, 10> names{"topleft",     "top",        "topright",   "left",
                                                          "center",      "right",      "bottomleft", "bottom",
                                                          "bottomright", "unspecified"};
  constexpr std::size_t bottom_left = 6;
  std::size_t place =
      node.take(parse_word(node.text("objectalignment", names.back()), names), "objectalignment");
  if (place == names.size() - 1) place = bottom_left;
  const std::size_t row = place / 3;
  return {static_cast<double>(place % 3) / 2, static_cast<double>(row) / 2};
}

std::vector<Point> read_points(const Node& object, const char* key) {
  const Node list = object.child(key);
  std::vector<Point> points;
  if (!list.is_xml()) {
    for (const Node& point : object.items(key)) points.push_back({point.number("x"), point.number("y")});
  }
  for (std::string_view rest = trimmed(list.is_xml() ? list.text("points") : "");
       !rest.empty() && points.size() <= max_outline_points;) {
    const std::size_t comma = std::min(rest.find(','), rest.size() - 1);
    const double x = list.take(parse_number(rest.substr(0, comma)), "points");
    rest = trimmed(rest.substr(comma + 1));
    const std::string_view y = rest.substr(0, rest.find_first_of(" \t\r\n"));
    points.push_back({x, list.take(parse_number(y), "points")});
    rest = trimmed(rest.substr(y.size()));
  }
  if (points.size() > max_outline_points) list.refuse("the shape is over the limit of 1,024 points");
  return points;
}

std::shared_ptr<const Body> read_text(const Node& text) {
  return std::make_shared<const Body>(
      Body{.kind = Kind::label,
           .text = std::string(text.is_xml() ? text.content() : text.text("text")),
           .font_size = std::clamp(text.whole("pixelsize", -1, max_coordinate, 16), 1, max_font_size),
           .color = text.color("color").value_or(Color{})});
}

/// Where a point of a picture ends up, both as fractions of its size.
Point flipped(Point point, Flips flips) {
  if ((flips & flip_diagonal) != 0) std::swap(point.x, point.y);
  return {(flips & flip_x) != 0 ? 1 - point.x : point.x, (flips & flip_y) != 0 ? 1 - point.y : point.y};
}

Box whole_box(Point corner, Point size) {
  const Vec2 min = within_limits(nearest_pixel(corner));
  const Vec2 whole = within_limits(nearest_pixel(corner + size) - nearest_pixel(corner));
  return box_at(min, {std::max(whole.x, 1), std::max(whole.y, 1)});
}

}  // namespace

std::vector<Property> properties_of(const Node& node) {
  std::vector<Property> properties;
  for (const Node& item :
       (node.is_xml() ? node.child("properties") : node).children("property", "properties")) {
    if (!item.is_xml() && !item.json()->key.empty()) {
      properties.push_back({item.json()->key, "", item.content()});  // Before version 1.2.
    } else {
      properties.push_back(
          {item.text("name"), item.text("type", "string"), item.text("value", item.content())});
    }
  }
  return properties;
}

std::pair<Sheet, Vec2> read_image(const Node& owner, Notes& notes) {
  const Node image = owner.is_xml() ? owner.child("image") : owner;
  const auto key = [&](const char* xml, const char* json) { return owner.is_xml() ? xml : json; };
  if (owner.is_xml() && image.child("data")) notes.add("Images that are embedded in the map are not drawn");
  return {{image.path(key("source", "image")), image.color(key("trans", "transparentcolor"))},
          {image.whole(key("width", "imagewidth"), 0, max_coordinate, 0),
           image.whole(key("height", "imageheight"), 0, max_coordinate, 0)}};
}

TiledParts::TiledParts(SourceFiles& files, Level& level) : files_(files), level_(level) {}
TiledParts::~TiledParts() = default;

TilesetList TiledParts::read_tilesets(const Node& owner) {
  std::vector<Node> nodes = owner.children("tileset", "tilesets");
  if (const Node only = owner.child("tileset"); only && !only.is_xml()) nodes.push_back(only);
  TilesetList list;
  for (const Node& node : nodes) {
    if (files_.error) break;
    const Tileset*& tileset = list[static_cast<std::uint32_t>(node.whole("firstgid", 1, max_id, 1))];
    const std::string path = node.path("source");
    std::error_code error;
    if (path.empty()) {
      tileset = read_tileset(node);
    } else if (external_tilesets_.contains(path)) {
      tileset = external_tilesets_[path];
    } else if (!std::filesystem::exists(path, error)) {
      level_.notes.add("Tilesets are missing, so their tiles have no pictures, classes or collision shapes",
                       path);
      files_.paths.emplace_back(path);
      external_tilesets_[path] = tileset = read_tileset({});
    } else {
      const Node root = files_.open(path, node);
      if (root.find("source"))
        root.refuse("found a reference to another tileset, expected the tileset itself");
      if (!root.find("tilewidth") || (root.tag() != "tileset" && !root.tag().empty()))
        root.refuse("expected a tileset, with a tilewidth");
      external_tilesets_[path] = tileset = read_tileset(root);
    }
  }
  return list;
}

const Tileset* TiledParts::read_tileset(const Node& node) {
  Tileset& set = *tilesets_.emplace_back(std::make_unique<Tileset>());
  set.name = in_quotes(node.text("name"));
  set.tile_size = {std::max(node.whole("tilewidth", 0, max_coordinate, level_.cell_size.x), 1),
                   std::max(node.whole("tileheight", 0, max_coordinate, level_.cell_size.y), 1)};
  set.margin = node.whole("margin", 0, max_image_side, 0);
  set.spacing = node.whole("spacing", 0, max_image_side, 0);
  set.count = node.whole("tilecount", 0, max_id, 0);
  set.offset = {node.child("tileoffset").number("x"), node.child("tileoffset").number("y")};
  set.alignment = read_alignment(node);
  set.fits_grid = node.text("tilerendersize") == "grid";
  set.keeps_aspect = node.text("fillmode") == "preserve-aspect-fit";
  const auto [sheet, image_size] = read_image(node, level_.notes);
  if (!node || node.child("image")) set.sheet = sheet;
  set.columns = node.whole("columns", 0, max_id, 0);
  if (set.columns == 0)
    set.columns = std::max(image_size.x - set.margin + set.spacing, 0) / (set.tile_size.x + set.spacing);
  files_.spend(sizeof(Tileset) + sheet.image.size(), node);

  for (const Node& tile : node.children("tile", "tiles")) {
    const bool keyed = !tile.is_xml() && !tile.json()->key.empty();  // Before version 1.2.
    const std::int32_t id =
        keyed ? tile.take(parse_whole(tile.json()->key, 0, max_id), "id") : tile.whole("id", 0, max_id);
    Tileset::Entry entry{{"", std::string(class_of(tile)), collision_property(tile)}};
    entry.animated = static_cast<bool>(tile.child("animation"));
    if (tile.child("image")) {
      const auto [own, size] = read_image(tile, level_.notes);
      entry.sheet = own;
      const Vec2 part{tile.whole("width", 0, max_coordinate, size.x),
                      tile.whole("height", 0, max_coordinate, size.y)};
      if (part.x > 0 && part.y > 0)
        entry.source =
            box_at({tile.whole("x", 0, max_coordinate, 0), tile.whole("y", 0, max_coordinate, 0)}, part);
    }
    for (const Node& shape : tile.child("objectgroup").children("object", "objects")) {
      MapObject object = read_object(shape, {}, {});
      if (files_.error) break;
      if (object.outlines[0].form != Outline::Form::point && !object.is_text)
        entry.outlines.push_back(std::move(object.outlines[0]));
    }
    if (!files_.spend(entry.bytes() + (entry.sheet ? entry.sheet->image.size() : 0), tile)) break;
    set.entries[static_cast<std::uint32_t>(id)] = std::move(entry);
  }
  return &set;
}

TileChoice TiledParts::find_tile(std::uint32_t gid, const TilesetList& tilesets) {
  // The fourth bit turns a hexagon, and means nothing here.
  const auto bit = [gid](unsigned place, Flips flip) { return (gid >> place & 1U) != 0 ? flip : Flips{0}; };
  const auto flips = static_cast<Flips>(bit(31, flip_x) | bit(30, flip_y) | bit(29, flip_diagonal));
  const std::uint32_t number = gid & std::uint32_t{max_id};
  if (auto after = tilesets.upper_bound(number); after != tilesets.begin()) {
    const Tileset& set = *(--after)->second;
    const std::uint32_t id = number - after->first;
    const Tileset::Entry* entry = set.find(id);
    if (entry != nullptr && entry->animated) level_.notes.add("Animated tiles are drawn still", set.name);
    if (entry != nullptr || (set.sheet && (set.count == 0 || id < static_cast<std::uint32_t>(set.count))))
      return {&set, id, flips};
  }
  level_.notes.add("No tileset has these tiles, so they have no pictures or collision shapes",
                   std::to_string(number));
  return {};
}

Traits TiledParts::traits_of(const TileChoice& tile, Point corner, Point size) const {
  const Tileset::Entry* entry = tile.tileset != nullptr ? tile.tileset->find(tile.id) : nullptr;
  if (entry == nullptr) return {};
  Traits traits = static_cast<const Traits&>(*entry);
  const Point own = to_point(tile.tileset->size_of(tile.id));
  for (Outline& outline : traits.outlines)
    outline.transform([&](Point point) {
      return corner + scaled(flipped({point.x / own.x, point.y / own.y}, tile.flips), size);
    });
  return traits;
}

std::uint32_t TiledParts::picture_of(const TileChoice& tile, const Box& place) {
  const Tileset* set = tile.tileset;
  const Tileset::Entry* entry = set != nullptr ? set->find(tile.id) : nullptr;
  const Sheet* sheet = nullptr;
  Box source;
  if (entry != nullptr && entry->sheet) {
    sheet = &*entry->sheet;
    source = entry->source;
  } else if (set != nullptr && set->sheet && set->columns > 0) {
    const auto id = static_cast<std::int32_t>(tile.id);
    const Point step = to_point(set->tile_size + Vec2{set->spacing, set->spacing});
    sheet = &*set->sheet;
    source = box_at(to_pixel(scaled(to_point({id % set->columns, id / set->columns}), step)) +
                        Vec2{set->margin, set->margin},
                    set->tile_size);
  }
  if (sheet != nullptr && contains(box_at({}, {max_image_side, max_image_side}), source))
    return level_.pictures.add(*sheet, {0, source, tile.flips, place});
  if (set != nullptr && set->sheet && !set->sheet->image.empty())
    level_.notes.add("Tiles are not drawn if their image has no stated size, or is over 16,384 pixels a side",
                     set->name);
  return level_.pictures.add({}, {.place = place});
}

CellKind TiledParts::read_cell(std::uint32_t gid, const TilesetList& tilesets) {
  const TileChoice tile = find_tile(gid, tilesets);
  const Point cell = to_point(level_.cell_size);
  Point corner;
  Point size = cell;
  if (const Tileset* set = tile.tileset) {
    Point own = to_point(set->size_of(tile.id));
    if ((tile.flips & flip_diagonal) != 0) std::swap(own.x, own.y);
    // A tile that is larger than its cell reaches up and to the right.
    std::tie(corner, size) =
        set->fits_grid ? set->fitted(own, cell) : std::pair{Point{0, cell.y - own.y}, own};
    corner = corner + scaled(set->offset, {size.x / own.x, size.y / own.y});
  }
  return {traits_of(tile, corner, size), picture_of(tile, whole_box(corner, size))};
}

TiledParts::Fields TiledParts::read_template(const Node& instance) {
  const std::string path = instance.path("template");
  if (path.empty()) return {};
  const auto [known, fresh] = templates_.try_emplace(path);
  if (known->second) return files_.spend(known->second->bytes(), instance) ? *known->second : Fields{};
  if (!fresh) instance.refuse(fmt::format("templates refer to each other in a cycle, through {}", path));
  if (template_depth_ == max_template_depth)
    instance.refuse("templates are nested over the limit of 64 levels");
  const Node root = files_.open(path, instance);
  if (files_.error) return {};
  if (!root.child("object")) root.refuse("expected a template, with an object");
  ++template_depth_;
  const TilesetList tilesets = read_tilesets(root);
  known->second = std::make_unique<Fields>(read_fields(root.child("object"), tilesets));
  --template_depth_;
  files_.spend(known->second->bytes(), instance);
  return *known->second;
}

TiledParts::Fields TiledParts::read_fields(const Node& node, const TilesetList& tilesets) {
  using Form = Fields::Form;
  Fields fields = read_template(node);
  if (const auto name = node.find("name")) fields.name = *name;
  if (!class_of(node).empty()) fields.type = class_of(node);
  if (std::string property = collision_property(node); !property.empty())
    fields.property = std::move(property);
  fields.size = {node.number("width", fields.size.x), node.number("height", fields.size.y)};
  fields.rotation = node.number("rotation", fields.rotation);
  fields.visible = node.flag("visible", fields.visible);
  if (const auto text = node.find("gid")) {
    const std::uint32_t gid = node.take(parse_cell(*text), "gid");
    fields.tile = gid == 0 ? std::nullopt : std::optional{find_tile(gid, tilesets)};
  }
  for (const auto& [key, form] :
       {std::pair{"ellipse", Form::ellipse}, {"capsule", Form::capsule}, {"point", Form::point}}) {
    if (node.is_xml() ? static_cast<bool>(node.child(key)) : node.flag(key, false)) fields.form = form;
  }
  for (const auto& [key, form] :
       {std::pair{"polygon", Outline::Form::polygon}, {"polyline", Outline::Form::line}}) {
    if (!node.child(key)) continue;
    fields.form = Form::listed;
    fields.outlines = {{form, read_points(node, key)}};
  }
  if (const Node text = node.child("text")) {
    fields.form = Form::text;
    fields.text = read_text(text);
  }
  return fields;
}

void TiledParts::place_tile(const Node& node, const Fields& fields, MapObject& object) {
  const TileChoice& tile = *fields.tile;
  const Tileset plain{.tile_size = level_.cell_size};
  const Tileset& set = tile.tileset != nullptr ? *tile.tileset : plain;
  const Point own = to_point(set.size_of(tile.id));
  const Point room{fields.size.x > 0 ? fields.size.x : own.x, fields.size.y > 0 ? fields.size.y : own.y};
  const Point room_corner =
      scaled(set.offset, {room.x / own.x, room.y / own.y}) - scaled(room, set.alignment);
  const auto [inset, size] = set.fitted(own, room);
  const Point corner = room_corner + inset;

  Traits traits = traits_of(tile, corner, size);
  files_.spend(traits.type.size() + traits.property.size(), node);
  if (object.type.empty()) object.type = std::move(traits.type);
  if (object.property.empty()) object.property = std::move(traits.property);
  object.outlines = std::move(traits.outlines);
  if (object.outlines.empty())
    object.outlines.emplace_back(box_outline(room)).transform([&](Point point) {
      return point + room_corner;
    });
  if (!fields.visible) return;
  const auto hundredths = static_cast<std::int32_t>(std::lround(std::fmod(fields.rotation, 360) * 100));
  object.stamp = {picture_of(tile, {}), whole_box(object.anchor + rotated(corner, fields.rotation), size),
                  hundredths};
}

MapObject TiledParts::read_object(const Node& node, const TilesetList& tilesets, Point offset) {
  const Fields fields = read_fields(node, tilesets);
  MapObject object{{fields.name, fields.type, fields.property},
                   node.whole("id", 0, std::numeric_limits<std::int32_t>::max(), 0),
                   Point{node.number("x"), node.number("y")} + offset};
  if (fields.tile) {
    place_tile(node, fields, object);
  } else {
    object.outlines = {fields.outline()};
    object.is_text = fields.form == Fields::Form::text;
    if (object.is_text) object.details = fields.text;
  }
  for (Outline& outline : object.outlines)
    outline.transform([&](Point point) {
      return object.anchor + (fields.rotation == 0 ? point : rotated(point, fields.rotation));
    });
  files_.spend(object.bytes(), node);
  return object;
}

}  // namespace shadowbox
