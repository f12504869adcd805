#pragma once

#include <map>
#include <shadowbox/geometry.hpp>
#include <tuple>
#include "core/geometry/point.hpp"

namespace shadowbox {

/// How a scene's parts stand in the Tiled map that it was imported from. A layer's id is its place among the
/// map's layers, groups aside, and an object's number its place among all the objects. Both count from 1.
struct MapLink {
  struct Tiles {
    std::uint32_t first_id = 0;
    std::int32_t columns = 0;
    /// Where the tile at (1, 1) is, which tells whether the sheet is still sliced so.
    Box second_tile;
  };

  Vec2 cell_size;
  /// In cells. It is 0 for an infinite map.
  Vec2 size;
  /// For each layer: where its own origin is on the map.
  std::vector<Point> origins;
  /// What is added to a place on the map for its place in the scene.
  Vec2 shift;
  /// By sheet; and for single pictures, by sheet and their top left on it.
  std::map<std::uint32_t, Tiles> sheets;
  std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t>, std::uint32_t> pictures;
  /// Above every global id in use.
  std::uint32_t next_id = 1;
};

}  // namespace shadowbox
