// Products that pass 64 bits.
#pragma once

#include <cmath>
#include <cstdint>

namespace shadowbox {

__extension__ using Wide = __int128;

/// The whole part of the square root, exactly. The value is not negative, and its root is below 2^62.
inline std::int64_t floor_root(Wide value) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(value)));
  if (root > 1 << 26)
    root = static_cast<std::int64_t>((root + value / root) / 2);  // Beyond a double's digits.
  while (Wide{root} * root > value) --root;
  while (Wide{root + 1} * (root + 1) <= value) ++root;
  return root;
}

inline std::int64_t ceiling_root(Wide value) { return value == 0 ? 0 : floor_root(value - 1) + 1; }

}  // namespace shadowbox
