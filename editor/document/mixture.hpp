#pragma once

#include <shadowbox/scene.hpp>

#include <array>

namespace shadowbox {

/// Averages colours by their opacity.
class Mixture {
 public:
  void add(Color color) {
    const std::int64_t share = color.a;
    sums_ = {sums_[0] + color.r * share, sums_[1] + color.g * share, sums_[2] + color.b * share,
             sums_[3] + share};
    ++count_;
  }

  Color mean() const {
    if (sums_[3] == 0) return {0, 0, 0, 0};
    const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(sums_[i] / sums_[3]); };
    return {part(0), part(1), part(2), static_cast<std::uint8_t>(sums_[3] / count_)};
  }

 private:
  std::array<std::int64_t, 4> sums_{};
  std::int64_t count_ = 0;
};

}  // namespace shadowbox
