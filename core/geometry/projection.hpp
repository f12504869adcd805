#pragma once

#include <shadowbox/geometry.hpp>

#include <vector>
#include "core/geometry/boxes.hpp"

namespace shadowbox {

Projection project(const Placed& a, const Placed& b, Vec2 axis);

/// Every candidate axis in test order, including those after the first gap.
std::vector<Projection> project_on_all_axes(const Placed& a, const Placed& b);

/// Whole-pixel distances from `first` to `last`, both included.
struct Passage {
  std::int64_t first = 0;
  std::int64_t last = 0;

  bool empty() const { return first > last; }
};

/// The distances along `direction` (one pixel on one axis) at which `a` would overlap `b`. Convex shapes pass
/// through each other once, so this answers for a move of any length at the cost of one test.
Passage passage(const Placed& a, const Placed& b, Vec2 direction);

/// The same for two boxes, where the one axis decides.
constexpr Passage passage(const Box& a, const Box& b, Vec2 direction) {
  const Axis axis = direction.x != 0 ? Axis::x : Axis::y;
  if (shared_length(interval(a, across(axis)), interval(b, across(axis))) <= 0) return {1, 0};
  const Passage forward{b.min[axis] - a.max[axis] + 1, b.max[axis] - a.min[axis] - 1};
  return direction[axis] > 0 ? forward : Passage{-forward.last, -forward.first};
}

/// For `a` about to meet `b` on its next pixel in this direction: the axis that last keeps them apart, from
/// `a` toward `b`, in lowest terms. Where two axes tie, as when corners meet, it is the direction.
Vec2 contact_normal(const Placed& a, const Placed& b, Vec2 direction);

/// Whether a shape is wholly on or beyond the line of one of a polygon's upward-facing edges.
bool is_above_an_edge(const Placed& shape, const Placed& polygon);

/// A shadow's true ends, for showing.
struct Ends {
  double min = 0;
  double max = 0;
};

inline Ends ends_of(Interval shadow, Rounding rounding) {
  return {static_cast<double>(shadow.min) + rounding.min, static_cast<double>(shadow.max) + rounding.max};
}
inline Ends ends_of_a(const Projection& projection) { return ends_of(projection.a, projection.a_rounding); }
inline Ends ends_of_b(const Projection& projection) { return ends_of(projection.b, projection.b_rounding); }

/// As `shared_length`, from the true ends. It is above 0 exactly when the shadows overlap.
double true_shared_length(const Projection& projection);

/// A projection's value in pixels.
double to_pixels(double value, Vec2 axis);

/// The push-out rounded away from zero, which is enough to end the overlap.
Vec2 whole_pixels(const PushOut& push_out);

}  // namespace shadowbox
