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

void draw_guides(const Canvas& canvas, const Placed& a, const Placed& b, Axis axis) {
  const Rect& view = canvas.camera.viewport;
  const Axis side = across(axis);
  const Rect first = canvas.camera.to_screen(a.bounds());
  const Rect second = canvas.camera.to_screen(b.bounds());
  if (shared_length(interval(a.bounds(), axis), interval(b.bounds(), axis)) > 0) {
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
  AxisLine(Canvas& canvas, const Placed& a, const Placed& b, const Projection& projection)
      : canvas_(canvas), a_(a), b_(b), projection_(projection), direction_(unit(to_point(projection.axis))) {
    const auto radius = [](const Placed& placed) { return length(to_point(placed.bounds().size())) / 2; };
    const Placed& smaller = radius(a) <= radius(b) ? a : b;
    const Point middle = to_rect(smaller.bounds()).centre();
    // It goes on the side with more room, clear of both shapes if that keeps it in view.
    const Point to_room = canvas.camera.centre - middle;
    aside_ = perpendicular(direction_) * (dot(to_room, perpendicular(direction_)) >= 0 ? 1 : -1);
    double clear = 0;
    for (const Placed* placed : {&a, &b}) {
      for (const Vec2 corner : corners(*placed))
        clear = std::max(clear, dot(to_point(corner) - middle, aside_));
    }
    const Point room = canvas.camera.visible().size();
    const double furthest = std::max(dot(to_room, aside_) + std::min(room.x, room.y) * 0.36, radius(smaller));
    offset_ = dot(middle, aside_) + std::min(clear, furthest) + 26 * canvas.scale / canvas.camera.zoom;
  }

  void draw(bool tested, bool separates) const {
    const double opacity = tested ? 1 : 0.35;
    const Color color = theme::faded(theme::slanted_axis, opacity);
    const Vec2 axis = projection_.axis;
    const Ends first = ends_of_a(projection_);
    const Ends second = ends_of_b(projection_);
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
      const double gap = to_pixels(-true_shared_length(projection_), axis);
      canvas_.caption(fmt::format("{} separates: gap {} px", axis_name(axis), rounded_text(gap)),
                      middle + aside_ * (30 * canvas_.scale), {0.5, 0.5}, theme::apart);
    } else {
      canvas_.caption(axis_name(axis), tip + direction_ * (22 * canvas_.scale), {0.5, 0.5},
                      tested ? color : theme::muted);
    }
  }

 private:
  Point at(double value, double lane) const {
    return canvas_.camera.to_screen(direction_ * to_pixels(value, projection_.axis) + aside_ * offset_) +
           aside_ * (lane * canvas_.scale);
  }

  void draw_shadow(const Placed& placed, Ends shadow, double lane, Color color, bool with_guides) const {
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
  const Placed& a_;
  const Placed& b_;
  Projection projection_;
  Point direction_;
  Point aside_;
  double offset_ = 0;
};

/// Marks the gap between the shadows on X or on Y.
void draw_straight_gap(Canvas& canvas, const Placed& a, const Placed& b, const Projection& projection) {
  const Axis axis = projection.axis.x != 0 ? Axis::x : Axis::y;
  const Axis side = across(axis);
  const Rect first = canvas.camera.to_screen(a.bounds());
  const Rect second = canvas.camera.to_screen(b.bounds());
  const double level =
      (std::max(first.min[side], second.min[side]) + std::min(first.max[side], second.max[side])) / 2;
  const Point from = on_axis(axis, std::min(first.max[axis], second.max[axis]), level);
  const Point to = on_axis(axis, std::max(first.min[axis], second.min[axis]), level);
  const Point bar = on_axis(axis, 0, 6 * canvas.scale);
  const std::int64_t gap = -shared_length(projection.a, projection.b);
  if (gap == 0) return canvas.list.line(from - bar * 2, from + bar * 2, canvas.bold(theme::touching));
  canvas.list.line(from, to, canvas.thin(theme::apart));
  for (const Point end : {from, to}) canvas.list.line(end - bar, end + bar, canvas.thin(theme::apart));
  if (length(to - from) > 70 * canvas.scale)
    canvas.caption(fmt::format("gap {} px", gap), (from + to) * 0.5, {0.5, 0.5}, theme::apart);
}

/// Where a circle's own axis comes from: its centre, and the other's centre or nearest corner.
void draw_round_source(const Canvas& canvas, const Placed& circle, const Placed& other) {
  const Point centre = canvas.centre_of(circle);
  const Point to = other.shape->is_circle()
                       ? canvas.centre_of(other)
                       : std::ranges::min(canvas.corners_of(other), {},
                                          [&](Point corner) { return length(corner - centre); });
  canvas.list.line(centre, to, canvas.bold(theme::slanted_axis));
  for (const Point end : {centre, to}) canvas.list.disc(end, 3 * canvas.scale, theme::slanted_axis);
}

void draw_push_out(Canvas& canvas, const Placed& a, const PushOut& push_out) {
  const Point move = Point{push_out.x(), push_out.y()} * canvas.camera.zoom;
  std::vector<Point> freed = canvas.corners_of(a);
  for (Point& corner : freed) corner = corner + move;
  canvas.list.outline(freed, canvas.dashed(theme::touching));
  const Rect box = canvas.camera.to_screen(a.bounds());
  canvas.list.arrow(box.centre(), box.centre() + move, canvas.bold(theme::touching));
  canvas.caption("push-out " + push_out_text(push_out),
                 {box.centre().x + move.x, box.min.y + std::min(move.y, 0.0) - 6 * canvas.scale}, {0.5, 1},
                 theme::touching);
}

}  // namespace

