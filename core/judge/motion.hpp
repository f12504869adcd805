// What can be told of a body's move when only its two ends are known.
#pragma once

#include "core/geometry/figure.hpp"

namespace shadowbox {

/// A body at the end of one tick, and at the end of the next.
struct Motion {
  const Figure& before;
  const Figure& after;

  /// Of its middle.
  Point move() const {
    return keeps_shape() ? after.position - before.position : after.middle() - before.middle();
  }
  /// In degrees, the short way round. A circle's turning does not count.
  double turn() const {
    return before.angle == after.angle || after.round ? 0 : std::remainder(after.angle - before.angle, 360);
  }
  bool keeps_shape() const {
    return before.size == after.size && before.polygon == after.polygon && before.round == after.round &&
           turn() == 0;
  }
  /// Round all that it may have covered.
  Rect bounds() const;
};

// A bit for each route that a move may have taken.
inline constexpr unsigned straight_route = 1;
inline constexpr unsigned x_first_route = 2;
inline constexpr unsigned y_first_route = 4;
inline constexpr unsigned every_route = 7;

/// The routes, relative to a solid, that take a body into it. Where either turns or changes its size, only
/// going a quarter of the way through counts, since the ticks do not say just how it did so.
unsigned routes_into(const Motion& body, const Motion& solid, double tolerance);

/// Whether a point's straight move runs along the seam between two boxes, or through the corner where they
/// meet. It is in neither, and yet there is no way through.
bool slips_between(const Motion& point, const Figure& a, const Figure& b, double tolerance);

/// How far a body is below where it would stand on a solid. Absent unless it is over that solid.
std::optional<double> depth_below_top(const Figure& body, const Figure& solid);

}  // namespace shadowbox
