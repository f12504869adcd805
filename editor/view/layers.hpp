#pragma once

#include "editor/view/canvas.hpp"
#include "editor/view/tile_blocks.hpp"

namespace shadowbox {

/// The part of a field's backdrop that is in view, cut off at the field's edges.
void draw_layers(const Canvas& canvas, const Field& field, ImageStore& images, TileBlocks& blocks);

}  // namespace shadowbox
