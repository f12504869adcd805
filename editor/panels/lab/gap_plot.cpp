// The gap between the shadows, against the angle of the axis.
#include <fmt/core.h>

#include <algorithm>

#include "core/geometry/heading.hpp"
#include "editor/lab/lab_picture.hpp"
#include "editor/panels/lab/lab_panels.hpp"

namespace shadowbox {

void gap_plot(Widgets& ui, Lab& lab) {
  const LabPair pair = lab.tested();
  const auto gap_at = [&](double degrees) { return gap_of(shadows_on(pair, rotated({1, 0}, degrees))); };
  // An axis and its opposite give the same gap, so half a turn shows them all.
  const auto in_half_turn = [](double degrees) { return degrees - 180 * std::floor(degrees / 180 + 1e-9); };
  ImGui::InvisibleButton(
      "plot", to_imgui(Point{std::max(Widgets::room(), 1.0), ui.px(lab.about.lesson ? 230 : 160)}));
  ui.mark("plot");
  const Rect whole = Widgets::last_item();
  const Rect area{whole.min + Point{ui.px(8), ui.px(22)}, whole.max - Point{ui.px(8), ui.px(20)}};
  if (ImGui::IsItemActive()) {
    const double share = std::clamp((ImGui::GetIO().MousePos.x - area.min.x) / area.size().x, 0.0, 0.999);
    lab.turn_lamp_to(180 * (share + std::floor(lab.lamp_degrees / 180)), !ImGui::GetIO().KeyCtrl);
  }
  ui.tip("Drag here to turn the axis. Above the line the shadows have a gap, and below it they overlap.");
  const int turn = (ui.pressed(key::right) ? 1 : 0) - (ui.pressed(key::left) ? 1 : 0);
  if (turn != 0) lab.turn_lamp_to(lab.lamp_degrees + 5 * turn, true);

  constexpr int samples = 360;
  std::vector<double> gaps;
  for (int i = 0; i <= samples; ++i) gaps.push_back(gap_at(180.0 * i / samples));
  const double low = std::min(std::ranges::min(gaps), -1e-9);
  // A thin gap beside a deep overlap would not show, so each side of zero has its own scale.
  const double high = std::max(std::ranges::max(gaps), -low / 6);
  const double zero = std::round(area.min.y + area.size().y * 0.36);
  const auto place = [&](double degrees, double gap) {
    return Point{area.min.x + area.size().x * degrees / 180,
                 gap > 0 ? zero - (zero - area.min.y) * gap / high : zero + (area.max.y - zero) * gap / low};
  };
  Widgets::fill(whole, theme::backdrop, ui.px(4));
  Widgets::fill({{whole.min.x, area.min.y - ui.px(4)}, {whole.max.x, zero}},
                theme::faded(theme::apart, 0.08));
  Widgets::line({whole.min.x, zero}, {whole.max.x, zero}, theme::muted);
  ui.draw_text("gap", {area.min.x + ui.px(5), area.min.y}, {0, 0}, theme::apart, Type::small);
  ui.draw_text("overlap", {area.min.x + ui.px(5), area.max.y}, {0, 1}, theme::overlap, Type::small);
  for (const int degrees : {0, 45, 90, 135, 180})
    ui.draw_text(fmt::format("{}°", degrees), {place(degrees, 0).x, whole.max.y - ui.px(2)},
                 {degrees / 180.0, 1}, theme::muted, Type::small);
  for (std::size_t i = 0; i < samples; ++i) {
    const double degrees = 180.0 * static_cast<double>(i) / samples;
    Widgets::line(place(degrees, gaps[i]), place(degrees + 180.0 / samples, gaps[i + 1]),
                  color_of_gap(gaps[i]), ui.px(2));
  }
  std::string on_normal;
  for (const TestedAxis& axis : AxisTest(pair).axes) {
    const double degrees = in_half_turn(heading_of(axis.shadows.axis));
    const Point mark = place(degrees, gap_of(axis.shadows));
    const Color color = lab_colors[axis.owner];
    Widgets::line({mark.x, area.min.y - ui.px(4)}, {mark.x, area.max.y}, theme::faded(color, 0.3));
    Widgets::fill(Rect{mark, mark}.grown(ui.px(4)), color, ui.px(4));
    ui.draw_text(axis.source != TestedAxis::Source::edge ? "O" : (axis.owner == 0 ? "A" : "B"),
                 {mark.x, whole.min.y + ui.px(2)}, {0.5, 0}, color, Type::small);
    if (std::abs(dot(perpendicular(axis.shadows.axis), lab.lamp_axis())) < 1e-6)
      on_normal = fmt::format(
          "This is the {} {}.",
          axis.source == TestedAxis::Source::edge ? "normal of" : "added axis:", source_name(pair, axis));
  }
  const double now = in_half_turn(lab.lamp_degrees);
  Widgets::line({place(now, 0).x, area.min.y - ui.px(4)}, {place(now, 0).x, area.max.y}, theme::touching,
                ui.px(2));
  ui.text(fmt::format("At {:.0f}°: {}", now, gap_words(gap_at(now))), color_of_gap(gap_at(now)),
          Type::strong);
  ui.text(on_normal.empty() ? "This axis is no edge's normal." : on_normal,
          on_normal.empty() ? theme::muted : theme::text);
}

}  // namespace shadowbox
