#include "editor/view/overlays/rulers.hpp"

#include "core/io/unicode.hpp"
#include "core/run/pair_words.hpp"
#include "editor/view/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace shadowbox {
namespace {

/// Distances across a ruler from its outer edge, before scaling.
struct Lanes {
  std::array<double, 2> pair;
  double others;
  double thickness;
};

constexpr Lanes lanes_of(Axis axis) {
  return axis == Axis::x ? Lanes{{11, 27}, 39, 62} : Lanes{{15, 41}, 56, 92};
}

std::string shortened(std::string_view name) {
  constexpr std::size_t most = 14;
  const std::u32string letters = letters_of(name);
  std::string shown;
  for (const char32_t letter : letters.substr(0, most)) append_letter(shown, letter);
  return shown + (letters.size() > most ? "…" : "");
}

/// The Y ruler is narrow.
std::string short_text(double value) { return real_text(value, value == std::floor(value) ? 15 : 4); }

class Ruler {
 public:
  Ruler(const Canvas& canvas, const Rect& area, Axis axis)
      : canvas_(canvas),
        axis_(axis),
        lanes_(lanes_of(axis)),
        outer_(area.min[across(axis)]),
        inner_(canvas.camera.viewport.min[across(axis)]),
        start_(canvas.camera.viewport.min[axis]),
        end_(canvas.camera.viewport.max[axis]) {
    // Labels may run back into the corner, as far as the axis's letter.
    canvas.list.clip =
        between(at(area.min[axis] + (axis == Axis::x ? 24 : 42) * canvas.scale, outer_), at(end_, inner_));
  }

  void draw_scale() const {
    const Rect visible = canvas_.camera.visible();
    const int decimals =
        std::max(static_cast<int>(std::ceil(std::log10(canvas_.camera.zoom / Camera::max_zoom))), 0);
    const double widest =
        text_width(fmt::format("{:.{}f}", std::max(-visible.min[axis_], visible.max[axis_]), decimals));
    const double step = round_step(
        (axis_ == Axis::x ? widest + 32 * canvas_.scale : 44 * canvas_.scale) / canvas_.camera.zoom,
        decimals > 0 ? 1e-9 : 1);
    for (int mark = 0; mark <= visible.size()[axis_] / step; ++mark) {
      const double value = (std::ceil(visible.min[axis_] / step) + mark) * step;
      if (value >= visible.max[axis_]) break;
      const double where = screen(value);
      canvas_.list.line(at(where, inner_ - 5 * canvas_.scale), at(where, inner_),
                        canvas_.thin(theme::faded(theme::muted, 0.7)));
      const std::string label = std::abs(value) >= 10'000 && std::fmod(value, 1000) == 0
                                    ? fmt::format("{:.0f}k", value / 1000)
                                    : real_text(value, 13);
      canvas_.list.text(label, at(where, inner_ - 7 * canvas_.scale), at(0.5, 1), 10.5 * canvas_.scale,
                        theme::muted);
    }
  }

  /// Every body in view shares one thin lane, which darkens where shadows pile up.
  /// Of very many it takes an even sample.
  void draw_others(const Snapshot& snapshot, std::span<const BodyIndex> in_view) const {
    constexpr std::size_t most = 300;
    for (std::size_t i = 0; i < in_view.size(); i += in_view.size() / most + 1) {
      const Body& body = snapshot.world->body(in_view[i]);
      const Rect box = snapshot.bounds(in_view[i]);
      if (body.kind == Kind::label || body.hidden || !canvas_.camera.visible().meets(box)) continue;
      canvas_.list.rect(bar(ends(box), lanes_.others, 1.5), theme::faded(theme::of_axis(axis_), 0.3));
    }
  }

  void draw_pair(const Snapshot& snapshot, BodyPair pair) const {
    const Ends a = ends(snapshot.bounds(pair.first));
    const Ends b = ends(snapshot.bounds(pair.second));
    draw_shadow(a, snapshot.world->body(pair.first).name, 0);
    draw_shadow(b, snapshot.world->body(pair.second).name, 1);
    const Ends both{std::max(a.min, b.min), std::min(a.max, b.max)};
    const double shared = both.max - both.min;
    if (shared < 0) return;
    const Rect mark =
        bar(both, (lanes_.pair[0] + lanes_.pair[1]) / 2, (lanes_.pair[1] - lanes_.pair[0]) / 2 + 9);
    if (shared == 0) return canvas_.list.rect(mark, theme::touching);
    canvas_.list.rect(mark, theme::faded(theme::overlap, 0.3));
    canvas_.list.outline(mark, canvas_.thin(theme::overlap));
  }

