// Tilesets, and the shapes and picture that each gives a tile.

#include <fmt/core.h>
#include "core/formats/tiled/engine_collision.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/formats/tiled/tiled_tree.hpp"
#include "core/formats/tiled/tileset_export.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {
namespace {

constexpr std::int32_t max_id = 0x0FFF'FFFF;

Point read_alignment(const MapElement& node) {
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

}  // namespace

TilesetList TiledParts::read_tilesets(const MapElement& owner) {
  std::vector<MapElement> nodes = owner.children("tileset", "tilesets");
  if (const MapElement only = owner.child("tileset"); only && !only.is_xml()) nodes.push_back(only);
  TilesetList list;
  for (const MapElement& node : nodes) {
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
      const MapElement root = files_.open(path, node);
      if (root.find("source"))
        root.refuse("found a reference to another tileset, expected the tileset itself");
      if (!root.find("tilewidth") || (root.tag() != "tileset" && !root.tag().empty()))
        root.refuse("expected a tileset, with a tilewidth");
      external_tilesets_[path] = tileset = read_tileset(root);
    }
  }
  return list;
}

const Tileset* TiledParts::read_tileset(const MapElement& node) {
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
  auto [sheet, image_size] = read_image(node, level_.notes);
  if (level_.exported && mark_of(node).fields().text("image") == builtin_tiles) sheet.image = builtin_tiles;
  // The copy of the built-in tiles is written only once a map that needs it has been checked.
  if (std::filesystem::path(sheet.image).filename() == builtin_tiles_file && !level_.image_sizes(sheet.image))
    sheet.image = builtin_tiles;
  set.words = fmt::format("{} {}", node.text("name").substr(0, 60),
                          std::filesystem::path(sheet.image).stem().string().substr(0, 60));
  if (!node || node.child("image")) set.sheet = sheet;
  set.columns = node.whole("columns", 0, max_id, 0);
  // As in Tiled, the image itself says how many tiles there are.
  if (const auto measured = level_.image_sizes(sheet.image)) {
    image_size = *measured;
    set.columns = set.count = 0;
    const auto fitting = [&](Axis axis) -> std::int64_t {
      return std::max((*measured)[axis] - set.margin + set.spacing, 0) / (set.tile_size[axis] + set.spacing);
    };
    set.count =
        static_cast<std::int32_t>(std::min<std::int64_t>(fitting(Axis::x) * fitting(Axis::y), max_id));
  }
  if (set.columns == 0)
    set.columns = std::max(image_size.x - set.margin + set.spacing, 0) / (set.tile_size.x + set.spacing);
  files_.spend(sizeof(Tileset) + sheet.image.size(), node);

  for (const MapElement& tile : node.children("tile", "tiles")) {
    const bool keyed = !tile.is_xml() && !tile.json()->key.empty();  // Before version 1.2.
    const std::int32_t id =
        keyed ? tile.take(parse_whole(tile.json()->key, 0, max_id), "id") : tile.whole("id", 0, max_id);
    Tileset::Entry entry = read_entry(tile, set);
    if (!files_.spend(entry.bytes() + (entry.sheet ? entry.sheet->image.size() : 0), tile)) break;
    set.entries[static_cast<std::uint32_t>(id)] = std::move(entry);
  }
  // Before version 1.2, JSON kept the tiles' properties apart.
  for (const MapElement& tile : node.is_xml() ? std::vector<MapElement>{} : node.items("tileproperties")) {
    Tileset::Entry& entry =
        set.entries[static_cast<std::uint32_t>(tile.take(parse_whole(tile.json()->key, 0, max_id), "id"))];
    std::vector<MapProperty> own;
    for (const Json& value : tile.json()->items)
      own.push_back({value.key, value.type == Json::Type::string ? value.text : json_text(value),
                     value.type == Json::Type::string});
    lay_over(entry.properties, own);
    if (!files_.spend(entry.bytes(), tile)) break;
  }
  keep_traits(node, set);
  return &set;
}

