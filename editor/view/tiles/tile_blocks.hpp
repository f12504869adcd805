#pragma once

#include <map>
#include <tuple>

#include "editor/view/tiles/block_painter.hpp"

namespace shadowbox {

/// Keeps a backdrop's painted blocks from one picture to the next. Seen from afar, a million cells in any
/// number of layers are then a few dozen pictures.
class TileBlocks {
 public:
  /// Begins a picture. Blocks are forgotten when what they show changes, or when many lie unused.
  void use(const Backdrop& backdrop, ImageStore& images);

  TileArt& art() { return art_; }
  /// As `paint_block` gives it.
  const TileBlock& block(CoatRange coats, Vec2 corner, std::int32_t texel);

 private:
  struct Kept {
    TileBlock block;
    unsigned last_use = 0;
  };

  TileArt art_;
  unsigned uses_ = 0;
  std::map<std::tuple<std::size_t, std::size_t, std::int32_t, std::int32_t, std::int32_t>, Kept> blocks_;
};

}  // namespace shadowbox
