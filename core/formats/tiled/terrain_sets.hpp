// Tiled's terrain sets, which its files call Wang sets. A scene keeps them whole for an export, and paints
// with a simpler terrain for each of their colours.
#pragma once

#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {

/// Adds a tileset's own terrain sets to `kept`, in Tiled's JSON. Those that an export made are left out.
void keep_terrain_sets(const MapElement& tileset, TiledObject& kept);

/// By a tile's id: its terrain's name, and its `TileTraits::joins`.
using TerrainTiles = std::map<std::uint32_t, std::pair<std::string, std::uint8_t>>;
/// From what `keep_terrain_sets` kept.
TerrainTiles terrains_in(const TiledObject& kept);

/// Adds a set for each of the sheet's terrains that the tileset's own sets do not already give.
void add_terrain_sets(TiledObject& tileset, const Sheet& sheet, std::int32_t columns);

}  // namespace shadowbox
