#include "editor/lab/lab_picture.hpp"

#include <fmt/core.h>

#include "editor/lab/lab_drag.hpp"
#include "editor/lab/shadow_wall.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

class LabPainter {
 public:
  LabPainter(const Lab& lab, DrawList& list)
      : lab_(lab), list_(list), canvas_(list, lab.camera, lab.scale), pair_(lab.tested()), test_(pair_) {}

  void paint() {
    list_.clip = lab_.camera.viewport;
    list_.rect(list_.clip, theme::backdrop);
    if (lab_.view == LabView::code) draw_squares();
    for (std::size_t i = 0; i < lab_.shapes.size(); ++i) draw_shape(i);
    switch (lab_.view) {
      case LabView::line: draw_line_view(); break;
      case LabView::xy:
        ShadowWall(canvas_, lab_, {1, 0}, {0, 1}).draw_all("X");
        ShadowWall(canvas_, lab_, {0, 1}, {-1, 0}).draw_all("Y");
        break;
      case LabView::lamp:
      case LabView::plot: draw_lamp_view(); break;
      case LabView::axes:
      case LabView::push_out: draw_chosen_axis(); break;
      case LabView::steps: draw_step(); break;
      case LabView::motion: draw_motion(); break;
      case LabView::code:
        // Where the learner's code missed a gap, this shows on which axis.
        if (lab_.own_answer && lab_.own_answer->second.overlaps == true && test_.first_gap) draw_missed_gap();
        break;
    }
    draw_handles();
    canvas_.finish();
  }

 private:
  double px(double length) const { return length * lab_.scale; }
  Point screen(Point point) const { return lab_.camera.to_screen(point); }

  std::vector<Point> outline_of(const LabShape& shape) const {
    if (shape.is_circle()) return round_outline(lab_.camera.to_screen(shape.bounds()));
    std::vector<Point> points = shape.corners;
    for (Point& point : points) point = screen(point);
    return points;
  }

  /// A line at each whole number, when they are far enough apart, since the pairs of the tests are on those.
  void draw_squares() const {
    const double step = round_step(px(14) / lab_.camera.zoom);
    const Rect seen = lab_.camera.visible();
    for (const Axis axis : both_axes) {
      for (int line = 0; line <= seen.size()[axis] / step; ++line) {
        const double at = (std::ceil(seen.min[axis] / step) + line) * step;
        list_.line(screen(on_axis(axis, at, seen.min[across(axis)])),
                   screen(on_axis(axis, at, seen.max[across(axis)])), {theme::faded(theme::white, 0.05)});
      }
    }
  }

  void draw_shape(std::size_t index) {
    const LabShape& shape = lab_.shapes[index];
    const Color color = lab_colors[index];
    const bool is_held = lab_.grip == LabGrip{LabGrip::Part::shape, index};
    const std::vector<LabShape> pieces = shape.pieces();
    for (const LabShape& piece : pieces) {
      const bool is_idle = lab_.is_split && pieces.size() > 1 && piece != pair_[index];
      list_.polygon(outline_of(piece), theme::faded(color, is_idle ? 0.07 : (is_held ? 0.3 : 0.2)));
      if (lab_.is_split) list_.outline(outline_of(piece), canvas_.dashed(color));
    }
    list_.outline(outline_of(shape), canvas_.bold(color));
    const Point middle = shape.is_concave() && !pieces.empty() ? pieces[0].centre : shape.centre;
    list_.text(index == 0 ? "A" : "B",
               screen(middle) - Point{0, shape.corners.size() == 2 || shape.is_circle() ? px(16) : 0},
               {0.5, 0.5}, px(20), color, Face::bold);
    if (shape.is_circle()) list_.disc(screen(shape.centre), px(3), color);
    if (index == 1 && lab_.view != LabView::line) draw_common_part(pieces);
  }

  void draw_common_part(const std::vector<LabShape>& of_b) const {
    for (const LabShape& a : lab_.shapes[0].pieces()) {
      for (const LabShape& b : of_b)
        list_.polygon(intersection(outline_of(a), outline_of(b)), theme::faded(theme::overlap, 0.55));
    }
  }

