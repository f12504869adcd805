#include "editor/view/canvas.hpp"

#include "core/geometry/shape.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {

std::vector<Point> round_outline(const Rect& box) {
  const int count = std::clamp(static_cast<int>(std::sqrt(std::min(box.size().x, 1e6))) * 4, 16, 256);
  std::vector<Point> points;
  for (int i = 0; i < count; ++i)
    points.push_back(box.centre() + rotated({box.size().x / 2, 0}, 360.0 * i / count));
  return points;
}

std::vector<Point> Canvas::corners_of(const Placed& placed) const {
  if (placed.shape->is_circle()) return round_outline(camera.to_screen(placed.bounds()));
  std::vector<Point> points;
  for (const Vec2 corner : corners(placed)) points.push_back(camera.to_screen(corner));
  return points;
}

std::vector<Point> Canvas::corners_of(const Silhouette& shape) const {
  if (shape.round) return round_outline(camera.to_screen(shape.bounds));
  std::vector<Point> points = shape.corners;
  for (Point& point : points) point = camera.to_screen(point);
  return points;
}

void Canvas::fill(const Placed& placed, Color color, const Texturing& texturing) const {
  if (!placed.shape->is_box()) return list.polygon(corners_of(placed), color, texturing);
  list.rect(camera.to_screen(placed.bounds()), color, texturing);
}

Point Canvas::caption_size(std::string_view words) const {
  return lay_out(words, 12.5 * scale).size + Point{12, 6} * scale;
}

void Canvas::caption(std::string words, Point at, Point anchor, Color color) {
  if (!camera.viewport.grown(40 * scale).contains(at)) return;
  const Point size = caption_size(words);
  const Rect room = camera.viewport.grown(-4 * scale);
  Rect plate;
  for (const double rows : {0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 0.0}) {
    Point corner = at - Point{size.x * anchor.x, size.y * anchor.y - rows * (size.y + 3 * scale)};
    for (const Axis axis : both_axes)
      corner[axis] = std::max(std::min(corner[axis], room.max[axis] - size[axis]), room.min[axis]);
    plate = {rounded(corner), rounded(corner + size)};
    if (std::ranges::none_of(taken_, [&](const Rect& other) { return other.meets(plate); })) break;
  }
  reserve(plate);
  captions_.push_back({std::move(words), plate, color});
}

void Canvas::finish() {
  for (const auto& [words, plate, color] : std::exchange(captions_, {})) {
    list.rounded_rect(plate, 4 * scale, theme::faded(theme::backdrop, 0.85));
    list.text(words, plate.centre(), {0.5, 0.5}, 12.5 * scale, color);
  }
}

}  // namespace shadowbox
