#include "editor/view/overlays/pair_overlay.hpp"

#include "core/geometry/projection.hpp"
#include "core/geometry/shape.hpp"
#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "editor/view/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

void draw_guides(const Canvas& canvas, const Silhouette& a, const Silhouette& b, Axis axis) {
  const Rect& view = canvas.camera.viewport;
  const Axis side = across(axis);
  const Rect first = canvas.camera.to_screen(a.bounds);
  const Rect second = canvas.camera.to_screen(b.bounds);
  if (common_part(a.bounds, b.bounds).size()[axis] > 0) {
    canvas.list.rect(between(on_axis(axis, std::max(first.min[axis], second.min[axis]), view.min[side]),
                             on_axis(axis, std::min(first.max[axis], second.max[axis]), view.max[side])),
                     theme::faded(theme::overlap, 0.13));
  }
  for (const Rect& box : {first, second}) {
    for (const double edge : {box.min[axis], box.max[axis]}) {
      canvas.list.line(on_axis(axis, edge, view.min[side]),
                       on_axis(axis, edge, std::max(box.min[side], view.min[side])),
                       canvas.dashed(theme::faded(theme::of_axis(axis), 0.65)));
    }
  }
}

/// A slanted axis, drawn as a line beside the pair.
class AxisLine {
 public:
  AxisLine(Canvas& canvas, const Silhouette& a, const Silhouette& b, const Shadows& projection)
      : canvas_(canvas), a_(a), b_(b), projection_(projection), direction_(unit(projection.axis)) {
    const auto radius = [](const Silhouette& placed) { return length(placed.bounds.size()) / 2; };
    const Silhouette& smaller = radius(a) <= radius(b) ? a : b;
    const Point middle = smaller.bounds.centre();
    // It goes on the side with more room, clear of both shapes if that keeps it in view.
    const Point to_room = canvas.camera.centre - middle;
    aside_ = perpendicular(direction_) * (dot(to_room, perpendicular(direction_)) >= 0 ? 1 : -1);
    double clear = 0;
    for (const Silhouette* placed : {&a, &b}) {
      for (const Point corner : placed->corners) clear = std::max(clear, dot(corner - middle, aside_));
    }
    const Point room = canvas.camera.visible().size();
    const double furthest = std::max(dot(to_room, aside_) + std::min(room.x, room.y) * 0.36, radius(smaller));
    offset_ = dot(middle, aside_) + std::min(clear, furthest) + 26 * canvas.scale / canvas.camera.zoom;
  }

  void draw(bool tested, bool separates) const {
    const double opacity = tested ? 1 : 0.35;
    const Color color = theme::faded(theme::slanted_axis, opacity);
    const Point axis = projection_.axis;
    const Ends first = projection_.a;
    const Ends second = projection_.b;
    const Point overhang = direction_ * (18 * canvas_.scale);
    const Point tip = at(std::max(first.max, second.max), 0) + overhang;
    canvas_.list.line(at(std::min(first.min, second.min), 0) - overhang, tip,
                      {theme::faded(theme::backdrop, 0.6 * opacity), 20 * canvas_.scale});
    canvas_.list.arrow(at(std::min(first.min, second.min), 0) - overhang, tip, canvas_.thin(color));
    draw_shadow(a_, first, -5, color, tested);
    draw_shadow(b_, second, 5, theme::second(color), tested);
    const Point low = at(std::max(first.min, second.min), 0);
    const Point high = at(std::min(first.max, second.max), 0);
    if (projection_.overlaps())
      canvas_.list.line(low, high, {theme::faded(theme::overlap, 0.55 * opacity), 16 * canvas_.scale});
    if (separates) {
      const Point middle = (low + high) * 0.5;
      const double far =
          length(canvas_.camera.viewport.size()) + length(middle - canvas_.camera.viewport.centre());
      canvas_.list.line(middle - aside_ * far, middle + aside_ * far,
                        {theme::apart, 2 * canvas_.scale, 7 * canvas_.scale});

      canvas_.caption(
          fmt::format("{} separates: gap {}", axis_name(axis),
                      projection_.shared == 0 ? "0 px" : length_text(-projection_.shared, projection_)),
          middle + aside_ * (30 * canvas_.scale), {0.5, 0.5}, theme::apart);
    } else {
      canvas_.caption(axis_name(axis), tip + direction_ * (22 * canvas_.scale), {0.5, 0.5},
                      tested ? color : theme::muted);
    }
  }

 private:
  Point at(double value, double lane) const {
    return canvas_.camera.to_screen(direction_ * projection_.in_pixels(value) + aside_ * offset_) +
           aside_ * (lane * canvas_.scale);
  }

  void draw_shadow(const Silhouette& placed, Ends shadow, double lane, Color color, bool with_guides) const {
    canvas_.list.line(at(shadow.min, lane), at(shadow.max, lane), {color, 6 * canvas_.scale});
    if (!with_guides) return;
    const std::vector<Point> points = canvas_.corners_of(placed);
    const auto [lowest, highest] =
        std::ranges::minmax(points, {}, [this](Point point) { return dot(point, direction_); });
    const Stroke guide = canvas_.dashed(theme::faded(theme::slanted_axis, 0.5));
    canvas_.list.line(lowest, at(shadow.min, lane), guide);
    canvas_.list.line(highest, at(shadow.max, lane), guide);
  }

