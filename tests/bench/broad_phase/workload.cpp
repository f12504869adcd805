#include "tests/bench/broad_phase/workload.hpp"

#include <cmath>
#include <numbers>

#include "core/geometry/boxes.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

constexpr std::int32_t tile = 16;

Vec2 gaussian(Random& random, double sigma) {
  constexpr std::int32_t steps = 1 << 30;
  const double radius = sigma * std::sqrt(-2 * std::log(random.between(1, steps) / double{steps}));
  const double angle = 2 * std::numbers::pi * random.between(1, steps) / steps;
  return {static_cast<std::int32_t>(radius * std::cos(angle)),
          static_cast<std::int32_t>(radius * std::sin(angle))};
}

/// Level runs of 4 to 32 tiles on a grid, no two in one cell.
std::vector<Box> tile_runs(Random& random, std::size_t count, std::int32_t side) {
  const auto cells = static_cast<std::size_t>(side / tile);
  std::vector<bool> taken(cells * cells);
  std::vector<Box> tiles;
  while (tiles.size() < count) {
    const std::size_t row = random.below(cells);
    std::size_t column = random.below(cells);
    for (int left = random.between(4, 32); left > 0 && column < cells && tiles.size() < count;
         --left, ++column) {
      if (taken[row * cells + column]) break;
      taken[row * cells + column] = true;
      const Vec2 cell{static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)};
      tiles.push_back(box_at(cell * tile, {tile, tile}));
    }
  }
  for (std::size_t i = count; i > 1; --i) std::swap(tiles[i - 1], tiles[random.below(i)]);
  return tiles;
}

}  // namespace

Workload::Workload(BoxLayout chosen, std::size_t count) : layout(chosen) {
  Random random(1);
  // The mean box is 20 by 20, and together they cover a fifth of a square of this side.
  const auto side = static_cast<std::int32_t>(std::sqrt(static_cast<double>(count) * 400 * 5));
  std::array<Vec2, 16> centres;
  for (Vec2& centre : centres) centre = random.point(0, 10 * side);
  if (layout == BoxLayout::tiles) fixed = tile_runs(random, count * 95 / 100, side);
  while (fixed.size() + moving.size() < count) {
    Vec2 position = random.point(0, side);
    Vec2 size = random.point(8, 32);
    if (layout == BoxLayout::clusters) {
      position = centres[random.below(centres.size())];
      position = position + gaussian(random, side / 32.0);
    }
    if (layout == BoxLayout::walls && random.one_in(100)) size = {random.between(64, 2048), 16};
    if (layout == BoxLayout::column)
      position = {random.between(0, 8), random.between(0, static_cast<std::int32_t>(50 * count))};
    moving.push_back(box_at(position, size));
    velocities.push_back(random.point(-4, 4));
  }
  offsets.resize(moving.size());
}

void Workload::advance() {
  for (std::size_t i = 0; i < moving.size(); ++i) {
    for (const Axis axis : both_axes) {
      if (std::abs(offsets[i][axis] + velocities[i][axis]) > 64) velocities[i][axis] *= -1;
    }
    offsets[i] = offsets[i] + velocities[i];
    moving[i] = shifted(moving[i], velocities[i]);
  }
}

}  // namespace shadowbox
