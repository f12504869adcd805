#pragma once

// Turns what a map's author drew into the whole-pixel convex shapes that the rules take.

#include <shadowbox/result.hpp>

#include <memory>
#include <vector>

#include "core/geometry/rect.hpp"
#include "core/io/notes.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

inline constexpr std::size_t max_outline_points = 1024;

struct Traits;

struct Outline {
  /// A box's points are its four corners, however it is turned. A round shape is already a polygon.
  enum class Form : std::uint8_t { box, polygon, round, line, point };

  Form form = Form::box;
  std::vector<Point> points;
  /// Becomes a polygon's position.
  Point anchor;
  /// The class and the properties of a tile's collision shape, if it has any.
  std::shared_ptr<const Traits> own;

  template <class Move>
  void transform(Move move) {
    for (Point& point : points) point = move(point);
    anchor = move(anchor);
  }
};

/// Where a point of a picture ends up, both as fractions of its size.
Point flipped(Point point, Flips flips);

// Each of these has its top left at the origin.
Outline box_outline(Point size);
Outline ellipse_outline(Point size);
Outline capsule_outline(Point size);

/// Halves go up, so that a shape rounds alike wherever it is. The result is far enough from the limit of its
/// type to be added to, and may be beyond a scene's.
Vec2 nearest_pixel(Point point);
/// With its edges on the nearest pixels, and at least 1 pixel a side.
Box whole_box(Point corner, Point size);

/// None for a point. Whatever is not exact gets a note about `what`.
std::vector<Piece> pieces_of(const Outline& outline, std::string_view what, Notes& notes);

/// An outline that has been turned about an anchor, as a shape with that angle. Absent unless it is one
/// convex piece. `is_circle` takes the largest circle in it.
std::optional<Piece> turned_piece(Outline outline, Point anchor, double degrees, bool is_circle,
                                  std::string_view what, Notes& notes);

/// The least convex shape round all of them, for a body that moves and so must be one. Needs at least one.
Piece wrapped(const std::vector<Piece>& pieces);

/// The largest circle at the top left of the box round an outline, which has points.
Piece circle_in(const Outline& outline);

}  // namespace shadowbox
