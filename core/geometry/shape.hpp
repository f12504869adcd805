#pragma once

#include <shadowbox/geometry.hpp>

#include <vector>

namespace shadowbox {

/// Needs at least one point.
Box bounds_of(const std::vector<Vec2>& points);

/// The outline of a box or polygon, in field coordinates. For a circle, that of its box.
std::vector<Vec2> corners(const Placed& placed);

/// Needs at least one point.
std::vector<Vec2> convex_hull(std::vector<Vec2> points);

/// `value`, scaled on each axis by to / from and rounded.
Vec2 rescaled(Vec2 value, Vec2 from, Vec2 to);

/// The shape stretched so that its bounding box has this size and the same top left. A circle takes the
/// width if that is new, and otherwise the height.
Result<Shape> resized(const Shape& shape, Vec2 size);

}  // namespace shadowbox
