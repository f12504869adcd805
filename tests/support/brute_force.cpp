#include "tests/support/brute_force.hpp"

namespace shadowbox {

BoxPairs brute_force_pairs(std::span<const Box> moving, std::span<const Box> fixed) {
  BoxPairs pairs;
  for (std::uint32_t i = 0; i < moving.size(); ++i) {
    for (std::uint32_t j = i + 1; j < moving.size(); ++j) {
      if (overlap(moving[i], moving[j])) pairs.moving.push_back({i, j});
    }
    for (std::uint32_t j = 0; j < fixed.size(); ++j) {
      if (overlap(moving[i], fixed[j])) pairs.fixed.push_back({i, j});
    }
  }
  return pairs;
}

BoxPairs in_order(BoxPairs pairs) {
  const auto before = [](BoxPair a, BoxPair b) {
    return a.first != b.first ? a.first < b.first : a.second < b.second;
  };
  std::sort(pairs.moving.begin(), pairs.moving.end(), before);
  std::sort(pairs.fixed.begin(), pairs.fixed.end(), before);
  return pairs;
}

}  // namespace shadowbox
