// The faults of bodies of which only the places between ticks are known.
#pragma once

#include "core/geometry/figure.hpp"

namespace shadowbox {

/// How deep two solids may be in each other, unless another depth is asked for.
inline constexpr double usual_tolerance = 0.01;

/// A solid at the end of one tick, and at the end of the next.
struct Motion {
  const Figure& before;
  const Figure& after;

  Point move() const { return after.position - before.position; }
  /// Round both.
  Rect bounds() const { return united(before.bounds(), after.bounds()); }
};

inline bool comes_into(const Motion& a, const Motion& b, double tolerance) {
  return depth_of(a.after, b.after) > tolerance && depth_of(a.before, b.before) <= tolerance;
}

/// A bit for each route: straight, X then Y, and Y then X. A body that has all three has tunnelled.
inline constexpr unsigned every_route = 7;

/// The routes that take a body which keeps its shape into a solid that it is in at neither end.
inline unsigned routes_into(const Motion& body, const Motion& solid, double tolerance) {
  const Point move = body.move() - solid.move();
  if (move == Point{} || !body.before.has_shape_of(body.after)) return 0;
  const auto leg = [&](Point gone, Point further) {
    Figure from = body.before;
    from.position = from.position + gone;
    return goes_into(from, further, solid.before, tolerance);
  };
  const auto turning = [&](Point first) { return leg({}, first) || leg(first, move - first); };
  const unsigned routes =
      (leg({}, move) ? 1U : 0U) | (turning({move.x, 0}) ? 2U : 0U) | (turning({0, move.y}) ? 4U : 0U);
  return routes != 0 && depth_of(body.before, solid.before) <= tolerance &&
                 depth_of(body.after, solid.after) <= tolerance
             ? routes
             : 0;
}

inline bool leaves(const Motion& body, const Rect& field, double tolerance) {
  const Rect room = field.grown(tolerance);
  return united(room, body.after.bounds()) != room && united(room, body.before.bounds()) == room;
}

}  // namespace shadowbox