Tileset::Entry TiledParts::read_entry(const MapElement& tile, const Tileset& set) {
  const MapElement shapes = tile.child("objectgroup");
  Tileset::Entry entry{{"", std::string(class_of(tile)), map_properties_of(shapes)}};
  lay_over(entry.properties, map_properties_of(tile));
  for (const MapElement& frame :
       tile.child("image")
           ? std::vector<MapElement>{}
           : (tile.is_xml() ? tile.child("animation") : tile).children("frame", "animation")) {
    const Vec2 corner = set.corner_of(static_cast<std::uint32_t>(frame.whole("tileid", 0, max_id, 0)));
    if (contains({{}, {max_image_side, max_image_side}}, {corner, corner}))
      entry.kept.frames.push_back(
          {corner, std::clamp(frame.whole("duration", 0, max_id, 100), 1, max_coordinate)});
  }
  if (tile.child("image") && tile.child("animation"))
    level_.notes.add("Animated tiles of a collection of images are drawn still", set.name);
  if (tile.child("image")) {
    const auto [own, stated] = read_image(tile, level_.notes);
    const Vec2 size = level_.image_sizes(own.image).value_or(stated);
    entry.sheet = own;
    entry.image_name = std::filesystem::path(own.image).stem().string().substr(0, 60);
    const Vec2 part{tile.whole("width", 0, max_coordinate, size.x),
                    tile.whole("height", 0, max_coordinate, size.y)};
    if (part.x > 0 && part.y > 0)
      entry.source =
          box_at({tile.whole("x", 0, max_coordinate, 0), tile.whole("y", 0, max_coordinate, 0)}, part);
  }
  for (const MapElement& shape : shapes.children("object", "objects")) {
    MapObject object = read_object(shape, {}, {});
    if (files_.error) break;
    if (object.outlines[0].form == Outline::Form::point || object.is_text) continue;
    Outline& outline = entry.outlines.emplace_back(std::move(object.outlines[0]));
    if (!object.name.empty() || !object.type.empty() || !object.properties.empty())
      outline.own = std::make_shared<const Traits>(Traits{object.name, object.type, object.properties});
  }
  TiledObject kept;
  if (!entry.type.empty()) kept.text("type", entry.type);
  if (tile.find("probability")) kept.number("probability", tile.number("probability"));
  keep_properties(map_properties_of(tile), kept);
  undo_collision(mark_of(tile), entry, kept);
  entry.kept.tiled = kept.text();
  if (level_.exported) read_exported_traits(tile, entry.kept);
  entry.has_shapes = !entry.outlines.empty();
  return entry;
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

    if (entry != nullptr || (set.sheet && (set.count == 0 || id < static_cast<std::uint32_t>(set.count))))
      return {&set, id, flips, number};
  }
  level_.notes.add("No tileset has these tiles, so they have no pictures or collision shapes",
                   std::to_string(number));
  return {.number = number};
}

Traits TiledParts::traits_of(const TileChoice& tile, Point corner, Point size) const {
  const Tileset::Entry* entry = tile.tileset != nullptr ? tile.tileset->find(tile.id) : nullptr;
  Traits traits = entry != nullptr ? static_cast<const Traits&>(*entry) : Traits{};
  traits.number = tile.number;
  if (tile.tileset != nullptr) traits.sheet_name = tile.tileset->words;
  if (entry == nullptr) return traits;
  const Point own = to_point(tile.tileset->size_of(tile.id));
  for (Outline& outline : traits.outlines)
    outline.transform([&](Point point) {
      return corner + scaled(flipped({point.x / own.x, point.y / own.y}, tile.flips), size);
    });
  return traits;
}

std::uint32_t TiledParts::picture_of(const TileChoice& tile, const Box& place, std::int32_t opacity) {
  const Tileset* set = tile.tileset;
  const Tileset::Entry* entry = set != nullptr ? set->find(tile.id) : nullptr;
  const Sheet* sheet = nullptr;
  Box source;
  if (entry != nullptr && entry->sheet) {
    sheet = &*entry->sheet;
    source = entry->source;
  } else if (set != nullptr && set->sheet && set->columns > 0) {
    sheet = &*set->sheet;
    source = box_at(set->corner_of(tile.id), set->tile_size);
  }
  if (sheet != nullptr && contains(box_at({}, {max_image_side, max_image_side}), source))
    return level_.pictures.add(*sheet, {0, source, tile.flips, place, opacity});
  if (set != nullptr && set->sheet && !set->sheet->image.empty())
    level_.notes.add(
        "Tiles are not drawn if their image is missing and has no stated size, or is over 16,384 pixels a "
        "side",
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
  CellKind kind{traits_of(tile, corner, size), picture_of(tile, whole_box(corner, size))};
  kind.properties = classes_.under(kind.type, kind.properties);
  return kind;
}

}  // namespace shadowbox
