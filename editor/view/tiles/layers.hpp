#pragma once

#include "editor/view/canvas.hpp"
#include "editor/view/tiles/tile_blocks.hpp"

namespace shadowbox {

struct LayerOptions {
  /// Those in front of the bodies, and not those behind.
  bool in_front = false;
  /// Without it every layer is where it was painted.
  bool parallax = false;
  /// For animated tiles.
  double seconds = 0;
};

/// The part of a field's layers that is in view, cut off at the field's edges. Returns whether an animated
/// tile is.
bool draw_layers(const Canvas& canvas, const Field& field, ImageStore& images, TileBlocks& blocks,
                 const LayerOptions& options = {});

}  // namespace shadowbox
