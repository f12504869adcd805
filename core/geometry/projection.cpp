#include "core/geometry/projection.hpp"

#include <cmath>
#include <limits>

#include "core/geometry/boxes.hpp"
#include "core/geometry/circle.hpp"
#include "core/geometry/wide.hpp"

namespace shadowbox {
namespace {

bool has_circle(const Placed& a, const Placed& b) { return a.shape->is_circle() || b.shape->is_circle(); }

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
  const std::vector<Vec2>& of_b = b.shape->normals();
  const auto visit_new = [&](Vec2 axis) { return std::ranges::count(of_a, axis) > 0 || visit(axis); };
  if (!std::ranges::all_of(of_a, visit) || !std::ranges::all_of(of_b, visit_new)) return false;
  const std::optional<Vec2> own = has_circle(a, b) ? round_axis(a, b) : std::nullopt;
  return !own || std::ranges::count(of_b, *own) > 0 || visit_new(*own);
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

/// A longer axis has finer units, in which a circle's rounding is too small to see.
Vec2 lengthened(Vec2 axis) { return axis * std::max(4096 / std::max(std::abs(axis.x), std::abs(axis.y)), 1); }

double component(const PushOut& push_out, Axis axis) {
  if (push_out.axis[axis] == 0) return 0;
  return static_cast<double>(Wide{push_out.depth} * push_out.axis[axis]) /
         static_cast<double>(dot(push_out.axis, push_out.axis));
}

}  // namespace

double PushOut::x() const { return component(*this, Axis::x); }
double PushOut::y() const { return component(*this, Axis::y); }

Projection project(const Placed& a, const Placed& b, Vec2 axis) {
  Projection projection{axis, shadow(a, axis), shadow(b, axis)};
  if (has_circle(a, b) && axis.x != 0 && axis.y != 0) cast_round_shadows(a, b, projection);
  return projection;
}

bool overlap(const Placed& a, const Placed& b) {
  if (!overlap(a.bounds(), b.bounds())) return false;
  if (has_circle(a, b)) return round_overlap(a, b);
  if (!a.shape->is_polygon() && !b.shape->is_polygon()) return true;
  return every_axis(a, b, [&](Vec2 axis) { return project(a, b, axis).overlaps(); });
}

Explanation explain(const Placed& a, const Placed& b) {
  Explanation explanation;
  const bool overlapping = every_axis(
      a, b, [&](Vec2 axis) { return explanation.axes.emplace_back(project(a, b, axis)).overlaps(); });
  if (!overlapping) return explanation;
  for (const Projection& projection : explanation.axes) {
    const bool rounded = has_circle(a, b) && projection.axis.x != 0 && projection.axis.y != 0;
    const PushOut candidate =
        push_out_along(rounded ? project(a, b, lengthened(projection.axis)) : projection);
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
  if (has_circle(a, b)) return round_passage(a, b, direction);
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

Vec2 contact_normal(const Placed& a, const Placed& b, Vec2 direction) {
  if (has_circle(a, b)) return lowest_terms(round_normal(a, b));
  // The axis whose gap takes longest to close, at `rate` a pixel.
  Vec2 normal = direction;
  std::int64_t longest_gap = -1;
  std::int64_t its_rate = 1;
  every_axis(a, b, [&](Vec2 axis) {
    const Projection shadows = project(a, b, axis);
    const std::int64_t rate = dot(direction, axis);
    const std::int64_t gap = rate > 0 ? shadows.b.min - shadows.a.max : shadows.a.min - shadows.b.max;
    const Wide lead = Wide{gap} * its_rate - Wide{longest_gap} * std::abs(rate);
    if (rate == 0 || gap < 0 || lead < 0) return true;
    normal = lead > 0 ? axis * sign(rate) : direction;
    longest_gap = gap;
    its_rate = std::abs(rate);
    return true;
  });
  return normal;
}

bool is_above_an_edge(const Placed& shape, const Placed& polygon) {
  const std::vector<Vec2>& points = polygon.shape->points();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    if (edge.x == 0) continue;
    // Axes have no negative x, so this one may point up or down.
    const Vec2 axis = edge.y == 0 ? Vec2{0, 1} : Vec2{edge.y, -edge.x} * sign(edge.y);
    const Projection shadows = project(shape, polygon, axis);
    const std::int64_t line = dot(points[i] + polygon.position, axis);
    if (axis.y > 0 ? line == shadows.b.min && shadows.a.max <= line
                   : line == shadows.b.max && shadows.a.min >= line)
      return true;
  }
  return false;
}

double true_shared_length(const Projection& projection) {
  const auto& [axis, a, b, a_rounding, b_rounding] = projection;
  // Differences are taken in whole numbers first, since the ends can be far larger than what lies between.
  const auto between = [](std::int64_t max, double max_rounding, std::int64_t min, double min_rounding) {
    return static_cast<double>(max - min) + (max_rounding - min_rounding);
  };
  const double shared = std::min({between(a.max, a_rounding.max, b.min, b_rounding.min),
                                  between(b.max, b_rounding.max, a.min, a_rounding.min),
                                  between(a.max, a_rounding.max, a.min, a_rounding.min),
                                  between(b.max, b_rounding.max, b.min, b_rounding.min)});
  return projection.overlaps() ? std::max(shared, std::numeric_limits<double>::min()) : std::min(shared, 0.0);
}

double to_pixels(double value, Vec2 axis) { return value / std::hypot(axis.x, axis.y); }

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
