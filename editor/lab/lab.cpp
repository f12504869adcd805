#include "editor/lab/lab.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/heading.hpp"
#include "core/run/pair_words.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

LabShape lab_shape_of_body(const Body& body) {
  const Corners outline =
      body.shape.unturned().is_polygon() ? corners_of(body.shape.unturned()) : Corners({Point{}});
  const Figure figure = figure_of(at_start(body), &outline);
  LabShape shape = lab_shape_of(Silhouette(figure));
  shape.centre = figure.middle();
  shape.degrees = figure.angle;
  return shape;
}

}  // namespace

std::vector<LabStep> steps_of(const AxisTest& test) {
  using Line = LabStep::Line;
  std::vector<LabStep> steps;
  const std::size_t last = test.first_gap.value_or(test.axes.size() - 1);
  for (std::size_t axis = 0; axis <= last; ++axis) {
    for (const Line line : {Line::edge, Line::normal, Line::shadow_a, Line::shadow_b, Line::compare})
      steps.push_back({line, axis});
  }
  steps.push_back({test.first_gap ? Line::apart : Line::collide, last});
  return steps;
}

Lab::Lab(LabPair pair, std::array<std::string, 2> their_names, Point a_move)
    : names(std::move(their_names)), move(a_move) {
  set_shapes(std::move(pair));
  if (move == Point{}) move = rotated(frame_.centre() - shapes[0].centre, -12) * 1.5;
}

Result<Lab> Lab::of_lesson(const Scene& scene) {
  constexpr std::size_t most_pieces = 64;
  std::vector<const Body*> bodies;
  for (const Body& body : scene.bodies) {
    if (is_shaped(body.kind) && bodies.size() <= most_pieces) bodies.push_back(&body);
  }
  if (bodies.size() < 2) return Error{"a lesson needs two bodies, to be its shapes A and B"};
  std::vector<LabShape> pieces;
  for (const Body* body : std::span(bodies).subspan(1)) pieces.push_back(lab_shape_of_body(*body));
  const std::optional<LabShape> second = pieces.size() == 1 ? pieces[0] : joined(pieces);
  if (!second)
    return Error{"a lesson has two shapes, so the bodies after the first must be the pieces of one polygon"};
  const Body& first = *bodies[0];
  Lab lab({lab_shape_of_body(first), *second}, {first.name, bodies[1]->name},
          first.path.empty() ? Point{} : to_point(first.path[0]));
  lab.about = scene.about;
  lab.view = scene.about.lesson.value_or(Lesson{}).shows;
  // In a lesson the shortest way out is for the learner to find.
  if (lab.about.lesson && lab.about.lesson->task == LessonTask::least_push) {
    const AxisTest test = lab.test();
    lab.chosen_axis = (test.best + 1) % test.axes.size();
  }
  lab.fit();
  return lab;
}

LabPair Lab::tested() const {
  if (!is_split) return shapes;
  return view == LabView::motion ? first_pieces_to_meet(shapes, move) : closest_pieces(shapes);
}

void Lab::turn_lamp_to(double degrees, bool snaps) {
  lamp_degrees = degrees - 360 * std::floor(degrees / 360);
  if (!snaps) return;
  double nearest = 2;
  for (const TestedAxis& each : test().axes) {
    const double off = std::remainder(heading_of(each.shadows.axis) - lamp_degrees, 180);
    if (std::abs(off) < std::abs(nearest)) nearest = off;
  }
  if (std::abs(nearest) < 2) turn_lamp_to(lamp_degrees + nearest, false);
}

std::size_t Lab::axis_on_show(const AxisTest& of_test) const {
  return chosen_axis && *chosen_axis < of_test.axes.size() ? *chosen_axis : of_test.best;
}

LabStep Lab::step_on_show(const AxisTest& of_test) const {
  const std::vector<LabStep> steps = steps_of(of_test);
  return steps[std::min(step, steps.size() - 1)];
}

void Lab::set_shapes(LabPair pair) {
  shapes = std::move(pair);
  chosen_axis.reset();
  step = 0;
  fit();
}

void Lab::fit() {
  std::array boxes{shapes[0].bounds(), shapes[1].bounds()};
  // Of a long wall, only the part near the other shape matters.
  const std::size_t small = length(boxes[0].size()) <= length(boxes[1].size()) ? 0 : 1;
  const Rect near = common_part(boxes[small].grown(1.5 * length(boxes[small].size())), boxes[1 - small]);
  if (length(boxes[1 - small].size()) > 8 * length(boxes[small].size()) && near.size().x >= 0 &&
      near.size().y >= 0)
    boxes[1 - small] = near;
  frame_ = united(boxes[0], boxes[1]);
  if (view == LabView::motion) frame_ = united(frame_, shapes[0].moved(move).bounds());
  if (view == LabView::motion)
    frame_ = united(frame_, shapes[0].moved((frame_.centre() - shapes[0].centre) * 2.3).bounds());
  is_fitted = true;
  set_area(camera.viewport, scale);
}

