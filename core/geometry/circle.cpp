#include "core/geometry/circle.hpp"

#include <array>
#include <numeric>

#include "core/geometry/boxes.hpp"
#include "core/geometry/wide.hpp"

namespace shadowbox {
namespace {

// Lengths here are doubled, so that every centre is at whole coordinates and a diameter serves as a radius.

Vec2 doubled_centre(const Placed& placed) { return placed.bounds().min + placed.bounds().max; }
std::int64_t diameter_of(const Placed& circle) { return circle.shape->bounds().max.x; }
std::size_t corner_count(const Placed& placed) {
  return placed.shape->is_polygon() ? placed.shape->points().size() : 4;
}

Vec2 doubled_corner(const Placed& placed, std::size_t index) {
  index %= corner_count(placed);
  if (placed.shape->is_polygon()) return (placed.shape->points()[index] + placed.position) * 2;
  const Box box = placed.bounds();
  return std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}[index] * 2;
}

/// The way from a point to the nearest corner. Of several, the first.
Vec2 to_nearest_corner(Vec2 point, const Placed& polygon) {
  Vec2 nearest = doubled_corner(polygon, 0) - point;
  for (std::size_t i = 1; i < corner_count(polygon); ++i) {
    const Vec2 way = doubled_corner(polygon, i) - point;
    if (dot(way, way) < dot(nearest, nearest)) nearest = way;
  }
  return nearest;
}

/// The way to the nearest part of a shape. Its length is `along` / |`direction`|, which is 0 from inside.
struct Approach {
  Vec2 direction;
  std::int64_t along = 0;
};

Approach approach(Vec2 point, const Placed& polygon) {
  const Vec2 first = doubled_corner(polygon, 0);
  std::int64_t area = 0;
  for (std::size_t i = 1; area == 0 && i < corner_count(polygon); ++i)
    area = cross(doubled_corner(polygon, i) - first, doubled_corner(polygon, i + 1) - first);
  bool inside = true;
  for (std::size_t i = 0; i < corner_count(polygon); ++i) {
    const Vec2 from = doubled_corner(polygon, i);
    const Vec2 edge = doubled_corner(polygon, i + 1) - from;
    const Vec2 inward = Vec2{-edge.y, edge.x} * sign(area);
    const std::int64_t outside = dot(from - point, inward);
    if (outside <= 0) continue;
    inside = false;
    const std::int64_t foot = dot(point - from, edge);
    if (foot >= 0 && foot <= dot(edge, edge)) return {inward, outside};
  }
  if (inside) return {{1, 0}, 0};
  const Vec2 way = to_nearest_corner(point, polygon);
  return {way, dot(way, way)};
}

/// Where to put a circle's centre on an axis so that it comes nearest to a shape, rounded down.
std::int64_t nearest_passing(Vec2 centre, const Placed& other, Axis axis) {
  if (other.shape->is_circle()) return doubled_centre(other)[axis];
  const Axis side = across(axis);
  const std::int32_t level =
      std::clamp(centre[side], 2 * other.bounds().min[side], 2 * other.bounds().max[side]);
  for (std::size_t i = 0;; ++i) {
    const Vec2 from = doubled_corner(other, i);
    const Vec2 edge = doubled_corner(other, i + 1) - from;
    const std::int64_t part = std::int64_t{level - from[side]} * sign(edge[side]);
    if (edge[side] != 0 && part >= 0 && part <= std::abs(edge[side]))
      return from[axis] + floor_divide(part * edge[axis], std::abs(edge[side]));
  }
}

void cast_shadow(const Placed& circle, Vec2 axis, Interval& shadow, Rounding& rounding) {
  const std::int64_t middle = dot(doubled_centre(circle), axis);
  const Wide square = Wide{diameter_of(circle)} * diameter_of(circle) * dot(axis, axis);
  const std::int64_t reach = ceiling_root(square);
  shadow = {floor_divide(middle - reach, 2), -floor_divide(-middle - reach, 2)};
  const double excess = static_cast<double>(Wide{reach} * reach - square) /
                        (static_cast<double>(reach) + std::sqrt(static_cast<double>(square)));
  rounding = {(static_cast<double>(middle - reach - 2 * shadow.min) + excess) / 2,
              (static_cast<double>(middle + reach - 2 * shadow.max) - excess) / 2};
}

}  // namespace

