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

/// A projection's value in pixels.
double to_pixels(std::int64_t value, Vec2 axis);

/// The push-out rounded away from zero, which is enough to end the overlap.
Vec2 whole_pixels(const PushOut& push_out);

}  // namespace shadowbox
