#include <algorithm>

#include "core/geometry/boxes.hpp"
#include "core/geometry/pair_view.hpp"
#include "core/geometry/shape.hpp"

namespace shadowbox {

Silhouette::Silhouette(const Placed& placed)
    : bounds(to_rect(placed.bounds())), round(placed.shape->is_circle()), is_box(placed.shape->is_box()) {
  for (const Vec2 corner : shadowbox::corners(placed)) corners.push_back(to_point(corner));
}

Shadows shadows_of(const Projection& projection) {
  return {to_point(projection.axis), ends_of_a(projection), ends_of_b(projection),
          true_shared_length(projection)};
}

PairView::PairView(const Placed& first, const Placed& second) : a(first), b(second) {
  const Explanation explanation = explain(first, second);
  for (const Projection& projection : project_on_all_axes(first, second)) {
    if (explanation.push_out && cross(explanation.push_out->axis, projection.axis) == 0)
      push_axis = axes.size();
    axes.push_back(shadows_of(projection));
  }
  tested = explanation.axes.size();
  if (explanation.push_out) push_out = {explanation.push_out->x(), explanation.push_out->y()};
}

double way_out(const Shadows& shadows) {
  const double back = shadows.a.max - shadows.b.min;
  const double forward = shadows.b.max - shadows.a.min;
  return back <= forward ? -back : forward;
}

PairView::PairView(const Figure& first, const Figure& second)
    : a(first), b(second), axes(shadows_on_all_axes(first, second)) {
  while (tested < axes.size()) {
    if (!axes[tested++].overlaps()) return;
  }
  const auto shortest =
      std::ranges::min_element(axes, {}, [](const Shadows& each) { return std::abs(way_out(each)); });
  push_axis = static_cast<std::size_t>(shortest - axes.begin());
  push_out = shortest->axis * way_out(*shortest);
}

std::vector<Shadows> shadows_on_all_axes(const Figure& a, const Figure& b) {
  const std::array points{a.corners(), b.corners()};
  std::vector<Shadows> all;
  const auto add = [&](Point direction) {
    const Point axis = unit(direction.x < 0 ? direction * -1 : direction);
    const auto is_parallel = [&](const Shadows& known) {
      return std::abs(dot(perpendicular(known.axis), axis)) < 1e-12;
    };
    if (std::ranges::any_of(all, is_parallel)) return;
    const auto shadow = [&](const Figure& figure, const std::vector<Point>& corners) -> Ends {
      if (figure.round && all.size() >= 2)
        return {dot(figure.middle(), axis) - figure.size.x / 2,
                dot(figure.middle(), axis) + figure.size.x / 2};
      const auto [low, high] =
          std::ranges::minmax(corners, {}, [&](Point corner) { return dot(corner, axis); });
      return {dot(low, axis), dot(high, axis)};
    };
    Ends first = shadow(a, points[0]);
    const Ends second = shadow(b, points[1]);
    // A slant, or a polygon's scaled corners, cannot be held exactly. Ends this near to each other touch.
    constexpr double rounding = 1e-9;
    const bool is_exact = a.is_upright_box() && b.is_upright_box();
    if (!is_exact && std::abs(first.max - second.min) < rounding) first.max = second.min;
    if (!is_exact && std::abs(first.min - second.max) < rounding) first.min = second.max;
    const double shared = std::min(first.max, second.max) - std::max(first.min, second.min);
    // What has no width shares no length, even well inside the other.
    const bool is_inside = shared == 0 && first.max > second.min && first.min < second.max;
    all.push_back({axis, first, second, is_inside ? std::numeric_limits<double>::min() : shared, true});
  };
  add({1, 0});
  add({0, 1});
  for (const std::vector<Point>& corners : points) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      add(perpendicular(corners[(i + 1) % corners.size()] - corners[i]));
  }
  if (!a.round && !b.round) return all;
  const Point centre = (a.round ? a : b).middle();
  const auto distance = [&](Point corner) { return length(corner - centre); };
  add((a.round && b.round ? b.middle() : std::ranges::min(points[a.round ? 1 : 0], {}, distance)) - centre);
  return all;
}

}  // namespace shadowbox
