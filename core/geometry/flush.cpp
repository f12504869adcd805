#include "core/geometry/flush.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/geometry/projection.hpp"

namespace shadowbox {
namespace {

/// A script's own arithmetic may leave a body this far inside a solid, and it still counts as flush.
constexpr double flush_slack = 1e-7;
constexpr double endless = std::numeric_limits<double>::infinity();

/// Calls `meet(distance)` for each way in which a point that slides along the axis comes within just `radius`
/// of a corner or an edge.
template <class Meet>
void slide_past(Point point, const std::vector<Point>& outline, Axis axis, double radius, Meet meet) {
  const Axis side = across(axis);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point from = outline[i] - point;
    const Point to = outline[(i + 1) % outline.size()] - point;
    const Point edge = to - from;
    for (const double way : {-1.0, 1.0}) {
      if (std::abs(from[side]) <= radius)
        meet(from[axis] + way * std::sqrt((radius - from[side]) * (radius + from[side])));
      const Point out = unit(perpendicular(edge)) * (radius * way);
      const Point start = from + out;
      if ((start[side] < 0) != ((to + out)[side] < 0))
        meet(start[axis] - start[side] * edge[axis] / edge[side]);
    }
  }
}

/// The first and the last position on the axis at which `a` touches `b`, if it goes into it between them.
/// They do not depend on where on that axis it is now, and are exact wherever a double can hold them.
std::optional<Ends> meeting_places(Figure a, Axis axis, const Figure& b) {
  a.position[axis] = 0;
  // A circle is its middle, grown by its radius.
  const auto outline = [](const Figure& each) {
    return each.round ? std::vector{each.middle()} : each.corners();
  };
  const std::vector<Point> of_a = outline(a);
  const std::vector<Point> of_b = outline(b);
  const double radius = ((a.round ? a.size.x : 0) + (b.round ? b.size.x : 0)) / 2;
  Ends places{endless, -endless};
  const auto meet = [&](double at) { places = {std::min(places.min, at), std::max(places.max, at)}; };
  for (const Point point : of_a) slide_past(point, of_b, axis, radius, meet);
  for (const Point point : of_b) slide_past(point, of_a, axis, radius, [&](double at) { meet(0 - at); });
  if (places.min >= places.max) return std::nullopt;
  a.position[axis] = (places.min + places.max) / 2;
  return depth_of(a, b) > flush_slack ? std::optional{places} : std::nullopt;
}

std::optional<Ends> meeting_places_of_boxes(const Figure& a, Axis axis, const Figure& b) {
  if (common_part(a.bounds(), b.bounds()).size()[across(axis)] <= flush_slack) return std::nullopt;
  double first = b.position[axis] - a.size[axis];
  if (first + a.size[axis] > b.position[axis]) first = std::nextafter(first, -endless);
  return Ends{first, b.position[axis] + b.size[axis]};
}

}  // namespace

std::optional<double> flush_with(const Figure& a, Axis axis, double target, const Figure& b) {
  const auto places = a.is_upright_box() && b.is_upright_box() ? meeting_places_of_boxes(a, axis, b)
                                                               : meeting_places(a, axis, b);
  if (!places) return std::nullopt;
  const double from = a.position[axis];
  if (target > from)
    return from <= places->min + flush_slack && places->min < target ? std::optional{places->min}
                                                                     : std::nullopt;
  return from >= places->max - flush_slack && places->max > target ? std::optional{places->max}
                                                                   : std::nullopt;
}

}  // namespace shadowbox