  void name_corners() const {
    constexpr std::size_t most = 12;
    for (std::size_t index = 0; index < pair_.size(); ++index) {
      const LabShape& shape = pair_[index];
      for (std::size_t i = 0; i < shape.corners.size() && shape.corners.size() <= most; ++i) {
        const Point corner = shape.corners[i];
        const std::string name = lab_.view == LabView::code
                                     ? fmt::format("({}, {})", lab_number(corner.x), lab_number(corner.y))
                                     : corner_name(index, i);
        const Point out = unit(corner - shape.centre);
        list_.text(name, screen(corner) + out * px(9), Point{0.5, 0.5} - out * 0.55, px(13),
                   lab_colors[index]);
      }
      if (shape.is_circle() && lab_.view == LabView::code)
        list_.text(fmt::format("({}, {}), radius {}", lab_number(shape.centre.x), lab_number(shape.centre.y),
                               lab_number(shape.radius)),
                   screen(shape.centre) + Point{0, px(7)}, {0.5, 0}, px(13), lab_colors[index]);
    }
  }

  void draw_handles() const {
    using Part = LabGrip::Part;
    if (lab_.view != LabView::line && lab_.view != LabView::xy) name_corners();
    for (const LabGrip& grip : handles_in(lab_)) {
      const Point at = place_of_grip(lab_, grip);
      const Color color = lab_.grip == grip ? theme::accent_bright : lab_colors[grip.shape];
      if (grip.part == Part::lamp) continue;
      if (grip.part == Part::knob) {
        list_.line(at, screen(knob_foot(lab_.shapes[grip.shape]).at), canvas_.thin(theme::faded(color, 0.5)));
        list_.disc(at, px(9), theme::control);
        list_.text("\uf01e", at, {0.5, 0.5}, px(12), color, Face::icons);
      } else {
        const double radius = px(grip.part == Part::move ? 9 : 4);
        list_.disc(at, radius + px(1.5), theme::backdrop);
        list_.disc(at, radius, grip.part == Part::move && lab_.grip != grip ? theme::touching : color);
      }
    }
  }

  void draw_line_view() {
    ShadowWall wall(canvas_, lab_, {1, 0}, {0, 1});
    wall.draw_all("");
    for (std::size_t index = 0; index < pair_.size(); ++index) {
      const Rect box = lab_.camera.to_screen(pair_[index].bounds());
      const char letter = index == 0 ? 'a' : 'b';
      list_.text(fmt::format("{}.min", letter), {box.min.x - px(6), box.centre().y}, {1, 0.5}, px(15),
                 lab_colors[index]);
      list_.text(fmt::format("{}.max", letter), {box.max.x + px(6), box.centre().y}, {0, 0.5}, px(15),
                 lab_colors[index]);
    }
  }

  void draw_lamp_view() {
    const Point axis = lab_.lamp_axis();
    const Point aside = perpendicular(axis);
    ShadowWall wall(canvas_, lab_, axis, aside);
    wall.draw_line("n");
    for (std::size_t shape = 0; shape < pair_.size(); ++shape) wall.draw_shadow(shape, true);
    wall.draw_verdict();
    const LabGrip lamp{LabGrip::Part::lamp};
    const Point at = place_of_grip(lab_, lamp);
    for (int ray = -2; ray <= 2; ++ray) {
      const Point from = at + axis * px(15 * ray) + aside * px(ray == 0 ? 17 : 12);
      list_.arrow(from, from + aside * px(20), canvas_.thin(theme::faded(theme::touching, 0.7)));
    }
    list_.disc(at, px(17), theme::faded(theme::touching, 0.25));
    list_.disc(at, px(11), theme::touching);
  }

  /// The side of the view that is further from the axis's own edge is left to the shapes.
  ShadowWall wall_for(const TestedAxis& axis) {
    const Point aside = perpendicular(axis.shadows.axis);
    return {canvas_, lab_, axis.shadows.axis,
            aside.y > 0 || (aside.y == 0 && aside.x < 0) ? aside : aside * -1};
  }

