#pragma once

#include <shadowbox/geometry.hpp>

#include <cstdint>
#include <span>

namespace shadowbox {

/// A way to cut the plane into bands. After `count` bands the strips repeat, each taking every `count`th
/// band. So they cover all coordinates, and outliers and empty space cost nothing.
struct Strips {
  Axis length = Axis::x;
  int width_bits = 0;
  std::uint32_t count = 1;  // A power of two, and no more than there are bands.

  std::uint32_t band(std::int32_t coordinate) const {
    return static_cast<std::uint32_t>(coordinate >> width_bits);
  }
  std::uint32_t strip(std::uint32_t band) const { return band & (count - 1); }
  /// How many strips an interval reaches after that of `min`. What overlaps an empty one covers its `min`.
  std::uint32_t further(std::int32_t min, std::int32_t max) const {
    return std::min(band(std::max(min, max)) - band(min), count - 1);
  }
};

/// Strips that suit these boxes, judged from samples. There is at least one box.
Strips choose_strips(std::span<const Box> boxes);

}  // namespace shadowbox
