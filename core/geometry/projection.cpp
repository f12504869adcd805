#include "core/geometry/projection.hpp"

#include <cmath>
#include <limits>

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

__extension__ using Wide = __int128;

Interval shadow(const Placed& placed, Vec2 axis) {
  const std::int64_t origin = dot(placed.position, axis);
  const std::vector<Vec2>& points = placed.shape->points();
  if (points.empty() || axis.x == 0 || axis.y == 0) {
    const Box& box = placed.shape->bounds();  // No axis has a negative x.
    const Vec2 low{box.min.x, axis.y < 0 ? box.max.y : box.min.y};
    const Vec2 high{box.max.x, axis.y < 0 ? box.min.y : box.max.y};
    return {origin + dot(low, axis), origin + dot(high, axis)};
  }
  Interval range{dot(points[0], axis), dot(points[0], axis)};
  for (const Vec2 point : points) {
    range = {std::min(range.min, dot(point, axis)), std::max(range.max, dot(point, axis))};
  }
  return {origin + range.min, origin + range.max};
}

/// Visits each candidate axis in test order until the visitor returns false, and says whether it never did.
template <class Visit>
bool every_axis(const Placed& a, const Placed& b, Visit visit) {
  if (!visit(Vec2{1, 0}) || !visit(Vec2{0, 1})) return false;
  const std::vector<Vec2>& of_a = a.shape->normals();
  return std::ranges::all_of(of_a, visit) && std::ranges::all_of(b.shape->normals(), [&](Vec2 normal) {
           return std::ranges::find(of_a, normal) != of_a.end() || visit(normal);
         });
}

/// Compares depth² / |axis|² by quotient and remainder, since cross-multiplying can pass even 128 bits.
bool shorter(const PushOut& a, const PushOut& b) {
  const Wide square_a = Wide{a.depth} * a.depth;
  const Wide square_b = Wide{b.depth} * b.depth;
  const Wide scale_a = dot(a.axis, a.axis);
  const Wide scale_b = dot(b.axis, b.axis);
  if (square_a / scale_a != square_b / scale_b) return square_a / scale_a < square_b / scale_b;
  return square_a % scale_a * scale_b < square_b % scale_b * scale_a;
}

PushOut push_out_along(const Projection& projection) {
  const std::int64_t backward = projection.a.max - projection.b.min;
  const std::int64_t forward = projection.b.max - projection.a.min;
  return {projection.axis, backward <= forward ? -backward : forward};
}

double component(const PushOut& push_out, Axis axis) {
  if (push_out.axis[axis] == 0) return 0;
  return static_cast<double>(Wide{push_out.depth} * push_out.axis[axis]) /
         static_cast<double>(dot(push_out.axis, push_out.axis));
}

}  // namespace

double PushOut::x() const { return component(*this, Axis::x); }
double PushOut::y() const { return component(*this, Axis::y); }

Projection project(const Placed& a, const Placed& b, Vec2 axis) {
  return {axis, shadow(a, axis), shadow(b, axis)};
}

bool overlap(const Placed& a, const Placed& b) {
  if (!overlap(a.bounds(), b.bounds())) return false;
  if (!a.shape->is_polygon() && !b.shape->is_polygon()) return true;
  return every_axis(a, b, [&](Vec2 axis) { return project(a, b, axis).overlaps(); });
}

Explanation explain(const Placed& a, const Placed& b) {
  Explanation explanation;
  const bool overlapping = every_axis(
      a, b, [&](Vec2 axis) { return explanation.axes.emplace_back(project(a, b, axis)).overlaps(); });
  if (!overlapping) return explanation;
  for (const Projection& projection : explanation.axes) {
    const PushOut candidate = push_out_along(projection);
    if (!explanation.push_out || shorter(candidate, *explanation.push_out)) explanation.push_out = candidate;
  }
  return explanation;
}

std::vector<Projection> project_on_all_axes(const Placed& a, const Placed& b) {
  std::vector<Projection> projections;
  every_axis(a, b, [&](Vec2 axis) {
    projections.push_back(project(a, b, axis));
    return true;
  });
  return projections;
}

Passage passage(const Placed& a, const Placed& b, Vec2 direction) {
  Passage range{std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max()};
  const bool crosses = every_axis(a, b, [&](Vec2 axis) {
    const Projection shadows = project(a, b, axis);
    const std::int64_t rate = dot(direction, axis);
    if (rate == 0) return shadows.overlaps();
    // The shadows overlap while low < distance * |rate| < high.
    const std::int64_t low = rate > 0 ? shadows.b.min - shadows.a.max : shadows.a.min - shadows.b.max;
    const std::int64_t high = rate > 0 ? shadows.b.max - shadows.a.min : shadows.a.max - shadows.b.min;
    range.first = std::max(range.first, floor_divide(low, std::abs(rate)) + 1);
    range.last = std::min(range.last, floor_divide(high - 1, std::abs(rate)));
    return !range.empty();
  });
  return crosses ? range : Passage{1, 0};
}

double to_pixels(std::int64_t value, Vec2 axis) {
  return static_cast<double>(value) / std::hypot(axis.x, axis.y);
}

Vec2 whole_pixels(const PushOut& push_out) {
  const Wide scale = dot(push_out.axis, push_out.axis);
  Vec2 move;
  for (const Axis axis : both_axes) {
    const Wide exact = Wide{push_out.depth} * push_out.axis[axis];
    move[axis] = static_cast<std::int32_t>((exact + (exact < 0 ? 1 - scale : scale - 1)) / scale);
  }
  return move;
}

}  // namespace shadowbox
