#include "editor/view/camera.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// The next rung above or below: powers of two, and one and a half times each.
double next_zoom(double zoom, bool closer, double most = Camera::max_zoom) {
  double below = Camera::min_zoom;
  for (double power = Camera::min_zoom; power <= most; power *= 2) {
    for (const double rung : {power, power * 1.5}) {
      if (closer && rung > zoom * 1.01) return std::min(rung, most);
      if (rung < zoom * 0.99) below = rung;
    }
  }
  return closer ? most : below;
}

}  // namespace

void Camera::zoom_at(Point screen, int steps) {
  const Point from_centre = screen - viewport.centre();
  const Point anchor = centre + from_centre * (1 / zoom);
  for (int rungs = std::abs(steps) * (zoom > max_zoom ? 3 : 1); rungs > 0; --rungs)
    zoom = next_zoom(zoom, steps > 0, sees_fractions ? 0x1p27 : max_zoom);
  centre = anchor - from_centre * (1 / zoom);
}

void Camera::fit(const Rect& area, double margin) {
  const Point room = viewport.grown(-margin).size();
  const Point size{std::max(area.size().x, 1.0), std::max(area.size().y, 1.0)};
  zoom = std::clamp(std::min(room.x / size.x, room.y / size.y), min_zoom, max_zoom);
  centre = area.centre();
}

void Camera::close_in(const Rect& area, double margin) {
  fit(area, margin);
  zoom = next_zoom(zoom * 1.02, false);
}

void Camera::follow(Point target, Vec2 field_size) {
  for (const Axis axis : both_axes) {
    const double half = viewport.size()[axis] / zoom / 2;
    const double size = field_size[axis];
    centre[axis] = size <= 2 * half ? size / 2 : std::clamp(target[axis], half, size - half);
  }
}

}  // namespace shadowbox
