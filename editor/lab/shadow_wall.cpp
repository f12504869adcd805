#include "editor/lab/shadow_wall.hpp"

#include "editor/lab/lab_picture.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

/// How far a point can go this way before it leaves the room.
double run_within(const Rect& room, Point from, Point way) {
  double most = length(room.size());
  for (const Axis each : both_axes) {
    if (std::abs(way[each]) > 1e-9)
      most = std::min(most, ((way[each] > 0 ? room.max : room.min)[each] - from[each]) / way[each]);
  }
  return most;
}

/// On the screen, from the middle of the view. A slanted line comes nearer, to keep its shadows' ends in
/// view.
double distance_of_line(const Lab& lab, const Shadows& shadows, Point aside) {
  const Camera& camera = lab.camera;
  const double usual = lab.wall_distance(aside);
  double distance = usual;
  for (const double end : {shadows.a.min, shadows.a.max, shadows.b.min, shadows.b.max}) {
    const Point level = camera.to_screen(shadows.axis * end + aside * dot(camera.centre, aside));
    distance = std::min(distance, run_within(camera.viewport.grown(-36 * lab.scale), level, aside));
  }
  return std::max(distance, usual / 2);
}

}  // namespace

ShadowWall::ShadowWall(Canvas& canvas, const Lab& lab, Point axis, Point aside)
    : canvas_(canvas),
      pair_(lab.tested()),
      shadows_(shadows_on(pair_, axis)),
      aside_(aside),
      offset_(dot(lab.camera.centre, aside) + distance_of_line(lab, shadows_, aside) / lab.camera.zoom) {}

Point ShadowWall::at(double value, double beyond) const {
  return canvas_.camera.to_screen(shadows_.axis * value + aside_ * offset_) +
         aside_ * (beyond * canvas_.scale);
}

void ShadowWall::draw_line(std::string_view name) const {
  const Camera& camera = canvas_.camera;
  const Point axis = shadows_.axis;
  const Point middle = at(dot(camera.centre, axis), 0);
  // Each end goes as far as stays in view.
  const auto end = [&](Point way) {
    return middle + way * std::max(run_within(camera.viewport.grown(-18 * canvas_.scale), middle, way), 0.0);
  };
  const Color color = shadows_.is_slanted() || name == "n" ? theme::touching : theme::of_axis(axis);
  canvas_.list.arrow(end(axis * -1), end(axis), canvas_.bold(theme::faded(color, 0.8)));
  canvas_.list.text(name, end(axis) - axis * (6 * canvas_.scale) - aside_ * (14 * canvas_.scale), {0.5, 0.5},
                    16 * canvas_.scale, color, Face::bold);
}

void ShadowWall::draw_shadow(std::size_t shape, bool with_every_corner) const {
  const LabShape& own = pair_[shape];
  const Ends ends = shape == 0 ? shadows_.a : shadows_.b;
  const Color color = lab_colors[shape];
  const Point axis = shadows_.axis;
  const double scale = canvas_.scale;
  const double lane = shape == 0 ? -7 : 7;
  const std::vector<Point> points = own.is_circle() ? std::vector{own.centre - axis * own.radius, own.centre,
                                                                  own.centre + axis * own.radius}
                                                    : own.corners;
  for (const Point point : points) {
    const double value = dot(point, axis);
    const bool is_end = std::min(value - ends.min, ends.max - value) < 1e-6;
    if (!is_end && !with_every_corner) continue;
    canvas_.list.line(canvas_.camera.to_screen(point), at(value, lane),
                      canvas_.dashed(theme::faded(color, is_end ? 0.7 : 0.3)));
  }
  canvas_.list.line(at(ends.min, lane),
                    at(std::max(ends.max, ends.min + 2 * scale / canvas_.camera.zoom), lane),
                    {color, 8 * scale});
  for (std::size_t i = 0; with_every_corner && i < points.size(); ++i)
    canvas_.list.disc(at(dot(points[i], axis), lane), 2.5 * scale, theme::backdrop);
  // A's numbers are on the near side of the line and B's on the far one, each within its own shadow's ends.
  const Point out = aside_ * (shape == 0 ? -1 : 1);
  const bool is_short = (ends.max - ends.min) * canvas_.camera.zoom < 90 * scale;
  for (const auto& [value, inward] : {std::pair{ends.min, 1.0}, {ends.max, -1.0}}) {
    const Point lean = unit(out + axis * (is_short ? -inward : inward));
    canvas_.list.text(lab_number(value), at(value, 2 * lane) + lean * (2 * scale),
                      Point{0.5, 0.5} - lean * 0.72, 13 * scale, color);
  }
}

void ShadowWall::draw_verdict() const {
  const double scale = canvas_.scale;
  const double low = std::max(shadows_.a.min, shadows_.b.min);
  const double high = std::min(shadows_.a.max, shadows_.b.max);
  const double middle = (low + high) / 2;
  const double gap = gap_of(shadows_);
  const Color color = gap < 0 ? theme::overlap : (gap == 0 ? theme::touching : theme::apart);
  if (gap < 0) {
    canvas_.list.line(at(low, 0), at(high, 0), {theme::faded(color, 0.6), 26 * scale});
  } else {
    const double far = length(canvas_.camera.viewport.size()) / scale;
    canvas_.list.line(at(middle, -far), at(middle, 12), {color, 2 * scale, 7 * scale});
  }
  const std::string words =
      gap < 0 ? "overlap" : (gap == 0 ? "touching" : "gap of " + lab_number(gap) + " px");
  // It hangs by its nearest corner, so that on a slant it stays off the numbers.
  const Point lean{std::clamp(aside_.x * 3, -1.0, 1.0), std::clamp(aside_.y * 3, -1.0, 1.0)};
  canvas_.caption(words, at(middle, shadows_.is_slanted() ? 40 : 32), Point{0.5, 0.5} - lean * 0.5, color);
}

void ShadowWall::draw_all(std::string_view name) const {
  draw_line(name);
  for (std::size_t shape = 0; shape < pair_.size(); ++shape) draw_shadow(shape, false);
  draw_verdict();
}

}  // namespace shadowbox
