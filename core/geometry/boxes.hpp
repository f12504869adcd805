#pragma once

#include <shadowbox/geometry.hpp>

#include <array>
#include <numeric>

namespace shadowbox {

/// No coordinate, size or speed of a scene is further from 0.
inline constexpr std::int32_t max_coordinate = 1'000'000;
inline constexpr std::size_t max_polygon_points = 64;

inline constexpr std::array both_axes{Axis::x, Axis::y};

constexpr Axis across(Axis axis) { return axis == Axis::x ? Axis::y : Axis::x; }
constexpr Vec2 along(Axis axis, std::int32_t distance) {
  return axis == Axis::x ? Vec2{distance, 0} : Vec2{0, distance};
}
constexpr std::int32_t sign(std::int64_t value) { return value > 0 ? 1 : (value < 0 ? -1 : 0); }
constexpr std::int64_t dot(Vec2 a, Vec2 b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
constexpr std::int64_t cross(Vec2 a, Vec2 b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }

/// Of a direction that is not zero.
constexpr Vec2 lowest_terms(Vec2 direction) {
  const std::int32_t divisor = std::gcd(direction.x, direction.y);
  return {direction.x / divisor, direction.y / divisor};
}

/// Rounds toward minus infinity. The divisor is positive.
constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr Box box_at(Vec2 position, Vec2 size) { return {position, position + size}; }
constexpr Box shifted(const Box& box, Vec2 by) { return {box.min + by, box.max + by}; }
constexpr Box grown(const Box& box, std::int32_t by) {
  return {box.min - Vec2{by, by}, box.max + Vec2{by, by}};
}
constexpr Box united(const Box& a, const Box& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}
/// All that a box passes over while it moves.
constexpr Box swept(const Box& box, Vec2 by) { return united(box, shifted(box, by)); }
constexpr bool contains(const Box& outer, const Box& inner) { return united(outer, inner) == outer; }
constexpr Interval interval(const Box& box, Axis axis) { return {box.min[axis], box.max[axis]}; }

constexpr Vec2 within_limits(Vec2 point) {
  return {std::clamp(point.x, -max_coordinate, max_coordinate),
          std::clamp(point.y, -max_coordinate, max_coordinate)};
}

}  // namespace shadowbox