  void draw_source(const TestedAxis& axis, bool with_normal) const {
    const Point from = screen(axis.from);
    const Point to = screen(axis.to);
    if (axis.source != TestedAxis::Source::edge) return list_.arrow(from, to, canvas_.bold(theme::touching));
    list_.line(from, to, {theme::touching, px(4)});
    if (!with_normal) return;
    const Point middle = (from + to) * 0.5;
    const Point normal = axis.shadows.axis;
    const Point along = unit(to - from) * px(9);
    list_.arrow(middle, middle + normal * px(44), canvas_.bold(theme::touching));
    list_.line(middle + along, middle + along + normal * px(9), canvas_.thin(theme::touching));
    list_.line(middle + normal * px(9), middle + along + normal * px(9), canvas_.thin(theme::touching));
    list_.text("n", middle + normal * px(44) - along * 1.3, {0.5, 0.5}, px(15), theme::touching, Face::bold);
  }

  void draw_chosen_axis() {
    const TestedAxis& axis = test_.axes[lab_.axis_on_show(test_)];
    wall_for(axis).draw_all("n");
    draw_source(axis, lab_.view == LabView::axes);
    if (lab_.view != LabView::push_out || test_.first_gap) return;
    const Point way = axis.shadows.axis * way_out(axis.shadows);
    const LabShape& a = lab_.shapes[0];
    list_.outline(outline_of(a.moved(way)), {theme::touching, px(1.5), px(5)});
    list_.arrow(screen(a.centre), screen(a.centre + way), canvas_.bold(theme::touching));
    canvas_.caption(lab_number(length(way)) + " px out", screen(a.centre + way) + unit(way) * px(34),
                    {0.5, 0.5}, theme::touching);
  }

  void draw_missed_gap() {
    const TestedAxis& axis = test_.axes[test_.best];
    wall_for(axis).draw_all("n");
    draw_source(axis, true);
  }

  void draw_step() {
    using Line = LabStep::Line;
    const LabStep step = lab_.step_on_show(test_);
    if (step.line == Line::collide) return;
    const TestedAxis& axis = test_.axes[step.axis];
    ShadowWall wall = wall_for(axis);
    if (step.line >= Line::normal) wall.draw_line("n");
    if (step.line >= Line::shadow_a) wall.draw_shadow(0, step.line == Line::shadow_a);
    if (step.line >= Line::shadow_b) wall.draw_shadow(1, step.line == Line::shadow_b);
    if (step.line >= Line::compare) wall.draw_verdict();
    draw_source(axis, step.line >= Line::normal);
  }

  void draw_motion() {
    const LabShape& a = lab_.shapes[0];
    const MovingTest moving(pair_, lab_.move);
    list_.outline(outline_of(a.moved(lab_.move)), canvas_.dashed(lab_colors[0]));
    const Point end = screen(a.centre + lab_.move);
    list_.arrow(screen(a.centre) + unit(lab_.move) * px(14), end - unit(lab_.move) * px(10),
                canvas_.bold(theme::touching));
    if (lab_.time > 0) {
      const LabShape now = a.moved(lab_.move * lab_.time);
      const bool is_in = moving.times.min < lab_.time && lab_.time < moving.times.max;
      for (const LabShape& piece : now.pieces())
        list_.polygon(outline_of(piece), theme::faded(is_in ? theme::overlap : theme::accent_bright, 0.35));
    }
    if (!moving.hits() || moving.times.min < 0) return;
    const LabShape struck = a.moved(lab_.move * moving.times.min);
    list_.outline(outline_of(struck), canvas_.bold(theme::overlap));
    const Rect box = lab_.camera.to_screen(struck.bounds());
    canvas_.caption(fmt::format("impact at t = {:.2f}", moving.times.min),
                    {box.centre().x, box.max.y + px(22)}, {0.5, 0}, theme::overlap);
  }

  const Lab& lab_;
  DrawList& list_;
  Canvas canvas_;
  LabPair pair_;
  AxisTest test_;
};

}  // namespace

DrawList lab_picture(const Lab& lab) {
  DrawList list;
  LabPainter(lab, list).paint();
  return list;
}

}  // namespace shadowbox
