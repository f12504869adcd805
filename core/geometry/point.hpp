#pragma once

// Fractional points, for imported maps and for the screen. The rules never use them.

#include <shadowbox/geometry.hpp>

#include <cmath>
#include <numbers>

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

/// Clockwise on the screen, about the origin. Quarter turns are exact.
inline Point rotated(Point point, double degrees) {
  const double turn = std::fmod(degrees, 360);
  Point x_axis{std::cos(turn * std::numbers::pi / 180), std::sin(turn * std::numbers::pi / 180)};
  if (std::fmod(turn, 90) == 0) x_axis = rounded(x_axis);
  return x_axis * point.x + Point{-x_axis.y, x_axis.x} * point.y;
}

/// Each part times the other's.
constexpr Point scaled(Point point, Point factors) { return {point.x * factors.x, point.y * factors.y}; }

}  // namespace shadowbox
