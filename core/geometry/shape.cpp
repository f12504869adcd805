#include "core/geometry/shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

/// Which sides of the line through an edge hold points.
struct Sides {
  bool left = false;
  bool right = false;
};

Sides sides_of(const std::vector<Vec2>& points, Vec2 from, Vec2 to) {
  Sides sides;
  for (const Vec2 point : points) {
    const std::int64_t turn = cross(to - from, point - from);
    sides.left = sides.left || turn < 0;
    sides.right = sides.right || turn > 0;
  }
  return sides;
}

Result<void> check_convex(const std::vector<Vec2>& points) {
  Sides all;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Sides sides = sides_of(points, points[i], points[(i + 1) % points.size()]);
    all = {all.left || sides.left, all.right || sides.right};
  }
  if (all.left && all.right) return Error{"the polygon is not convex; split it into convex pieces"};
  if (!all.left && !all.right) return Error{"the polygon has no area: its points lie on one line"};
  return {};
}

std::vector<Vec2> slanted_normals(const std::vector<Vec2>& points) {
  std::vector<Vec2> normals;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    if (edge.x == 0 || edge.y == 0) continue;
    const Vec2 normal = lowest_terms({edge.y, -edge.x}) * sign(edge.y);
    if (std::ranges::find(normals, normal) == normals.end()) normals.push_back(normal);
  }
  return normals;
}

}  // namespace

Shape Shape::box(Vec2 size) {
  Shape shape;
  shape.bounds_.max = size;
  return shape;
}

Shape Shape::circle(std::int32_t diameter) {
  Shape shape = box({diameter, diameter});
  shape.round_ = true;
  return shape;
}

Result<Shape> Shape::polygon(std::vector<Vec2> points) {
  const std::size_t given = points.size();
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (given < 3 || points.size() > max_polygon_points) {
    return Error{fmt::format("found {} points, expected 3 to {}", given, max_polygon_points)};
  }
  if (std::ranges::any_of(points, [](Vec2 point) { return within_limits(point) != point; })) {
    return Error{"a point is beyond the limit of ±1,000,000"};
  }
  if (auto convex = check_convex(points); !convex) return convex.error();
  Shape shape;
  shape.take_points(std::move(points));
  return shape;
}

void Shape::take_points(std::vector<Vec2> points) {
  bounds_ = bounds_of(points);
  normals_ = slanted_normals(points);
  points_ = std::move(points);
}

Box bounds_of(const std::vector<Vec2>& points) {
  Box bounds{points.front(), points.front()};
  for (const Vec2 point : points) bounds = united(bounds, {point, point});
  return bounds;
}

std::vector<Vec2> corners(const Placed& placed) {
  const Box box = placed.bounds();
  if (!placed.shape->is_polygon()) return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  std::vector<Vec2> points = placed.shape->points();
  for (Vec2& point : points) point = point + placed.position;
  return points;
}

std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::ranges::sort(points, {}, [](Vec2 point) { return std::pair{point.x, point.y}; });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t floor = hull.size() + 2;
    for (const Vec2 point : points) {
      while (hull.size() >= floor && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

Vec2 rescaled(Vec2 value, Vec2 from, Vec2 to) {
  for (const Axis axis : both_axes) {
    const double scaled = std::round(static_cast<double>(value[axis]) * to[axis] / std::max(from[axis], 1));
    value[axis] = static_cast<std::int32_t>(std::clamp<double>(scaled, -max_coordinate, max_coordinate));
  }
  return value;
}

Result<Shape> resized(const Shape& shape, Vec2 size) {
  if (shape.is_circle()) return Shape::circle(size.x != shape.bounds().max.x ? size.x : size.y);
  if (!shape.is_polygon()) return Shape::box(size);
  const Box& bounds = shape.bounds();
  std::vector<Vec2> points = shape.points();
  for (Vec2& point : points) point = bounds.min + rescaled(point - bounds.min, bounds.size(), size);
  if (auto same_points = Shape::polygon(points)) return same_points;
  return Shape::polygon(convex_hull(points));  // Rounding dented it.
}

}  // namespace shadowbox
