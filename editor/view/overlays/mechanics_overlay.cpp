#include "editor/view/overlays/mechanics_overlay.hpp"

#include <fmt/core.h>

#include "core/run/narration.hpp"
#include "core/run/phase_story.hpp"
#include "core/scene/words.hpp"
#include "editor/view/theme.hpp"

namespace shadowbox {
namespace {

class MechanicPicture {
 public:
  MechanicPicture(Canvas& canvas, const Phase& phase, const Snapshot& snapshot)
      : canvas_(canvas),
        phase_(phase),
        snapshot_(snapshot),
        box_(canvas.camera.to_screen(snapshot.placed(phase.body).bounds())) {}

  void draw() {
    switch (phase_.kind) {
      case PhaseKind::carry: return beside_other(fmt::format("carried {} px", phase_.amount), theme::apart);
      case PhaseKind::shove: return beside_other(fmt::format("pushed {} px", phase_.amount), theme::touching);
      case PhaseKind::slip: return beside_other(fmt::format("slips {} px", phase_.amount), theme::touching);
      case PhaseKind::crush: return crush();
      case PhaseKind::touch:
      case PhaseKind::pit: return touch();
      case PhaseKind::take: return vanish(phase_.other, "gone");
      case PhaseKind::open: return open();
      case PhaseKind::ladder:
        return beside_other(phase_.other == no_body ? "off the ladder" : "climbing", theme::apart);
      case PhaseKind::buffer:
        return say(phase_.amount > 0 ? "jump buffered" : "the buffer runs out", theme::touching);
      case PhaseKind::no_jump: return no_jump();
      case PhaseKind::lock: return change({phase_.speed, 0}, {phase_.speed, 0}, "not steered");
      case PhaseKind::steer:
        return phase_.direction.x != 0 ? change({phase_.earlier, 0}, {phase_.speed, 0})
                                       : change({0, phase_.earlier}, {0, phase_.speed});
      case PhaseKind::cut:
      case PhaseKind::wall_slide:
        return change({0, phase_.earlier}, {0, phase_.speed}, lower_case(phase_title(phase_)));
      case PhaseKind::jump:
      case PhaseKind::spring:
      case PhaseKind::wall_jump:
      case PhaseKind::air_jump: return launch();
      case PhaseKind::friction: return change(phase_.before, phase_.after, lower_case(phase_title(phase_)));
      case PhaseKind::kick:
      case PhaseKind::bounce:
      case PhaseKind::hand_on: return impact();
      default: return;
    }
  }

 private:
  void say(std::string words, Color color) const {
    canvas_.caption(std::move(words), {box_.centre().x, box_.min.y - 10 * canvas_.scale}, {0.5, 1}, color);
  }

  void ring(BodyIndex body, Color color) const {
    if (body != no_body) canvas_.outline(snapshot_.placed(body), canvas_.bold(color));
  }

  void beside_other(std::string words, Color color) const {
    ring(phase_.other, color);
    say(std::move(words), color);
  }

  void crush() const {
    const Point way = to_point(phase_.direction);
    const double half = std::abs(dot(box_.size(), way)) / 2;
    for (const double side : {-1.0, 1.0})
      canvas_.list.arrow(box_.centre() + way * (side * (half + 36 * canvas_.scale)),
                         box_.centre() + way * (side * half), canvas_.bold(theme::fault));
    canvas_.fill(snapshot_.placed(phase_.body), theme::faded(theme::fault, 0.4));
    ring(phase_.against, theme::fault);
    beside_other("crushed", theme::fault);
  }

  void touch() const {
    const bool is_pickup =
        phase_.other != no_body && snapshot_.world->body(phase_.other).kind == Kind::pickup;
    const Color color = is_pickup ? theme::touching : theme::fault;

    const Rect field = canvas_.camera.to_screen(snapshot_.world->field());
    if (phase_.other == no_body)
      canvas_.list.line({field.min.x, field.max.y}, field.max, canvas_.bold(color));
    beside_other(is_pickup ? "touched" : (phase_.other == no_body ? "in the pit: lost" : "touched: lost"),
                 color);
  }

  void vanish(BodyIndex body, std::string words) const {
    canvas_.outline(snapshot_.placed(body), canvas_.dashed(theme::touching));
    const Rect box = canvas_.camera.to_screen(snapshot_.placed(body).bounds());
    canvas_.caption(std::move(words), {box.centre().x, box.min.y - 6 * canvas_.scale}, {0.5, 1},
                    theme::touching);
  }

  void open() const {
    canvas_.list.arrow(canvas_.centre_of(snapshot_.placed(phase_.other)), box_.centre(),
                       canvas_.dashed(theme::touching));
    vanish(phase_.body, "opens");
  }

