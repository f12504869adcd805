#pragma once

#include <map>
#include <memory>
#include <tuple>
#include "core/formats/level/map_element.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

struct SaveRecord;

/// One version of a Tiled map, and how the parts of the scene that was imported from it stand in it.
struct MapLink {
  struct Tiles {
    std::uint32_t first_id = 0;
    std::int32_t columns = 0;
    /// Where the tile at (1, 1) is, which tells whether the sheet is still sliced so.
    Box second_tile;
  };

  /// How a tileset's tiles hang from their objects' x and y.
  struct Hanging {
    /// As a fraction of the object's size.
    Point alignment{0, 1};
    Point offset;
  };

  /// The file as it was imported.
  std::string bytes;
  Vec2 cell_size;
  /// In cells. It is 0 for an infinite map.
  Vec2 size;
  /// What the scene calls each layer, groups aside, and each object, in the file's order. That is its own id,
  /// or a spare number if it has none, an earlier one has the same, or a scene cannot hold it.
  std::vector<std::int32_t> layer_ids;
  std::vector<std::int32_t> object_numbers;
  /// For each layer: where its own origin is on the map.
  std::vector<Point> origins;
  /// What is added to a place on the map for its place in the scene.
  Vec2 shift;
  /// By sheet; and for single pictures, by sheet and their top left on it.
  std::map<std::uint32_t, Tiles> sheets;
  std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t>, std::uint32_t> pictures;
  /// The global id of each tile that a cell holds, even if its image is missing. It is 0 for a tile that
  /// stands for several.
  std::map<TileKey, std::uint32_t> cell_ids;
  /// Above every global id in use.
  std::uint32_t next_id = 1;
  /// By each tileset's first global id.
  std::map<std::uint32_t, Hanging> hangings;
  /// Of the last save that was made from this version. Null before the first.
  mutable std::shared_ptr<const SaveRecord> saved;
};

inline constexpr std::size_t max_group_depth = 64;

/// Whether this tag or type is that of a layer of tiles, of objects or of an image.
inline bool is_layer_type(std::string_view type) {
  return type == "layer" || type == "tilelayer" || type == "objectgroup" || type == "imagelayer";
}

/// Fills in the link's `layer_ids` and `object_numbers`.
void number_parts(const MapElement& map, MapLink& link);

}  // namespace shadowbox
