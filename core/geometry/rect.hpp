#pragma once

// Fractional geometry, for the screen, recordings and scripts. The built-in rules never use it.

#include "core/geometry/point.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace shadowbox {

struct Rect {
  Point min;
  Point max;

  constexpr Point size() const { return max - min; }
  constexpr Point centre() const { return (min + max) * 0.5; }
  constexpr Rect grown(double by) const { return {min - Point{by, by}, max + Point{by, by}}; }
  constexpr bool contains(Point point) const {
    return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
  }
  constexpr bool meets(const Rect& other) const {
    return max.x >= other.min.x && min.x <= other.max.x && max.y >= other.min.y && min.y <= other.max.y;
  }
  constexpr std::array<Point, 4> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }
  bool operator==(const Rect&) const = default;
};

constexpr Rect to_rect(const Box& box) { return {to_point(box.min), to_point(box.max)}; }
constexpr Rect between(Point a, Point b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

constexpr Rect united(const Rect& a, const Rect& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
/// Whole pixels round it with room to spare, as far as those go.
inline Box box_round(const Rect& area) {
  const auto whole = [](double value) { return static_cast<std::int32_t>(std::clamp(value, -1e9, 1e9)); };
  return {{whole(area.min.x) - 2, whole(area.min.y) - 2}, {whole(area.max.x) + 2, whole(area.max.y) + 2}};
}
/// Its size is not positive if they have none.
constexpr Rect common_part(const Rect& a, const Rect& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// The smallest of 1, 2, 5, 10, 20, 50 and so on that is at least this: the spacing of a scale's marks.
inline double round_step(double least, double finest = 1) {
  const double decade = std::pow(10.0, std::floor(std::log10(std::max(least, finest))));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (decade * factor >= least) return decade * factor;
  }
  return decade * 10;
}

}  // namespace shadowbox
