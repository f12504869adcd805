#pragma once

#include <shadowbox/geometry.hpp>

#include <cstdint>
#include <vector>

namespace shadowbox {

enum class BoxLayout : std::uint8_t { uniform, clusters, walls, column, tiles };

/// Boxes of 8 to 32 px a side, in random order. Each mover keeps a velocity of up to 4 px on each axis, and
/// bounces within 64 px of its start.
struct Workload {
  Workload(BoxLayout chosen, std::size_t count);
  void advance();

  BoxLayout layout;
  std::vector<Box> fixed;
  std::vector<Box> moving;
  std::vector<Vec2> velocities;
  std::vector<Vec2> offsets;  // From the start.
};

}  // namespace shadowbox
