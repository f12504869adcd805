#pragma once

#include <map>
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/map_text.hpp"

namespace shadowbox {

/// By row and column on the map, the new global ids.
using CellPatch = std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t>;

/// Writes them into a tile layer, in its own encoding. An infinite map gains chunks as it needs them. Returns
/// how many are outside the layer.
std::size_t patch_cells(MapText& map, const MapText::Part& layer, CellPatch cells, const MapLink& link);

}  // namespace shadowbox
