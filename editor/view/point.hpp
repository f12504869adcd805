#pragma once

// Fractional geometry, for the screen and the pointer. The rules never use it.

#include <shadowbox/geometry.hpp>

#include <cmath>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

struct Point {
  double x = 0;
  double y = 0;

  constexpr double& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  constexpr double operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
};

constexpr Point to_point(Vec2 value) { return {static_cast<double>(value.x), static_cast<double>(value.y)}; }
/// `main` on this axis and `side` on the other.
constexpr Point on_axis(Axis axis, double main, double side) {
  return axis == Axis::x ? Point{main, side} : Point{side, main};
}
constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr Point perpendicular(Point value) { return {-value.y, value.x}; }
inline double length(Point value) { return std::hypot(value.x, value.y); }
inline Point unit(Point value) { return value == Point{} ? value : value * (1 / length(value)); }
inline Point rounded(Point value) { return {std::round(value.x), std::round(value.y)}; }

/// The nearest whole pixel that a scene may hold.
inline Vec2 to_pixel(Point value) {
  const auto whole = [](double part) {
    return static_cast<std::int32_t>(std::clamp<double>(std::round(part), -max_coordinate, max_coordinate));
  };
  return {whole(value.x), whole(value.y)};
}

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

/// Its size is not positive if they have none.
constexpr Rect common_part(const Rect& a, const Rect& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// The smallest of 1, 2, 5, 10, 20, 50 and so on that is at least this: the spacing of a scale's marks.
inline double round_step(double least) {
  const double decade = std::pow(10.0, std::floor(std::log10(std::max(least, 1.0))));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (decade * factor >= least) return decade * factor;
  }
  return decade * 10;
}

}  // namespace shadowbox
