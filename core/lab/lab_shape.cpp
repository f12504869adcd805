#include "core/lab/lab_shape.hpp"

#include <algorithm>
#include <limits>

#include "core/geometry/pieces.hpp"

namespace shadowbox {
namespace {

double distance_to_edge(Point point, Point from, Point to) {
  const Point edge = to - from;
  const double share = edge == Point{} ? 0 : std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
  return length(point - (from + edge * share));
}

LabShape polygon_of(std::vector<Point> corners) {
  LabShape shape{std::move(corners)};
  shape.centre = shape.bounds().centre();
  return shape;
}

}  // namespace

bool LabShape::is_concave() const {
  bool turns_left = false;
  bool turns_right = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point next = corners[(i + 1) % corners.size()];
    const double turn =
        dot(perpendicular(unit(next - corners[i])), unit(corners[(i + 2) % corners.size()] - next));
    turns_left = turns_left || turn < -1e-9;
    turns_right = turns_right || turn > 1e-9;
  }
  return turns_left && turns_right;
}

Ends LabShape::shadow(Point axis) const {
  if (is_circle()) return {dot(centre, axis) - radius, dot(centre, axis) + radius};
  const auto [low, high] =
      std::ranges::minmax(corners, {}, [axis](Point corner) { return dot(corner, axis); });
  return {dot(low, axis), dot(high, axis)};
}

Rect LabShape::bounds() const {
  const Ends x = shadow({1, 0});
  const Ends y = shadow({0, 1});
  return {{x.min, y.min}, {x.max, y.max}};
}

double LabShape::distance_to(Point point) const {
  if (is_circle()) return std::max(length(point - centre) - radius, 0.0);
  double least = std::numeric_limits<double>::infinity();
  bool is_inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point from = corners[i];
    const Point to = corners[(i + 1) % corners.size()];
    least = std::min(least, distance_to_edge(point, from, to));
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
      is_inside = !is_inside;
  }
  return is_inside ? 0 : least;
}

std::vector<LabShape> LabShape::pieces() const {
  if (corners.size() < 3) return {*this};
  // It is split on a fine grid of whole numbers, and each piece then takes back the true corners.
  const Rect box = bounds();
  const double fineness = 100'000 / std::max(length(box.size()), 1e-9);
  std::vector<Vec2> outline;
  for (const Point corner : corners) outline.push_back(to_pixel((corner - box.min) * fineness));
  const auto split = convex_pieces(outline);
  if (!split) return {};
  if (!is_concave()) return {*this};
  std::vector<LabShape> all;
  for (const Shape& piece : *split) {
    std::vector<Point> points;
    for (const Vec2 point : piece.points()) {
      const auto place = static_cast<std::size_t>(std::ranges::find(outline, point) - outline.begin());
      points.push_back(place < corners.size() ? corners[place] : box.min + to_point(point) * (1 / fineness));
    }
    all.push_back(polygon_of(std::move(points)));
  }
  return all;
}

LabShape LabShape::moved(Point by) const {
  LabShape shape = *this;
  shape.centre = centre + by;
  for (Point& corner : shape.corners) corner = corner + by;
  return shape;
}

LabShape LabShape::turned(double by) const {
  LabShape shape = *this;
  shape.degrees = std::remainder(degrees + by, 360);
  for (Point& corner : shape.corners) corner = centre + rotated(corner - centre, by);
  return shape;
}

LabShape lab_shape_of(const Silhouette& shape) {
  if (shape.round) return {{}, shape.bounds.centre(), shape.bounds.size().x / 2};
  std::vector<Point> corners = shape.corners;
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  return corners.size() < 2 ? LabShape{{}, shape.bounds.centre()} : polygon_of(std::move(corners));
}

std::optional<LabShape> joined(const std::vector<LabShape>& pieces) {
  std::vector<std::array<Point, 2>> edges;
  for (const LabShape& piece : pieces) {
    if (piece.corners.size() < 3) return std::nullopt;
    for (std::size_t i = 0; i < piece.corners.size(); ++i) {
      const std::array edge{piece.corners[i], piece.corners[(i + 1) % piece.corners.size()]};
      if (std::erase(edges, edge) + std::erase(edges, std::array{edge[1], edge[0]}) == 0)
        edges.push_back(edge);
    }
  }
  if (edges.empty()) return std::nullopt;
  std::vector<Point> outline{edges[0][0]};
  while (!edges.empty() && (outline.size() == 1 || outline.back() != outline.front())) {
    const Point end = outline.back();
    const auto next =
        std::ranges::find_if(edges, [end](const auto& edge) { return edge[0] == end || edge[1] == end; });
    if (next == edges.end()) return std::nullopt;
    outline.push_back((*next)[(*next)[0] == end ? 1 : 0]);
    edges.erase(next);
  }
  outline.pop_back();
  LabShape whole = polygon_of(std::move(outline));
  return edges.empty() && !whole.pieces().empty() ? std::optional{std::move(whole)} : std::nullopt;
}

LabShape shape_in_form(LabForm form, Point centre, double reach) {
  LabShape shape{{}, centre};
  switch (form) {
    case LabForm::box: shape.corners = {{-0.8, -0.55}, {0.8, -0.55}, {0.8, 0.55}, {-0.8, 0.55}}; break;
    case LabForm::triangle: shape.corners = {{0, -0.9}, {0.85, 0.55}, {-0.85, 0.55}}; break;
    case LabForm::pentagon:
      for (int i = 0; i < 5; ++i) shape.corners.push_back(rotated({0, -0.95}, 72 * i));
      break;
    case LabForm::concave:
      shape.corners = {{-0.75, -0.75}, {-0.3, -0.75}, {-0.3, 0.3}, {0.75, 0.3}, {0.75, 0.75}, {-0.75, 0.75}};
      break;
    case LabForm::circle: shape.radius = 0.8 * reach; break;
    case LabForm::segment: shape.corners = {{-0.8, 0.5}, {0.8, -0.5}}; break;
  }
  for (Point& corner : shape.corners) corner = centre + corner * reach;
  return shape;
}

LabForm form_of(const LabShape& shape) {
  if (shape.is_circle()) return LabForm::circle;
  if (shape.is_concave()) return LabForm::concave;
  constexpr std::array by_corners{LabForm::segment, LabForm::triangle, LabForm::box, LabForm::pentagon};
  return by_corners[std::min(shape.corners.size() - 2, by_corners.size() - 1)];
}

}  // namespace shadowbox
