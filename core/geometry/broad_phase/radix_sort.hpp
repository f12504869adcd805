#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <span>

namespace shadowbox {

/// A box's number, and the coordinate to sort it by.
struct Keyed {
  std::int32_t key = 0;
  std::uint32_t number = 0;
};

struct KeyRange {
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::int32_t greatest = std::numeric_limits<std::int32_t>::min();
};

/// A stable sort, in as few passes as the range of the keys allows. `spare` is at least as long as `items`.
void sort_by_key(std::span<Keyed> items, std::span<Keyed> spare);
/// The same for keys that are known to lie in a range. The result is in either `items` or `spare`.
std::span<const Keyed> sorted_by_key(std::span<Keyed> items, std::span<Keyed> spare, KeyRange keys);

/// How many bits it takes to write the distance between two coordinates.
constexpr int distance_bits(std::int32_t a, std::int32_t b) {
  const std::int64_t distance = std::int64_t{a} - b;
  return 64 - std::countl_zero(static_cast<std::uint64_t>(distance < 0 ? -distance : distance));
}

}  // namespace shadowbox
