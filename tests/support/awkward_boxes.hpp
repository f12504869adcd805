#pragma once

#include <shadowbox/geometry.hpp>

#include <span>
#include <string_view>
#include <vector>

#include "tests/support/random.hpp"

namespace shadowbox {

/// A way to lay boxes out that is likely to make a broad phase wrong or slow.
struct Arrangement {
  std::string_view name;
  /// Box `i` of `count`.
  Box (*box)(Random& random, std::int32_t i, std::int32_t count);

  std::vector<Box> boxes(std::int32_t count, unsigned seed) const;
};

std::span<const Arrangement> awkward_arrangements();

}  // namespace shadowbox
