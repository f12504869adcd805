#include "editor/lab/lab_drag.hpp"

#include <algorithm>

#include "core/geometry/heading.hpp"

namespace shadowbox {
namespace {

using GripPart = LabGrip::Part;

bool has_lamp(const Lab& lab) { return lab.view == LabView::lamp || lab.view == LabView::plot; }

}  // namespace

KnobFoot knob_foot(const LabShape& shape) {
  // A little to the left, so that rounding does not choose between two edges that slope alike.
  const Point up = rotated({0, -1}, shape.degrees - 1);
  KnobFoot best{shape.centre, up * -1};
  for (std::size_t i = 0; i < shape.corners.size(); ++i) {
    const Point from = shape.corners[i];
    const Point to = shape.corners[(i + 1) % shape.corners.size()];
    const Point normal = unit(perpendicular(to - from));
    const Point out = dot(normal, from - shape.centre) < -1e-6 ? normal * -1 : normal;
    if (dot(out, up) > dot(best.out, up) + 1e-6) best = {(from + to) * 0.5, out};
  }
  return best;
}

Point place_of_grip(const Lab& lab, const LabGrip& grip) {
  const LabShape& shape = lab.shapes[grip.shape];
  const Camera& camera = lab.camera;
  if (grip.part == GripPart::corner) return camera.to_screen(shape.corners[grip.corner]);
  if (grip.part == GripPart::rim) return camera.to_screen(shape.centre - Point{shape.radius, 0});
  if (grip.part == GripPart::move) return camera.to_screen(shape.centre + lab.move);
  if (grip.part == GripPart::knob) {
    const KnobFoot foot = knob_foot(shape);
    return camera.to_screen(foot.at) + foot.out * (26 * lab.scale);
  }
  const Point aside = perpendicular(lab.lamp_axis());
  return camera.viewport.centre() - aside * (lab.wall_distance(aside) + 32 * lab.scale);
}

std::vector<LabGrip> handles_in(const Lab& lab) {
  std::vector<LabGrip> grips;
  if (lab.view == LabView::line) return grips;
  if (has_lamp(lab)) grips.push_back({GripPart::lamp});
  if (lab.view == LabView::motion) grips.push_back({GripPart::move});
  for (std::size_t shape = 0; shape < lab.shapes.size(); ++shape) {
    grips.push_back({lab.shapes[shape].is_circle() ? GripPart::rim : GripPart::knob, shape});
    for (std::size_t corner = 0; corner < lab.shapes[shape].corners.size(); ++corner)
      grips.push_back({GripPart::corner, shape, corner});
  }
  return grips;
}

std::optional<LabGrip> grip_at(const Lab& lab, Point pointer) {
  std::optional<LabGrip> nearest;
  double least = 0;
  for (const LabGrip& grip : handles_in(lab)) {
    const double reach = (grip.part == GripPart::lamp || grip.part == GripPart::move ? 20 : 10) * lab.scale;
    const double beyond = length(place_of_grip(lab, grip) - pointer) - reach;
    if (beyond < least) nearest = grip;
    least = std::min(least, beyond);
  }
  if (nearest) return nearest;
  // Of two, the smaller, which could not be reached otherwise.
  const Point at = lab.camera.to_field(pointer);
  const auto size_of = [&](std::size_t shape) { return length(lab.shapes[shape].bounds().size()); };
  for (std::size_t shape = 0; shape < lab.shapes.size(); ++shape) {
    const bool is_on_it = lab.shapes[shape].distance_to(at) * lab.camera.zoom < 8 * lab.scale;
    if (is_on_it && (!nearest || size_of(shape) < size_of(nearest->shape)))
      nearest = {GripPart::shape, shape};
  }
  return !nearest && has_lamp(lab) ? std::optional{LabGrip{GripPart::lamp}} : nearest;
}

/// Within a pixel or two of the screen, it is drawn into an exact touch.
LabShape LabDrag::carried(const Lab& lab, Point by, bool is_free) const {
  const bool is_on_a_line = lab.view == LabView::line;
  LabPair pair = shapes_;
  LabShape& shape = pair[grip_.shape];
  shape = shape.moved({by.x, is_on_a_line ? 0 : by.y});
  const AxisTest test(closest_pieces(pair));
  const Shadows shadows = is_on_a_line ? shadows_on(pair, {1, 0}) : test.axes[test.best].shadows;
  if (is_free || std::abs(gap_of(shadows)) * lab.camera.zoom > (is_on_a_line ? 4 : 1.5) * lab.scale)
    return shape;
  const Point onto = shadows.axis * (way_out(shadows) * (grip_.shape == 0 ? 1 : -1));
  // A level or upright touch is of whole pixels where that can be, so that rounding cannot spoil it.
  const Point whole = rounded(by + onto);
  const bool is_whole = !shadows.is_slanted() && std::abs(dot(whole - by - onto, shadows.axis)) < 1e-9;
  const Point total = by + (is_whole ? shadows.axis * dot(whole - by, shadows.axis) : onto);
  const Point exact{is_whole && shadows.axis.x != 0 ? whole.x : total.x,
                    is_whole && shadows.axis.y != 0 ? whole.y : total.y};
  return shapes_[grip_.shape].moved({exact.x, is_on_a_line ? 0 : exact.y});
}

void LabDrag::drag(Lab& lab, Point pointer, bool in_steps, bool is_free) const {
  const Point at = lab.camera.to_field(pointer);
  const Point by = in_steps ? rounded(at - start_) : at - start_;
  const LabShape& old = shapes_[grip_.shape];
  LabShape& shape = lab.shapes[grip_.shape];
  const auto stepped = [in_steps](double degrees) {
    return in_steps ? 15 * std::round(degrees / 15) : degrees;
  };
  switch (grip_.part) {
    case GripPart::shape: shape = by == Point{} ? old : carried(lab, by, is_free); break;
    case GripPart::rim: shape.radius = std::max(old.radius - by.x, 2 * lab.scale / lab.camera.zoom); break;
    case GripPart::move: lab.move = move_ + by; break;
    case GripPart::knob:
      shape = old.turned(
          stepped(old.degrees + heading_of(at - old.centre) - heading_of(start_ - old.centre)) - old.degrees);
      break;
    case GripPart::lamp:
      lab.turn_lamp_to(stepped(heading_of(pointer - lab.camera.viewport.centre()) + 90),
                       !is_free && !in_steps);
      break;
    case GripPart::corner: {
      LabShape pulled = old;
      pulled.corners[grip_.corner] = old.corners[grip_.corner] + by;
      // It stays as it last was while its outline would cross itself.
      if (!pulled.pieces().empty() && pulled.corners[0] != pulled.corners[1]) shape = std::move(pulled);
    }
  }
}

}  // namespace shadowbox
