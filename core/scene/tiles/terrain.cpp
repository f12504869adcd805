#include "core/scene/tiles/terrain.hpp"

#include <bit>

namespace shadowbox {

Vec2 terrain_tile(const Sheet& sheet, std::string_view terrain, unsigned joins) {
  Vec2 best;
  int least = 1000;
  for (const auto& [corner, traits] : sheet.traits) {
    const unsigned wrong = visible_joins(traits.joins) ^ visible_joins(joins);
    const int cost = 8 * std::popcount(wrong & 0x55U) + std::popcount(wrong);
    if (traits.terrain != terrain || cost >= least) continue;
    least = cost;
    best = {corner.second, corner.first};
  }
  return best;
}

void set_terrain(Sheet& sheet, const Box& block, const std::string& terrain) {
  const bool has_strips = block.size() == Vec2{4, 4};
  const auto part_of = [&](Vec2 tile) {
    return has_strips ? Vec2{(tile.x - block.min.x) / 3, (tile.y - block.min.y) / 3} : Vec2{};
  };
  for (Vec2 tile = block.min; tile.y < block.max.y; ++tile.y) {
    for (tile.x = block.min.x; tile.x < block.max.x; ++tile.x) {
      TileTraits& traits = sheet.traits_for(sheet.source_at(tile).min);
      traits.terrain = terrain;
      traits.joins = 0;
      for (std::size_t bit = 0; bit < neighbours.size(); ++bit) {
        const Vec2 other = tile + neighbours[bit];
        if (contains(block, box_at(other, {1, 1})) && part_of(other) == part_of(tile))
          traits.joins |= static_cast<std::uint8_t>(1U << bit);
      }
    }
  }
}

}  // namespace shadowbox
