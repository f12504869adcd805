#pragma once

#include "editor/view/tiles/tile_art.hpp"

namespace shadowbox {

/// Some coats, painted over each other on a square of the field.
struct TileBlock {
  /// In texels, at most.
  static constexpr std::int32_t side = 256;

  /// Null if nothing shows. It has a further rim of one texel, so that neighbours blend without a seam.
  std::shared_ptr<const Image> image;
  /// Field pixels to a texel.
  std::int32_t texel = 1;
};

/// The square has its top left at `corner`, and is `TileBlock::side` times `texel` wide. Where tiles are seen
/// through each other dozens deep it gets larger texels than were asked for, which bounds the time it takes.
TileBlock paint_block(TileArt& art, CoatRange coats, Vec2 corner, std::int32_t texel);

}  // namespace shadowbox
