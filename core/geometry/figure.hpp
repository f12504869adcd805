#pragma once

#include <optional>
#include <vector>

#include "core/geometry/rect.hpp"

namespace shadowbox {

/// A convex polygon's corners, from the top left of the box round them.
struct Corners {
  explicit Corners(std::vector<Point> offsets);

  std::vector<Point> points;
  /// Where that box is among the offsets that were given.
  Rect box;
};

/// Of a polygon.
Corners corners_of(const Shape& shape);

/// A shape and its place, with fractions: a box, or a circle or a polygon that fills one.
struct Figure {
  /// Of the box's top left, before it is turned.
  Point position;
  Point size;
  /// In degrees clockwise, about the middle.
  double angle = 0;
  /// It must outlive the figure.
  const Corners* polygon = nullptr;
  bool round = false;
  bool gone = false;

  Point middle() const { return position + size * 0.5; }
  bool is_upright_box() const { return polygon == nullptr && !round && angle == 0; }
  bool has_shape_of(const Figure& other) const {
    return size == other.size && angle == other.angle && polygon == other.polygon && round == other.round;
  }
  /// Of a circle, those of its box.
  std::vector<Point> corners() const;
  Rect bounds() const { return angle == 0 || round ? Rect{position, position + size} : turned_bounds(); }

  bool operator==(const Figure&) const = default;

 private:
  Rect turned_bounds() const;
};

inline double degrees_of(const Shape& shape) { return static_cast<double>(shape.angle()) / fine_degree; }
/// The point that it turns about.
inline Point middle_of(const Placed& placed) {
  return to_rect(shifted(placed.shape->unturned().bounds(), placed.position)).centre();
}
/// With its corners unrounded. `polygon` has those of its unturned shape, and is not read for a box or a
/// circle.
Figure figure_of(const Placed& placed, const Corners* polygon);

/// The length of the shortest push-out. At 0 they touch, and below 0 they are at least that far apart.
double depth_of(const Figure& a, const Figure& b);

/// Whether `a`, on a straight move, is ever deeper in `b` than this.
bool goes_into(const Figure& a, Point move, const Figure& b, double depth);

}  // namespace shadowbox
