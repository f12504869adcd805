#include "editor/view/tiles/tile_blocks.hpp"

namespace shadowbox {

void TileBlocks::use(const Backdrop& backdrop, ImageStore& images) {
  constexpr std::size_t most_idle_blocks = 256;  // Of 260 KiB each, and as much again for a texture.
  const auto painted = art_.use(backdrop, images);
  std::erase_if(blocks_, [&](const auto& entry) {
    const auto [lowest, highest, texel, x, y] = entry.first;
    const Box area =
        grown(box_at({x, y}, Vec2{texel, texel} * TileBlock::side), 2 * entry.second.block.texel);
    return !painted ||
           std::ranges::any_of(*painted, [&](const Box& changed) { return overlap(area, changed); });
  });
  if (blocks_.size() > most_idle_blocks)
    std::erase_if(blocks_, [&](const auto& entry) { return entry.second.last_use != uses_; });
  ++uses_;
}

const TileBlock& TileBlocks::block(CoatRange coats, Vec2 corner, std::int32_t texel) {
  const auto [entry, is_new] = blocks_.try_emplace({coats.lowest, coats.highest, texel, corner.x, corner.y});
  if (is_new) entry->second.block = paint_block(art_, coats, corner, texel);
  entry->second.last_use = uses_;
  return entry->second.block;
}

}  // namespace shadowbox
