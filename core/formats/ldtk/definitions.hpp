#pragma once

#include <map>
#include <unordered_map>

#include "core/formats/level/level.hpp"
#include "core/formats/level/map_element.hpp"

namespace shadowbox {

struct LdtkTileset {
  /// With no image for LDtk's own icons, which are not in the project.
  Sheet sheet;
  std::int32_t tile_size = 1;
  std::string name;
  /// By the tile's id.
  std::map<std::uint32_t, std::vector<std::string>> tags;
  std::map<std::uint32_t, std::string> custom_data;
};

struct LdtkLayer {
  /// Each IntGrid value's name, and its group as a tag.
  std::map<std::uint32_t, Traits> values;
  Point tile_pivot;
  bool has_parallax = false;
};

struct LdtkEntity {
  std::string render_mode;
  /// Up, right, down and left.
  std::vector<double> borders;
  std::int32_t opacity = 100;
  /// The fields whose points make a loop.
  std::vector<std::string> loops;
};

/// What a project says of all its levels, each thing by its uid.
struct LdtkDefinitions {
  LdtkDefinitions() = default;
  /// Adds one of each entity to the level's `entities`.
  LdtkDefinitions(const MapElement& defs, Level& level);

  std::unordered_map<std::int32_t, LdtkTileset> tilesets;
  std::unordered_map<std::int32_t, LdtkLayer> layers;
  std::unordered_map<std::int32_t, LdtkEntity> entities;
};

/// -1 if there is none.
std::int32_t uid_at(const MapElement& node, const char* key);
Point point_at(const MapElement& node, const char* key);
bool fits_an_image(const Box& source);

/// `layer` is the empty grid of its layer.
MapObject read_entity(const MapElement& node, const Grid& layer, LdtkDefinitions& definitions, Level& level);

}  // namespace shadowbox