bool round_overlap(const Placed& a, const Placed& b) {
  if (!a.shape->is_circle()) return round_overlap(b, a);
  if (b.shape->is_circle()) {
    const Vec2 way = doubled_centre(b) - doubled_centre(a);
    return dot(way, way) < (diameter_of(a) + diameter_of(b)) * (diameter_of(a) + diameter_of(b));
  }
  const auto [direction, along] = approach(doubled_centre(a), b);
  return Wide{along} * along < Wide{diameter_of(a)} * diameter_of(a) * dot(direction, direction);
}

std::optional<Vec2> round_axis(const Placed& a, const Placed& b) {
  if (!a.shape->is_circle()) return round_axis(b, a);
  const Vec2 way =
      b.shape->is_circle() ? doubled_centre(b) - doubled_centre(a) : to_nearest_corner(doubled_centre(a), b);
  if (way.x == 0 || way.y == 0) return std::nullopt;
  return lowest_terms(way) * sign(way.x);
}

void cast_round_shadows(const Placed& a, const Placed& b, Projection& projection) {
  const Vec2 axis = projection.axis;
  if (a.shape->is_circle()) cast_shadow(a, axis, projection.a, projection.a_rounding);
  if (b.shape->is_circle()) cast_shadow(b, axis, projection.b, projection.b_rounding);
  if (!a.shape->is_circle() || !b.shape->is_circle() || !projection.overlaps()) return;
  // Rounding outward is exact against whole ends, but two rounded ends can close a gap.
  const std::int64_t apart = dot(doubled_centre(b) - doubled_centre(a), axis);
  const std::int64_t reach = diameter_of(a) + diameter_of(b);
  if (Wide{apart} * apart < Wide{reach} * reach * dot(axis, axis)) return;
  const std::int64_t closed = shared_length(projection.a, projection.b);
  (apart > 0 ? projection.b.min : projection.a.min) += closed;
  (apart > 0 ? projection.b_rounding.min : projection.a_rounding.min) -= static_cast<double>(closed);
}

Passage round_passage(const Placed& a, const Placed& b, Vec2 direction) {
  if (!a.shape->is_circle()) return round_passage(b, a, direction * -1);
  const Passage boxes = passage(a.bounds(), b.bounds(), direction);
  if (boxes.empty()) return boxes;
  const auto overlaps_at = [&](std::int64_t distance) {
    return round_overlap({a.shape, a.position + direction * static_cast<std::int32_t>(distance)}, b);
  };
  // The distances that overlap lie together round the nearest passing, so halving finds both ends.
  const Axis axis = direction.x != 0 ? Axis::x : Axis::y;
  const Vec2 centre = doubled_centre(a);
  std::int64_t within = floor_divide(nearest_passing(centre, b, axis) - centre[axis], 2) * direction[axis];
  if (!overlaps_at(within) && !overlaps_at(within += direction[axis])) return {1, 0};
  const auto end_toward = [&](std::int64_t outside) {
    std::int64_t inside = within;
    while (std::abs(outside - inside) > 1) {
      const std::int64_t middle = (inside + outside) / 2;
      (overlaps_at(middle) ? inside : outside) = middle;
    }
    return inside;
  };
  return {end_toward(boxes.first - 1), end_toward(boxes.last + 1)};
}

Vec2 round_normal(const Placed& a, const Placed& b) {
  if (!a.shape->is_circle()) return round_normal(b, a) * -1;
  return b.shape->is_circle() ? doubled_centre(b) - doubled_centre(a)
                              : approach(doubled_centre(a), b).direction;
}

}  // namespace shadowbox