void draw_pair(Canvas& canvas, const Placed& a, const Placed& b, bool with_push_out) {
  for (const Axis axis : both_axes) draw_guides(canvas, a, b, axis);
  const Explanation explanation = explain(a, b);
  if (explanation.push_out) {
    const std::vector<Point> shared = intersection(canvas.corners_of(a), canvas.corners_of(b));
    canvas.list.polygon(shared, theme::faded(theme::overlap, 0.5));
    canvas.list.outline(shared, canvas.bold(theme::overlap));
  }
  for (const Placed* placed : {&a, &b}) {
    canvas.outline(*placed, canvas.thin(theme::white));
    const Rect box = canvas.camera.to_screen(placed->bounds());
    if (std::max(box.size().x, box.size().y) < 200 * canvas.scale) canvas.reserve(box);
  }

  // Two round shapes have dozens of axes, so beyond the first few only the one that decides is drawn.
  constexpr std::size_t most_axes = 12;
  const std::vector<Projection> axes = project_on_all_axes(a, b);
  const std::size_t tested = explanation.axes.size();
  // A circle's axis swings as it moves, so it is left out while X or Y has a gap.
  const bool is_idle = tested <= 2 && !explanation.push_out && (a.shape->is_circle() || b.shape->is_circle());
  for (std::size_t i = is_idle ? 0 : axes.size(); i-- > 2;) {
    const bool separates = !explanation.push_out && i + 1 == tested;
    const bool decides =
        separates || (explanation.push_out && cross(explanation.push_out->axis, axes[i].axis) == 0);
    if (i < most_axes || decides) AxisLine(canvas, a, b, axes[i]).draw(i < tested, separates);
  }
  if (tested > 2 && (a.shape->is_circle() || b.shape->is_circle()))
    a.shape->is_circle() ? draw_round_source(canvas, a, b) : draw_round_source(canvas, b, a);
  if (!explanation.push_out && tested <= 2) draw_straight_gap(canvas, a, b, explanation.axes.back());
  if (explanation.push_out && with_push_out) draw_push_out(canvas, a, *explanation.push_out);
}

}  // namespace shadowbox
