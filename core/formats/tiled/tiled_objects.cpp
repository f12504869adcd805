// Objects, and the templates that they take their fields from.

#include "core/formats/tiled/cell_data.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/formats/tiled/tiled_tree.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

/// An object's fields, each from the object itself or else from its template.
struct TiledParts::Fields : Traits {
  enum class Form : std::uint8_t { rectangle, ellipse, capsule, point, listed, text };

  Form form = Form::rectangle;
  Point size;
  double rotation = 0;
  double opacity = 1;
  bool visible = true;
  /// Of its text in its box, from (0, 0) for the top left.
  Point alignment;
  std::vector<std::string> references;
  std::optional<TileChoice> tile;
  std::shared_ptr<const Body> text;
  std::string template_name;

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

std::vector<Point> read_points(const MapElement& object, const char* key) {
  const MapElement list = object.child(key);
  std::vector<Point> points;
  if (!list.is_xml()) {
    for (const MapElement& point : object.items(key))
      points.push_back({point.number("x"), point.number("y")});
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

/// Roughly, since no font is at hand here.
Point size_of_text(const Body& label) {
  Point letters{0, 1};
  double line = 0;
  for (const char byte : label.text) {
    line = byte == '\n' ? 0 : line + (is_continuation(byte) ? 0 : 1);
    letters = {std::max(letters.x, line), letters.y + (byte == '\n' ? 1 : 0)};
  }
  return scaled(letters, {0.52, 1.2}) * label.font_size;
}

std::shared_ptr<const Body> read_text(const MapElement& text) {
  return std::make_shared<const Body>(
      Body{.kind = Kind::label,
           .text = std::string(text.is_xml() ? text.content() : text.text("text")),
           .font_size = std::clamp(text.whole("pixelsize", -1, max_coordinate, 16), 1, max_font_size),
           .color = text.color("color").value_or(Color{})});
}

}  // namespace

TiledParts::TiledParts(SourceFiles& files, Level& level, ClassDefaults& classes)
    : files_(files), level_(level), classes_(classes) {}
TiledParts::~TiledParts() = default;

TiledParts::Fields TiledParts::read_template(const MapElement& instance) {
  const std::string path = instance.path("template");
  if (path.empty()) return {};
  if (std::error_code error; !templates_.contains(path) && !std::filesystem::exists(path, error)) {
    level_.notes.add("Templates are missing, so their objects have only their own fields", path);
    files_.paths.emplace_back(path);
    templates_[path] = std::make_unique<Fields>();
  }
  const auto [known, fresh] = templates_.try_emplace(path);
  if (known->second) return files_.spend(known->second->bytes(), instance) ? *known->second : Fields{};
  if (!fresh) instance.refuse(fmt::format("templates refer to each other in a cycle, through {}", path));
  if (template_depth_ == max_template_depth)
    instance.refuse("templates are nested over the limit of 64 levels");
  const MapElement root = files_.open(path, instance);
  if (files_.error) return {};
  if (!root.child("object")) root.refuse("expected a template, with an object");
  ++template_depth_;
  const TilesetList tilesets = read_tilesets(root);
  known->second = std::make_unique<Fields>(read_fields(root.child("object"), tilesets));
  --template_depth_;
  known->second->template_name = std::filesystem::path(path).stem().string();
  files_.spend(known->second->bytes(), instance);
  return *known->second;
}

TiledParts::Fields TiledParts::read_fields(const MapElement& node, const TilesetList& tilesets) {
  using Form = Fields::Form;
  Fields fields = read_template(node);
  if (!node.text("name").empty()) fields.name = node.text("name");
  if (!class_of(node).empty()) fields.type = class_of(node);
  if (node.child("properties")) {
    lay_over(fields.properties, map_properties_of(node));
    std::ranges::move(references_of(node), std::back_inserter(fields.references));
  }
  fields.opacity = std::clamp(node.number("opacity", fields.opacity), 0.0, 1.0);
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
  if (const MapElement text = node.child("text")) {
    fields.form = Form::text;
    fields.text = read_text(text);
    const auto share = [&](const char* key, std::string_view end) {
      return text.text(key) == "center" ? 0.5 : (text.text(key) == end ? 1 : 0);
    };
    fields.alignment = {share("halign", "right"), share("valign", "bottom")};
  }
  return fields;
}

Rect TiledParts::place_tile(const MapElement& node, const Fields& fields, MapObject& object) {
  const TileChoice& tile = *fields.tile;
  const Tileset plain{.tile_size = level_.cell_size};
  const Tileset& set = tile.tileset != nullptr ? *tile.tileset : plain;
  const Point own = to_point(set.size_of(tile.id));
  const Point room{fields.size.x > 0 ? fields.size.x : own.x, fields.size.y > 0 ? fields.size.y : own.y};
  const auto [inset, size] = set.fitted(own, room);
  const Point room_corner =
      scaled(set.offset, {size.x / own.x, size.y / own.y}) - scaled(room, set.alignment);
  const Point corner = room_corner + inset;

  Traits traits = traits_of(tile, corner, size);
  files_.spend(traits.bytes(), node);
  traits.name = object.name;
  if (!object.type.empty()) traits.type = object.type;
  lay_over(traits.properties, object.properties);
  static_cast<Traits&>(object) = std::move(traits);
  if (object.outlines.empty())
    object.outlines.emplace_back(box_outline(room)).transform([&](Point point) {
      return point + room_corner;
    });
  if (!fields.visible) return {corner, corner + size};
  const auto hundredths = static_cast<std::int32_t>(std::lround(std::fmod(fields.rotation, 360) * 100));
  object.stamps = {{picture_of(tile, {}, static_cast<std::int32_t>(std::lround(fields.opacity * 100))),
                    whole_box(object.anchor + rotated(corner, fields.rotation), size), hundredths}};
  return {corner, corner + size};
}

void TiledParts::keep_object(const MapElement& node, const Fields& fields, const Rect& picture,
                             KeptObject& kept) {
  using Form = Fields::Form;
  // A tile hangs by its bottom left, from a tileset with no offset, whatever its own said.
  const Point size = fields.tile ? picture.size() : fields.size;
  kept.position = Point{node.number("x"), node.number("y")} +
                  (fields.tile ? rotated({picture.min.x, picture.max.y}, fields.rotation) : Point{});
  if (fields.tile)
    kept.tile = picture_of(*fields.tile, {}, static_cast<std::int32_t>(std::lround(fields.opacity * 100)));
  TiledObject object;
  if (node.find("id")) object.number("id", node.whole("id", 0, std::numeric_limits<std::int32_t>::max(), 0));
  object.text("name", fields.name).text("type", fields.type).number("width", size.x).number("height", size.y);
  if (fields.rotation != 0) object.number("rotation", fields.rotation);
  if (fields.opacity != 1) object.number("opacity", fields.opacity);
  if (!fields.visible) object.flag("visible", false);
  for (const auto& [key, form] :
       {std::pair{"ellipse", Form::ellipse}, {"capsule", Form::capsule}, {"point", Form::point}}) {
    if (fields.form == form) object.flag(key, true);
  }
  if (fields.form == Form::listed)
    object.points(fields.outlines[0].form == Outline::Form::line ? "polyline" : "polygon",
                  fields.outlines[0].points);
  if (fields.form == Form::text) {
    const MapElement text = node.child("text");
    TiledObject words;
    words.text("text", fields.text->text).number("pixelsize", fields.text->font_size);
    for (const char* key : {"fontfamily", "color", "halign", "valign"}) {
      if (const auto value = text.find(key)) words.text(key, *value);
    }
    for (const char* key : {"wrap", "bold", "italic", "underline", "strikeout", "kerning"}) {
      if (text.find(key)) words.flag(key, text.flag(key, false));
    }
    object.set("text", words.json);
  }
  keep_properties(fields.properties, object);
  kept.tiled = object.text();
  files_.spend(sizeof(kept) + kept.tiled.size(), node);
}

MapObject TiledParts::read_object(const MapElement& node, const TilesetList& tilesets, Point offset,
                                  KeptObject* kept) {
  const Fields fields = read_fields(node, tilesets);
  MapObject object{{fields.name, fields.type, fields.properties},
                   node.whole("id", 0, std::numeric_limits<std::int32_t>::max(), 0),
                   Point{node.number("x"), node.number("y")} + offset};
  const Rect picture = fields.tile ? place_tile(node, fields, object) : Rect{};
  if (kept != nullptr) keep_object(node, fields, picture, *kept);
  if (!fields.tile) {
    object.outlines = {fields.outline()};
    object.is_text = fields.form == Fields::Form::text;
    if (object.is_text) object.details = fields.text;
  }
  for (Outline& outline : object.outlines)
    outline.transform([&](Point point) {
      return object.anchor + (fields.rotation == 0 ? point : rotated(point, fields.rotation));
    });
  if (object.is_text)
    object.anchor =
        object.anchor +
        rotated(scaled(fields.size - size_of_text(*fields.text), fields.alignment), fields.rotation);
  object.properties = classes_.under(object.type, object.properties);
  if (object.id != 0) object.key = std::to_string(object.id);
  object.references = fields.references;
  object.template_name = fields.template_name;
  object.degrees = std::abs(fields.rotation) > 36'000 ? std::fmod(fields.rotation, 360) : fields.rotation;
  object.upright_picture = picture;
  files_.spend(object.bytes(), node);
  return object;
}

}  // namespace shadowbox
