#pragma once

// Turns what people draw into the shapes that the rules take.

#include <shadowbox/geometry.hpp>

namespace shadowbox {

/// Convex polygons that cover exactly what an outline encloses. The outline may be concave, but may not cross
/// or touch itself.
Result<std::vector<Shape>> convex_pieces(std::vector<Vec2> outline);

/// Few boxes, none overlapping, that cover exactly what `filled` covers and `cleared` does not.
std::vector<Box> merged_boxes(const std::vector<Box>& filled, const std::vector<Box>& cleared = {});

/// The same area, once boxes that are level with each other and meet along this axis are one.
std::vector<Box> joined_boxes(std::vector<Box> boxes, Axis axis);

/// Few boxes that cover the same area, in reading order. Unlike `merged_boxes` it is quick however many there
/// are, and may leave some overlapping.
std::vector<Box> fewer_boxes(std::vector<Box> boxes);

}  // namespace shadowbox