  Canvas& canvas_;
  const Silhouette& a_;
  const Silhouette& b_;
  Shadows projection_;
  Point direction_;
  Point aside_;
  double offset_ = 0;
};

/// Marks the gap between the shadows on X or on Y.
void draw_straight_gap(Canvas& canvas, const Silhouette& a, const Silhouette& b, const Shadows& projection) {
  const Axis axis = projection.axis.x != 0 ? Axis::x : Axis::y;
  const Axis side = across(axis);
  const Rect first = canvas.camera.to_screen(a.bounds);
  const Rect second = canvas.camera.to_screen(b.bounds);
  const double level =
      (std::max(first.min[side], second.min[side]) + std::min(first.max[side], second.max[side])) / 2;
  const Point from = on_axis(axis, std::min(first.max[axis], second.max[axis]), level);
  const Point to = on_axis(axis, std::max(first.min[axis], second.min[axis]), level);
  const Point bar = on_axis(axis, 0, 6 * canvas.scale);
  const double gap = -projection.shared;
  if (gap == 0) return canvas.list.line(from - bar * 2, from + bar * 2, canvas.bold(theme::touching));
  canvas.list.line(from, to, canvas.thin(theme::apart));
  for (const Point end : {from, to}) canvas.list.line(end - bar, end + bar, canvas.thin(theme::apart));
  if (length(to - from) > 70 * canvas.scale)
    canvas.caption("gap " + length_text(gap, projection), (from + to) * 0.5, {0.5, 0.5}, theme::apart);
}

/// Where a circle's own axis comes from: its centre, and the other's centre or nearest corner.
void draw_round_source(const Canvas& canvas, const Silhouette& circle, const Silhouette& other) {
  const Point centre = canvas.camera.to_screen(circle.bounds).centre();
  const Point to = other.round ? canvas.camera.to_screen(other.bounds).centre()
                               : std::ranges::min(canvas.corners_of(other), {},
                                                  [&](Point corner) { return length(corner - centre); });
  canvas.list.line(centre, to, canvas.bold(theme::slanted_axis));
  for (const Point end : {centre, to}) canvas.list.disc(end, 3 * canvas.scale, theme::slanted_axis);
}

void draw_push_out(Canvas& canvas, const PairView& view) {
  const Silhouette& a = view.a;
  const Point move = *view.push_out * canvas.camera.zoom;
  std::vector<Point> freed = canvas.corners_of(a);
  for (Point& corner : freed) corner = corner + move;
  canvas.list.outline(freed, canvas.dashed(theme::touching));
  const Rect box = canvas.camera.to_screen(a.bounds);
  canvas.list.arrow(box.centre(), box.centre() + move, canvas.bold(theme::touching));
  canvas.caption("push-out " + push_out_text(view),
                 {box.centre().x + move.x, box.min.y + std::min(move.y, 0.0) - 6 * canvas.scale}, {0.5, 1},
                 theme::touching);
}

}  // namespace

void draw_pair(Canvas& canvas, const PairView& view, bool with_push_out) {
  const Silhouette& a = view.a;
  const Silhouette& b = view.b;
  for (const Axis axis : both_axes) draw_guides(canvas, a, b, axis);

  if (view.push_out) {
    const std::vector<Point> shared = intersection(canvas.corners_of(a), canvas.corners_of(b));
    canvas.list.polygon(shared, theme::faded(theme::overlap, 0.5));
    canvas.list.outline(shared, canvas.bold(theme::overlap));
  }
  for (const Silhouette* placed : {&a, &b}) {
    canvas.outline(*placed, canvas.thin(theme::white));
    const Rect box = canvas.camera.to_screen(placed->bounds);
    if (std::max(box.size().x, box.size().y) < 200 * canvas.scale) canvas.reserve(box);
  }

  // Two round shapes have dozens of axes, so beyond the first few only the one that decides is drawn.
  constexpr std::size_t most_axes = 12;
  const std::vector<Shadows>& axes = view.axes;
  const std::size_t tested = view.tested;
  // A circle's axis swings as it moves, so it is left out while X or Y has a gap.
  const bool is_idle = tested <= 2 && !view.push_out && (a.round || b.round);
  for (std::size_t i = is_idle ? 0 : axes.size(); i-- > 2;) {
    const bool separates = !view.push_out && i + 1 == tested;
    const bool decides = separates || (view.push_out && i == view.push_axis);
    if (i < most_axes || decides) AxisLine(canvas, a, b, axes[i]).draw(i < tested, separates);
  }
  if (tested > 2 && (a.round || b.round))
    a.round ? draw_round_source(canvas, a, b) : draw_round_source(canvas, b, a);
  if (!view.push_out && tested <= 2) draw_straight_gap(canvas, a, b, axes[tested - 1]);
  if (view.push_out && with_push_out) draw_push_out(canvas, view);
}

}  // namespace shadowbox
