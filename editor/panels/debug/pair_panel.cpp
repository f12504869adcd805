#include "core/geometry/projection.hpp"
#include "core/run/narration.hpp"
#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

void verdict_plate(Widgets& ui, const PairVerdict& verdict) {
  static constexpr std::array colors{theme::overlap, theme::touching, theme::apart};
  const Color color = colors[static_cast<std::size_t>(verdict.verdict)];
  const double wrap = Widgets::room() - ui.px(20);
  Widgets::space({Widgets::room(), ui.measure(verdict.text, Type::strong, wrap).y + ui.px(14)});
  ui.mark("verdict");
  const Rect area = Widgets::last_item();
  Widgets::fill(area, theme::faded(color, 0.17), ui.px(5));
  ui.draw_text(verdict.text, {area.min.x + ui.px(10), area.centre().y}, {0, 0.5}, color, Type::strong, wrap);
}

/// Both shadows on one axis, to scale, with the comparison that they come to.
void axis_rows(Widgets& ui, const Shadows& projection, bool tested) {
  const Point axis = projection.axis;
  const Ends a = projection.a;
  const Ends b = projection.b;
  ImGui::BeginDisabled(!tested);
  const Color color = theme::of_axis(axis);
  const bool slanted = axis.x != 0 && axis.y != 0;
  const Point corner = Widgets::cursor();
  const double lane = ui.px(15);
  const auto text_of = [&](Ends shadow) {
    return fmt::format("[{}, {})", end_text(shadow.min, projection), end_text(shadow.max, projection));
  };
  const double left = corner.x + std::max(ui.px(22), ui.measure(axis_name(axis), Type::strong).x + ui.px(10));
  const double right = corner.x + Widgets::room();
  const double values =
      std::max({ui.px(72), ui.measure(text_of(a), Type::small).x, ui.measure(text_of(b), Type::small).x});
  const Ends all{std::min(a.min, b.min), std::max(a.max, b.max)};
  const auto place = [&](double value) {
    return left + std::max(right - values - ui.px(8) - left, 1.0) * (value - all.min) /
                      std::max(all.max - all.min, 1e-300);
  };
  ui.draw_text(axis_name(axis), corner + Point{0, lane}, {0, 0.5}, color, Type::strong);
  double middle = corner.y + lane / 2;
  for (const auto& [shadow, shade] : {std::pair{a, color}, std::pair{b, theme::second(color)}}) {
    Widgets::fill({{place(shadow.min), middle - ui.px(5)},
                   {std::max(place(shadow.max), place(shadow.min) + 2), middle + ui.px(5)}},
                  shade, ui.px(2));
    ui.draw_text(text_of(shadow), {right, middle}, {1, 0.5}, theme::text, Type::small);
    middle += lane;
  }
  if (projection.overlaps()) {
    Widgets::frame({{place(std::max(a.min, b.min)) - 1, corner.y},
                    {place(std::min(a.max, b.max)) + 1, corner.y + 2 * lane}},
                   theme::overlap, ui.px(2));
  }
  Widgets::space({0, 2 * lane - ui.px(3)});
  ImGui::Indent(static_cast<float>(ui.px(22)));
  ui.paragraph(projection_text(projection));
  if (slanted && !projection.fractional)
    ui.tip("On a slanted axis the ends are dot products with the axis, so they are pixels times its length.");
  ImGui::Unindent(static_cast<float>(ui.px(22)));
  ImGui::EndDisabled();
}

enum class LineState : std::uint8_t { passed, decides, unreached };

void code_line(Widgets& ui, std::string_view code, std::string_view values, LineState state, Color color) {
  const double height = ui.px(17);
  const Point corner = Widgets::cursor();
  const Rect area{corner, corner + Point{Widgets::room(), height}};
  Widgets::fill(area, theme::backdrop);
  if (state == LineState::decides) {
    Widgets::fill(area, theme::faded(color, 0.22));
    Widgets::fill({area.min, {area.min.x + ui.px(3), area.max.y}}, color);
  }
  const Color ink = state == LineState::unreached ? theme::faded(theme::muted, 0.55) : theme::text;
  const double room = area.size().x - ui.measure(values, Type::code).x - ui.px(16);
  ui.draw_text(ui.fitted(code, room, Type::code), {area.min.x + ui.px(7), area.centre().y}, {0, 0.5}, ink,
               Type::code);
  ui.draw_text(values, {area.max.x - ui.px(5), area.centre().y}, {1, 0.5},
               state == LineState::decides ? color : theme::muted, Type::code);
  Widgets::space(area.size());
  if (state == LineState::decides) ui.mark(fmt::format("decides.{}", code));
}

