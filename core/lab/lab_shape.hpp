#pragma once

#include <array>
#include <vector>

#include "core/geometry/pair_view.hpp"

namespace shadowbox {

/// A shape of the lab. It has fractions, and unlike a body's it may be concave or have no area.
struct LabShape {
  /// None for a circle, and two for a segment.
  std::vector<Point> corners;
  /// What it turns about, which for a circle is its middle.
  Point centre;
  double radius = 0;
  /// How far it has been turned, which its corners already show.
  double degrees = 0;

  bool is_circle() const { return corners.empty(); }
  bool is_concave() const;
  /// The least and the greatest dot product of its points with an axis of length 1.
  Ends shadow(Point axis) const;
  Rect bounds() const;
  /// 0 for a point inside it.
  double distance_to(Point point) const;
  /// Convex shapes that cover it. Empty if its outline crosses itself or has no area.
  std::vector<LabShape> pieces() const;

  LabShape moved(Point by) const;
  LabShape turned(double by) const;

  bool operator==(const LabShape&) const = default;
};

using LabPair = std::array<LabShape, 2>;

LabShape lab_shape_of(const Silhouette& shape);
/// The one outline of polygons that share whole edges, as the pieces of a concave wall do. Absent if they
/// have more outlines than one.
std::optional<LabShape> joined(const std::vector<LabShape>& pieces);

enum class LabForm : std::uint8_t { box, triangle, pentagon, concave, circle, segment };
inline constexpr std::array<std::string_view, 6> lab_form_names{"box",     "triangle", "pentagon",
                                                                "concave", "circle",   "segment"};

/// One that reaches about this far from its centre.
LabShape shape_in_form(LabForm form, Point centre, double reach);
LabForm form_of(const LabShape& shape);

}  // namespace shadowbox
