#include <algorithm>
#include <limits>

#include "core/geometry/boxes.hpp"
#include "core/geometry/figure.hpp"
#include "core/geometry/pair_view.hpp"

namespace shadowbox {

Corners::Corners(std::vector<Point> offsets) : points(std::move(offsets)), box{points[0], points[0]} {
  for (const Point point : points) box = united(box, {point, point});
  for (Point& point : points) point = point - box.min;
}

Corners corners_of(const Shape& shape) {
  std::vector<Point> points;
  for (const Vec2 point : shape.points()) points.push_back(to_point(point));
  return Corners(std::move(points));
}

std::vector<Point> Figure::corners() const {
  const std::array of_box = Rect{{}, size}.corners();
  std::vector<Point> points =
      polygon != nullptr ? polygon->points : std::vector(of_box.begin(), of_box.end());
  for (Point& point : points) {
    if (polygon != nullptr && size != polygon->box.size())
      point = scaled(point, {size.x / polygon->box.size().x, size.y / polygon->box.size().y});
    point = angle == 0 || round ? position + point : middle() + rotated(point - size * 0.5, angle);
  }
  return points;
}

Rect Figure::turned_bounds() const {
  const std::vector<Point> points = corners();
  Rect all{points[0], points[0]};
  for (const Point point : points) all = united(all, {point, point});
  return all;
}

Figure figure_of(const Placed& placed, const Corners* polygon) {
  const Shape& plain = placed.shape->unturned();
  const Rect box = to_rect(shifted(plain.bounds(), placed.position));
  return {box.min, box.size(), degrees_of(*placed.shape), plain.is_polygon() ? polygon : nullptr,
          plain.is_circle()};
}

double depth_of(const Figure& a, const Figure& b) {
  if (a.is_upright_box() && b.is_upright_box()) {
    const Point back = a.position + a.size - b.position;
    const Point forward = b.position + b.size - a.position;
    return std::min({back.x, back.y, forward.x, forward.y});
  }
  double least = std::numeric_limits<double>::infinity();
  for (const Shadows& each : shadows_on_all_axes(a, b))
    least = std::min({least, each.a.max - each.b.min, each.b.max - each.a.min});
  return least;
}

bool goes_into(const Figure& a, Point move, const Figure& b, double depth) {
  // The part of the move for which their bounds are that deep in each other.
  double first = 0;
  double last = 1;
  const Rect from = a.bounds();
  const Rect other = b.bounds();
  for (const Axis axis : both_axes) {
    const double low = other.min[axis] - from.max[axis] + depth;
    const double high = other.max[axis] - from.min[axis] - depth;
    if (low >= high || (move[axis] == 0 && (low >= 0 || high <= 0))) return false;
    if (move[axis] == 0) continue;
    first = std::max(first, std::min(low / move[axis], high / move[axis]));
    last = std::min(last, std::max(low / move[axis], high / move[axis]));
  }
  if (first >= last || (a.is_upright_box() && b.is_upright_box())) return first < last;

  // Along a line the depth rises and then falls, and never curves upward.
  const auto depth_at = [&](double share) {
    Figure there = a;
    there.position = a.position + move * share;
    return depth_of(there, b);
  };
  for (int round = 0; round < 60; ++round) {
    const double third = (last - first) / 3;
    const double early = depth_at(first + third);
    const double late = depth_at(last - third);
    if (std::max(early, late) > depth) return true;
    if (round == 0 && 2 * depth_at((first + last) / 2) - std::min(depth_at(first), depth_at(last)) <= depth)
      return false;
    (early < late ? first : last) += early < late ? third : -third;
  }
  return false;
}

}  // namespace shadowbox