  void no_jump() const {
    const Point feet{box_.centre().x, box_.max.y + 10 * canvas_.scale};
    for (const Point arm : {Point{5, 5}, Point{5, -5}})
      canvas_.list.line(feet - arm * canvas_.scale, feet + arm * canvas_.scale, canvas_.bold(theme::fault));
    say(phase_.cause == Flight::Cause::ledge
            ? fmt::format("no jump: {} in the air", counted(static_cast<std::size_t>(phase_.amount), "tick"))
            : "no jump",
        theme::fault);
  }

  /// Of a velocity's arrow, scaled so that the faster of two reaches well clear of the body.
  Point arrow_for(Velocity velocity, Velocity other) const {
    const auto as_point = [](Velocity each) { return Point{in_pixels(each.x), in_pixels(each.y)}; };
    const double fastest = std::max({length(as_point(velocity)), length(as_point(other)), 1e-4});
    return as_point(velocity) *
           ((std::min(length(box_.size()) / 2, 90 * canvas_.scale) + 56 * canvas_.scale) / fastest);
  }

  void label_arrow(std::string words, Point end, Point way, Color color) const {
    canvas_.caption(std::move(words), end + unit(way) * (6 * canvas_.scale),
                    Point{0.5, 0.5} - unit(way) * 0.5, color);
  }

  void change(Velocity before, Velocity after, const std::string& what = "speed") const {
    arrows(before, after, fmt::format("{}: {} → {}", what, speed_text(before), speed_text(after)));
  }

  void arrows(Velocity before, Velocity after, std::string words) const {
    const Point centre = box_.centre();
    const Point old = arrow_for(before, after);
    const Point aside = perpendicular(unit(old)) * (7 * canvas_.scale);
    ring(phase_.other, theme::apart);
    canvas_.list.arrow(centre + aside, centre + aside + old, canvas_.dashed(theme::white));
    canvas_.list.arrow(centre, centre + arrow_for(after, before), canvas_.bold(theme::apart));
    const Point way = after == Velocity{} ? old : arrow_for(after, before);
    label_arrow(std::move(words), centre + way, way, theme::apart);
  }

  void launch() const {
    const bool was_buffered = phase_.amount > 0 && phase_.kind != PhaseKind::air_jump;
    const std::string waited =
        was_buffered
            ? fmt::format(", pressed {} ago", counted(static_cast<std::size_t>(phase_.amount), "tick"))
            : "";
    arrows(phase_.before, phase_.after,
           fmt::format("{}{}: {} px/tick up", lower_case(phase_title(phase_)), waited,
                       fine_text(-phase_.speed)));
  }

  /// The velocity before comes in, the one after goes out, and the normal stands on the surface between.
  void impact() const {
    const Point centre = box_.centre();
    const Point normal = unit(to_point(phase_.normal)) * -1;
    const std::vector<Point> outline = canvas_.corners_of(snapshot_.placed(phase_.body));
    const Point nearest = std::ranges::min(outline, {}, [&](Point point) { return dot(point, normal); });
    const Point foot = centre + normal * dot(nearest - centre, normal);
    const Point along = perpendicular(normal) * (box_.size().x / 2 + 24 * canvas_.scale);
    canvas_.list.line(foot - along, foot + along, canvas_.dashed(theme::slanted_axis));
    const Point tip = foot + normal * (box_.size().x * 0.5 + 26 * canvas_.scale);
    const Point in = arrow_for(phase_.before, phase_.after);
    const Point out = arrow_for(phase_.after, phase_.before);
    canvas_.list.arrow(centre - in, centre, canvas_.dashed(theme::white));
    canvas_.list.arrow(centre, centre + out, canvas_.bold(theme::apart));
    canvas_.list.arrow(foot, tip, canvas_.bold(theme::slanted_axis));
    label_arrow("after: " + speed_text(phase_.after) + " px/tick", centre + out,
                out == Point{} ? normal : out, theme::apart);
    label_arrow("before: " + speed_text(phase_.before) + " px/tick",
                in == Point{} ? foot - along : centre - in, (in == Point{} ? along : in) * -1, theme::text);
    label_arrow(fmt::format("normal ({}, {})", rounded_text(normal.x), rounded_text(normal.y)), foot + along,
                along, theme::slanted_axis);
  }

  Canvas& canvas_;
  const Phase& phase_;
  const Snapshot& snapshot_;
  Rect box_;
};

}  // namespace

void draw_mechanic(Canvas& canvas, const Phase& phase, const Snapshot& snapshot) {
  MechanicPicture(canvas, phase, snapshot).draw();
}

}  // namespace shadowbox
