#include "core/formats/ldtk/definitions.hpp"

#include <limits>

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {

namespace {

constexpr std::int32_t most_uid = std::numeric_limits<std::int32_t>::max();

LdtkTileset read_ldtk_tileset(const MapElement& node) {
  LdtkTileset set{{node.path("relPath")},
                  node.whole("tileGridSize", 1, max_image_side, 16),
                  std::string(node.text("identifier").substr(0, 60))};
  if (!set.sheet.image.empty()) {
    set.sheet.name = set.name.empty() ? "tiles" : set.name;
    set.sheet.tile_size = {set.tile_size, set.tile_size};
    set.sheet.margin = node.whole("padding", 0, max_image_side, 0);
    set.sheet.spacing = node.whole("spacing", 0, max_image_side, 0);
  }
  for (const MapElement& tag : node.items("enumTags")) {
    for (const MapElement& id : tag.items("tileIds"))
      set.tags[static_cast<std::uint32_t>(id.take(parse_whole(id.content(), -1, most_uid), "tileIds"))]
          .emplace_back(tag.text("enumValueId").substr(0, 60));
  }
  for (const MapElement& data : node.items("customData"))
    set.custom_data[static_cast<std::uint32_t>(uid_at(data, "tileId"))] =
        data.text("data").substr(0, max_layer_name);
  return set;
}

LdtkLayer read_ldtk_layer(const MapElement& node) {
  LdtkLayer layer{{},
                  {node.number("tilePivotX"), node.number("tilePivotY")},
                  node.number("parallaxFactorX") != 0 || node.number("parallaxFactorY") != 0};
  std::map<std::int32_t, std::string_view> groups;
  for (const MapElement& group : node.items("intGridValuesGroups"))
    groups[uid_at(group, "uid")] = group.text("identifier").substr(0, 60);
  std::int32_t place = 0;  // Before version 0.9, a value was its place in the list.
  for (const MapElement& value : node.items("intGridValues")) {
    Traits& traits = layer.values[static_cast<std::uint32_t>(value.whole("value", 0, most_uid, ++place))];
    traits.type = value.text("identifier").substr(0, max_layer_name);
    if (const std::string_view group = groups[uid_at(value, "groupUid")]; !group.empty())
      traits.tags = {std::string(group)};
  }
  return layer;
}

LdtkEntity read_ldtk_entity(const MapElement& node) {
  LdtkEntity entity{
      std::string(node.text("tileRenderMode")),
      {},
      static_cast<std::int32_t>(std::lround(std::clamp(node.number("tileOpacity", 1), 0.0, 1.0) * 100))};
  if (node.items("nineSliceBorders").size() == 4) entity.borders = node.numbers("nineSliceBorders", 4);
  for (const MapElement& field : node.items("fieldDefs")) {
    if (field.text("editorDisplayMode") == "PointPathLoop")
      entity.loops.emplace_back(field.text("identifier"));
  }
  return entity;
}

MapObject specimen_of(const MapElement& node, const std::unordered_map<std::int32_t, LdtkTileset>& tilesets,
                      Level& level) {
  const Vec2 size{std::max(node.whole("width", 0, max_coordinate, 16), 1),
                  std::max(node.whole("height", 0, max_coordinate, 16), 1)};
  MapObject object{{"", std::string(node.text("identifier")), {}, {box_outline(to_point(size))}}};
  for (const MapElement& tag : node.items("tags")) object.tags.emplace_back(tag.content());
  const MapElement tile = node.child("tileRect");
  const auto set = tile ? tilesets.find(uid_at(tile, "tilesetUid")) : tilesets.end();
  if (set == tilesets.end() || !level.image_sizes(set->second.sheet.image)) return object;
  const Box source =
      box_at(to_pixel({tile.number("x"), tile.number("y")}), to_pixel({tile.number("w"), tile.number("h")}));
  if (fits_an_image(source))
    object.details =
        std::make_shared<const Body>(Body{.art = {.image = set->second.sheet.image, .frames = {{source}}}});
  return object;
}

}  // namespace

LdtkDefinitions::LdtkDefinitions(const MapElement& defs, Level& level) {
  for (const MapElement& node : defs.items("tilesets"))
    tilesets[uid_at(node, "uid")] = read_ldtk_tileset(node);
  for (const MapElement& node : defs.items("layers")) {
    for (const auto& [value, traits] : (layers[uid_at(node, "uid")] = read_ldtk_layer(node)).values)
      level.clues.push_back(traits.type);
  }
  for (const MapElement& node : defs.items("entities")) {
    entities[uid_at(node, "uid")] = read_ldtk_entity(node);
    level.clues.emplace_back(node.text("identifier"));
    level.entities.push_back(specimen_of(node, tilesets, level));
  }
}

std::int32_t uid_at(const MapElement& node, const char* key) { return node.whole(key, -1, most_uid, -1); }

Point point_at(const MapElement& node, const char* key) {
  const std::vector<double> pair = node.numbers(key, 2);
  return {pair[0], pair[1]};
}

bool fits_an_image(const Box& source) {
  return contains(box_at({}, {max_image_side, max_image_side}), source) && source.size().x > 0 &&
         source.size().y > 0;
}

}  // namespace shadowbox
