#include "editor/view/fitted_art.hpp"

#include <algorithm>
#include <cmath>

namespace shadowbox {

namespace {

/// A stretch of the screen on one axis, and the pixels of the image that begin at its start and end at its
/// end.
struct Strip {
  double from = 0;
  double to = 0;
  std::int32_t first = 0;
  std::int32_t last = 0;
  /// The last of a row of repeats is cut off here.
  double end = 0;
};

/// Only those in view. There are none if they would be too many to draw.
std::vector<Strip> strips_of(const FittedArt& art, Axis axis, const Rect& area, const Canvas& canvas) {
  constexpr double most = 200;
  const std::int32_t first = art.source.min[axis];
  const std::int32_t last = art.source.max[axis];
  const std::int32_t border = art.fit == Fit::nine_slice ? std::min(art.border, (last - first - 1) / 2) : 0;
  const double rim = std::min(border * canvas.camera.zoom, area.size()[axis] / 2);
  const double from = area.min[axis] + rim;
  const double to = area.max[axis] - rim;
  const double step = (last - first - 2 * border) * canvas.camera.zoom;
  const double skipped = std::max(std::floor((canvas.list.clip.min[axis] - from) / step), 0.0);
  const double count = std::ceil((std::min(to, canvas.list.clip.max[axis]) - from) / step) - skipped;
  if (count > most) return {};
  std::vector<Strip> strips;
  if (border > 0)
    strips = {{area.min[axis], from, first, first + border, from},
              {to, area.max[axis], last - border, last, area.max[axis]}};
  for (int i = 0; i < count; ++i)
    strips.push_back(
        {from + (skipped + i) * step, from + (skipped + i + 1) * step, first + border, last - border, to});
  return strips;
}

}  // namespace

void draw_fitted(const Canvas& canvas, const FittedArt& art, const Rect& area,
                 std::span<const Point> outline) {
  const auto fill = [&](const Rect& part, const Texturing& texturing) {
    if (part.size().x <= 0 || part.size().y <= 0) return;
    outline.empty() ? canvas.list.rect(part, art.tint, texturing)
                    : canvas.list.polygon(intersection(outline, part.corners()), art.tint, texturing);
  };
  if (area.size().x <= 0 || area.size().y <= 0) return;
  if (art.degrees != 0) {
    const Quad quad = Quad::over(area, art.degrees);
    // Short of the edge by the rim that smooths it, or that would show the far side of the image.
    const Point corner = quad.corner + (unit(quad.right) + unit(quad.down)) * 0.5;
    const Point across = quad.right - unit(quad.right);
    const Point along = quad.down - unit(quad.down);
    return canvas.list.polygon(std::array{corner, corner + across, corner + across + along, corner + along},
                               art.tint, laid(art.image, art.source, quad.flipped(art.flips)));
  }
  if (art.fit == Fit::repeat && art.source == Box{{}, art.image->size})
    return fill(area,
                laid(art.image, art.source,
                     Quad::over({area.min, area.min + to_point(art.source.size()) * canvas.camera.zoom}, 0)
                         .flipped(art.flips),
                     true));
  const bool is_sliced = art.fit == Fit::repeat || art.fit == Fit::nine_slice;
  const std::vector<Strip> columns = is_sliced ? strips_of(art, Axis::x, area, canvas) : std::vector<Strip>{};
  const std::vector<Strip> rows = is_sliced ? strips_of(art, Axis::y, area, canvas) : std::vector<Strip>{};
  for (const Strip& row : rows) {
    for (const Strip& column : columns) {
      const Rect whole{rounded({column.from, row.from}), rounded({column.to, row.to})};
      if (whole.size().x <= 0 || whole.size().y <= 0) continue;
      fill(common_part(whole, {area.min, rounded({column.end, row.end})}),
           laid(art.image, {{column.first, row.first}, {column.last, row.last}},
                Quad::over(whole, 0).flipped(art.fit == Fit::repeat ? art.flips : 0)));
    }
  }
  if (!columns.empty() && !rows.empty()) return;
  const Point size = to_point(art.source.size());
  const Point half = size * (std::max(area.size().x / size.x, area.size().y / size.y) / 2);
  fill(area,
       laid(art.image, art.source,
            Quad::over(art.fit == Fit::cover ? Rect{area.centre() - half, area.centre() + half} : area, 0)
                .flipped(art.flips)));
}

}  // namespace shadowbox
