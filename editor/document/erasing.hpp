#pragma once

#include "core/scene/edit.hpp"
#include "editor/document/layer_grids.hpp"

namespace shadowbox {

/// Takes away what is seen in each of these cells: whatever wall or tile collides there, its picture, and the
/// frontmost tile. Scenery behind that stays, and so does all that is locked. Without `collides` the bodies
/// that tiles make are left for later, which is quicker.
Edit erase_cells(const Scene& scene, const Lattice& lattice, const std::vector<Box>& cells,
                 bool collides = true);

}  // namespace shadowbox
