// Tiles that choose their own edges and corners.
#pragma once

#include <array>
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

/// Where the neighbours are that the bits of `TileTraits::joins` stand for.
inline constexpr std::array<Vec2, 8> neighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Less the corners that do not have both their sides, since those make no difference to a picture.
constexpr unsigned visible_joins(unsigned joins) {
  const unsigned sides = joins & 0x55U;
  return sides | (joins & (sides << 1U) & (sides >> 1U | sides << 7U));
}

/// The top left of the terrain's tile that best suits these neighbours. The sheet must have one.
Vec2 terrain_tile(const Sheet& sheet, std::string_view terrain, unsigned joins);

/// Makes a terrain of a block of tiles: a box's corners, edges and middle. A block of 4 by 4 is a box of 3 by
/// 3, with a column, a row and a single tile round it.
void set_terrain(Sheet& sheet, const Box& block, const std::string& terrain);

}  // namespace shadowbox