/// The test as a game would write it, run on the live values.
void code_listing(Widgets& ui, const std::vector<Shadows>& axes) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  bool decided = false;
  const auto early_out = [&](const Shadows& on, const std::string& code, double left, std::string_view sign,
                             double right, bool taken) {
    const LineState state = decided ? LineState::unreached : (taken ? LineState::decides : LineState::passed);
    const std::string values =
        decided ? "" : fmt::format("{}{}{}", end_text(left, on), sign, end_text(right, on));
    // Long fractions get a line of their own.
    const bool fits = !on.fractional || ui.measure(code + values, Type::code).x + ui.px(16) < Widgets::room();
    code_line(ui, code, fits ? values : "", state, theme::apart);
    if (!fits && !values.empty()) code_line(ui, "", values, state, theme::apart);
    decided = decided || taken;
  };
  for (std::size_t i = 0; i < axes.size() && (i < 2 || !decided); ++i) {
    const Point axis = axes[i].axis;
    const Ends a = axes[i].a;
    const Ends b = axes[i].b;
    const bool before = axes[i].a_is_before();
    const bool after = !before && !axes[i].overlaps();
    const std::string_view on = i == 0 ? ".x" : (i == 1 ? ".y" : "");
    if (i >= 2) code_line(ui, fmt::format("project both on {}", axis_name(axis)), "", LineState::passed, {});
    early_out(axes[i], fmt::format("if (a.max{0} <= b.min{0}) return no;", on), a.max, before ? "≤" : ">",
              b.min, before);
    early_out(axes[i], fmt::format("if (a.min{0} >= b.max{0}) return no;", on), a.min, after ? "≥" : "<",
              b.max, after);
  }
  code_line(ui, "return yes;", decided ? "" : "no gap found",
            decided ? LineState::unreached : LineState::decides, theme::overlap);
  ImGui::PopStyleVar();
}

}  // namespace

void pair_panel(Widgets& ui, const OnShow& shown) {
  const Widgets::Scope scope(ui, "pair");
  const auto pair = shown.pair();
  if (!pair) {
    ui.section("section", "Projections");
    return ui.paragraph("With two bodies on the field, this shows whether their shadows overlap, and why.",
                        theme::muted, Type::body);
  }
  const Snapshot& snapshot = shown.snapshot();
  const PairView view = snapshot.view(pair->first, pair->second);
  const std::string& first = snapshot.world->body(pair->first).name;
  const std::string& second = snapshot.world->body(pair->second).name;
  const std::vector<Shadows>& axes = view.axes;
  if (!ui.section("section", fmt::format("{} and {}", first, second))) return;
  verdict_plate(ui, judge(view));
  if (view.push_out) {
    ui.paragraph(fmt::format("Shortest way out for {}: {} px", first, push_out_text(view)), theme::touching);
  }
  if ((view.a.round || view.b.round) && view.tested > 2) {
    ui.paragraph(view.a.round && view.b.round
                     ? "Two circles add one axis, from centre to centre."
                     : "A circle adds one axis, from its centre to the other's nearest corner.");
  }
  const auto show_axes = [&] {
    for (std::size_t i = 0; i < axes.size(); ++i) axis_rows(ui, axes[i], i < 2 || i < view.tested);
  };
  // A polygon's many axes go last, or they would push the deciding line out of sight.
  if (axes.size() == 2) show_axes();
  if (ui.section("code", fmt::format("The test: a is {}, b is {}", first, second))) code_listing(ui, axes);
  if (axes.size() > 2 && ui.section("axes", fmt::format("All {} axes", axes.size()))) show_axes();
}

}  // namespace shadowbox