 private:
  Ends ends(const Rect& box) const { return {box.min[axis_], box.max[axis_]}; }
  Point at(double main, double side) const { return on_axis(axis_, main, side); }
  double screen(double value) const { return canvas_.camera.to_screen(at(value, 0))[axis_]; }
  double text_width(std::string_view text) const { return lay_out(text, canvas_.small_text()).size.x; }

  /// Cut to the field's stretch of the ruler.
  Rect bar(Ends shadow, double lane, double half_width) const {
    const auto place = [this](double value) {
      return std::clamp(screen(value), start_, std::max(start_, end_ - 1));
    };
    return between(at(place(shadow.min), outer_ + (lane - half_width) * canvas_.scale),
                   at(place(shadow.max), outer_ + (lane + half_width) * canvas_.scale));
  }

  void draw_shadow(Ends shadow, const std::string& name, std::size_t lane) const {
    const Color color = theme::of_axis(axis_);
    const Rect shape = bar(shadow, lanes_.pair[lane], 6);
    canvas_.list.rect(shape, lane == 0 ? color : theme::second(color));
    const std::string low = axis_ == Axis::x
                                ? fmt::format("{} {}", shortened(name), real_text(shadow.min, 10))
                                : short_text(shadow.min);
    const std::string high = axis_ == Axis::x ? real_text(shadow.max, 10) : short_text(shadow.max);
    const double gap = 5 * canvas_.scale;
    const double room = gap + (axis_ == Axis::x ? text_width(high) : canvas_.small_text() * line_spacing);
    const double side = shape.centre()[across(axis_)];
    canvas_.list.text(low, at(std::min(shape.min[axis_], end_ - room - gap) - gap, side), at(1, 0.5),
                      canvas_.small_text(), color);
    // With no room after the bar, its end value goes on a plate over it.
    const Point end = at(std::min(shape.max[axis_] + gap, end_ - room + gap / 2), side);
    if (end[axis_] < shape.max[axis_]) {
      canvas_.list.rect(
          between(at(end[axis_] - gap / 2, shape.min[across(axis_)]), at(end_, shape.max[across(axis_)])),
          theme::backdrop);
    }
    canvas_.list.text(high, end, at(0, 0.5), canvas_.small_text(), color);
  }

  const Canvas& canvas_;
  Axis axis_;
  Lanes lanes_;
  double outer_;
  double inner_;
  double start_;
  double end_;
};

}  // namespace

Rect inside_rulers(const Rect& area, double scale) {
  const Point corner =
      rounded(area.min + Point{lanes_of(Axis::y).thickness, lanes_of(Axis::x).thickness} * scale);
  return {corner, {std::max(area.max.x, corner.x + 1), std::max(area.max.y, corner.y + 1)}};
}

void draw_rulers(const Canvas& canvas, const Rect& area, const Snapshot& snapshot,
                 std::span<const BodyIndex> in_view, std::optional<BodyPair> pair) {
  for (const Axis axis : both_axes) {
    const Ruler ruler(canvas, area, axis);
    ruler.draw_scale();
    ruler.draw_others(snapshot, in_view);
    if (pair) ruler.draw_pair(snapshot, *pair);
  }
  canvas.list.clip = area;
  const Rect& view = canvas.camera.viewport;
  canvas.list.line(view.min, {view.max.x, view.min.y}, canvas.thin(theme::faded(theme::x_axis, 0.35)));
  canvas.list.line(view.min, {view.min.x, view.max.y}, canvas.thin(theme::faded(theme::y_axis, 0.35)));
  canvas.list.text("X", area.min + Point{12, 13} * canvas.scale, {0.5, 0.5}, 14 * canvas.scale, theme::x_axis,
                   Face::bold);
  canvas.list.text("Y", area.min + Point{12, 33} * canvas.scale, {0.5, 0.5}, 14 * canvas.scale, theme::y_axis,
                   Face::bold);
}

}  // namespace shadowbox
