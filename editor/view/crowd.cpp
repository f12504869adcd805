#include "editor/view/crowd.hpp"

#include "editor/view/theme.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace shadowbox {

Crowd::Crowd(const Canvas& canvas)
    : canvas_(canvas),
      cell_(std::max(std::ceil(std::max(canvas.list.clip.size().x, canvas.list.clip.size().y) / 1600), 1.0)),
      origin_(canvas.camera.to_screen(Point{}) - canvas.list.clip.min),
      image_{to_pixel(canvas.list.clip.size() * (1 / cell_) + Point{1, 1})} {}

bool Crowd::add(const Box& box, Color color) {
  const double zoom = canvas_.camera.zoom;
  if (std::max(box.size().x, box.size().y) * zoom > 24 * canvas_.scale) return false;
  if (image_.pixels.empty())
    image_.pixels.assign(static_cast<std::size_t>(image_.size.x) * static_cast<std::size_t>(image_.size.y),
                         {0, 0, 0, 0});
  Box cells;
  for (const Axis axis : both_axes) {
    const auto cell_at = [&](std::int32_t edge) {
      return static_cast<std::int32_t>(std::clamp((origin_[axis] + edge * zoom) / cell_ + 0.5, -1.0, 1e6) +
                                       1) -
             1;
    };
    cells.min[axis] = cell_at(box.min[axis]);
    cells.max[axis] = std::min(std::max(cell_at(box.max[axis]), cells.min[axis] + 1), image_.size[axis]);
    cells.min[axis] = std::max(cells.min[axis], 0);
  }
  for (std::int32_t y = cells.min.y; y < cells.max.y && cells.min.x < cells.max.x; ++y) {
    std::fill_n(image_.pixels.begin() + std::ptrdiff_t{y} * image_.size.x + cells.min.x, cells.size().x,
                color);
  }
  return true;
}

void Crowd::finish() {
  if (image_.pixels.empty()) return;
  const Rect area = canvas_.list.clip;
  canvas_.list.rect(
      area, theme::white,
      {std::make_shared<const Image>(std::exchange(image_, {image_.size})), area.min, {cell_, cell_}});
}

}  // namespace shadowbox