void Lab::set_area(const Rect& area, double ui_scale) {
  camera.viewport = area;
  camera.sees_fractions = true;
  scale = ui_scale;
  if (!is_fitted) return;
  // The shadows fall on a line that goes all the way round the shapes.
  const Point room{wall_distance({1, 0}) - 14 * scale, wall_distance({0, 1}) - 14 * scale};
  const bool is_wide = view == LabView::line || view == LabView::motion;
  const double across = is_wide ? area.size().x / 2 - 70 * scale : room.x;
  const bool is_upright = is_wide || view == LabView::xy || view == LabView::code;
  camera.centre = frame_.centre();
  camera.zoom = std::clamp(
      std::min(2 * across / std::max(frame_.size().x, 1e-6), 2 * room.y / std::max(frame_.size().y, 1e-6)) *
          (is_upright ? 0.92 : 0.78),
      Camera::min_zoom, 0x1p20);
}

double Lab::wall_distance(Point aside) const {
  const Point half = camera.viewport.size() * 0.5;
  const double down = std::max(half.y - 58 * scale, 30 * scale);
  const double across = std::clamp(half.x - 70 * scale, 30 * scale, 1.35 * down);
  return length(scaled(aside, {across, down}));
}

bool Lab::is_task_met(LessonTask task) const {
  const AxisTest now = test();
  const bool on_x = shadows_on(shapes, {1, 0}).overlaps();
  const bool on_y = shadows_on(shapes, {0, 1}).overlaps();
  const auto has_gap = [](const TestedAxis& axis) { return gap_of(axis.shadows) > 0; };
  const auto is_lamps = [this](const TestedAxis& axis) {
    return std::abs(dot(perpendicular(axis.shadows.axis), lamp_axis())) < 1e-6;
  };
  switch (task) {
    case LessonTask::none: return false;
    case LessonTask::overlap: return view == LabView::line ? on_x : true_gap() < 0;
    case LessonTask::touch:
      return (view == LabView::line ? gap_of(shadows_on(shapes, {1, 0})) : true_gap()) == 0;
    case LessonTask::one_axis: return on_x != on_y;
    case LessonTask::hidden_gap: return on_x && on_y && true_gap() > 0;
    case LessonTask::gap: return gap_of(shadows_on(tested(), lamp_axis())) > 0;
    case LessonTask::normal_gap:
      return std::ranges::any_of(now.axes,
                                 [&](const TestedAxis& axis) { return is_lamps(axis) && has_gap(axis); });
    case LessonTask::last_step: return step + 1 >= steps_of(now).size();
    case LessonTask::least_push:
      return !now.first_gap && chosen_axis && gap_of(now.axes[axis_on_show(now)].shadows) == now.gap();
    case LessonTask::corner_gap:
      return now.axes.back().source == TestedAxis::Source::corner && now.first_gap == now.axes.size() - 1 &&
             has_gap(now.axes.back());
    case LessonTask::split: return is_split && true_gap() >= 0 && !AxisTest(shapes).first_gap;
    case LessonTask::tunnel: return passes_through(shapes, move);
    case LessonTask::code:
      return !exam.empty() && std::ranges::none_of(exam, [](const GroupResult& group) {
        return group.first_wrong.has_value();
      });
  }
  return false;
}

void Lab::check_task() { is_done = is_done || (about.lesson && is_task_met(about.lesson->task)); }

std::string corner_name(std::size_t shape, std::size_t corner) {
  return fmt::format("{}{}", shape == 0 ? 'A' : 'B', corner + 1);
}

std::string source_name(const LabPair& pair, const TestedAxis& axis) {
  if (axis.source == TestedAxis::Source::centres) return "centre to centre";
  if (axis.source == TestedAxis::Source::along) return "along the line";
  const std::string corner = corner_name(axis.owner, axis.corner);
  if (axis.source == TestedAxis::Source::corner) return "corner " + corner;
  return fmt::format("edge {}–{}", corner,
                     corner_name(axis.owner, (axis.corner + 1) % pair[axis.owner].corners.size()));
}

std::string lab_number(double value) {
  if (std::abs(value) < 0.05) return std::abs(value) < 1e-300 ? "0" : real_text(value, 2);
  const std::string text = fmt::format("{:.1f}", value);
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

}  // namespace shadowbox
