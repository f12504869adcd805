// Tiles follow their bodies.
#pragma once

#include "editor/document/body_tiles.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// What these bodies must move by multiples of, since they take tiles along. Absent if they take none.
std::optional<Vec2> step_for_moving(const Scene& scene, const Selection& selection);

/// The edit, with the tiles of the bodies that it moves or removes going too. Such a body moves by whole
/// cells, and its layers grow to take it. The edit is empty if they cannot.
Edit with_tiles_following(const Scene& scene, Edit edit);

/// Tiles to lay on a layer, or with none to clear a cell, each by the top left of its cell on the field. Of
/// two for one cell, the later counts.
using LaidTiles = std::vector<std::pair<Vec2, std::optional<Tile>>>;

/// Grows a layer until it has a cell for each of them.
Result<CellTiles> make_room(Backdrop::Content& content, std::size_t layer, const LaidTiles& tiles);

}  // namespace shadowbox
