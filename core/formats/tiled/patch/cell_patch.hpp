#pragma once

#include <map>
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/patch/map_text.hpp"

namespace shadowbox {

/// By row and column on the map, the new global ids.
using CellPatch = std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t>;

/// Writes them into a tile layer, in its own encoding. An infinite map gains chunks as it needs them, of the
/// size that the layer's have or else of `chunk_size`. Returns how many cells were written, which leaves out
/// those beyond a finite map.
std::size_t patch_cells(MapText& map, const MapText::Part& layer, const CellPatch& cells, const MapLink& link,
                        Vec2 chunk_size);

/// The same for a layer of a finite map that takes a new size, in cells. Returns how many tiles that has no
/// room for.
std::size_t resize_cells(MapText& map, const MapText::Part& layer, const CellPatch& cells,
                         const MapLink& link, Vec2 size);

/// The size of chunk that Tiled writes for this map.
Vec2 chunk_size_of(const MapText& map);

}  // namespace shadowbox
