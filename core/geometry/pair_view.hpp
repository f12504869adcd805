#pragma once

#include "core/geometry/figure.hpp"
#include "core/geometry/projection.hpp"

namespace shadowbox {

/// A shape as it is drawn.
struct Silhouette {
  Silhouette() = default;
  explicit Silhouette(const Placed& placed);
  explicit Silhouette(const Figure& figure)
      : corners(figure.corners()),
        bounds(figure.bounds()),
        round(figure.round),
        is_box(figure.is_upright_box()) {}

  /// Of a circle, those of its box.
  std::vector<Point> corners;
  Rect bounds;
  bool round = false;
  bool is_box = true;
};

/// Both shadows on one axis. On a slanted one they are pixels times its length.
struct Shadows {
  Point axis;
  Ends a;
  Ends b;
  /// Above 0 exactly when they overlap, and minus the gap when they are apart.
  double shared = 0;
  /// Whether its numbers are to be shown in full, and not to two decimals.
  bool fractional = false;

  bool overlaps() const { return shared > 0; }
  bool a_is_before() const { return !overlaps() && a.min + a.max <= b.min + b.max; }
  bool is_slanted() const { return axis.x != 0 && axis.y != 0; }
  double in_pixels(double value) const { return value / length(axis); }
};
Shadows shadows_of(const Projection& projection);

/// The projection test with its working shown, for whole pixels and fractions alike.
struct PairView {
  PairView(const Placed& first, const Placed& second);
  PairView(const Figure& first, const Figure& second);

  Silhouette a;
  Silhouette b;
  /// X, Y, and then all the others, past any gap too.
  std::vector<Shadows> axes;
  /// How many it takes to decide.
  std::size_t tested = 0;
  /// The shortest move of `a` that ends an overlap, and the axis that it is on.
  std::optional<Point> push_out;
  std::size_t push_axis = 0;
};

/// Its axes are of length 1.
std::vector<Shadows> shadows_on_all_axes(const Figure& a, const Figure& b);
/// The move of `a` along the axis that ends the overlap soonest, in the axis's own units. It is below 0 on a
/// tie.
double way_out(const Shadows& shadows);

}  // namespace shadowbox
