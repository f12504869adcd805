#include "core/geometry/projection.hpp"
#include "core/run/narration.hpp"
#include "editor/panels/debug/debug_panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

void verdict_plate(Widgets& ui, const PairVerdict& verdict, double width) {
  static constexpr std::array colors{theme::overlap, theme::touching, theme::apart};
  const Color color = colors[static_cast<std::size_t>(verdict.verdict)];
  ui.plate(verdict.text, color, width);
  ui.mark("verdict");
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
  Widgets::space({Widgets::room(), 2 * lane - ui.px(3)});
  const std::string help = fmt::format(
      "The two shadows on {}, in pixels along it.{}",
      slanted ? "the axis that points this way" : axis_name(axis),
      slanted ? " It is at right angles to a slanted edge, or runs from a circle's centre. A shadow's ends "
                "are the least and the greatest dot product of the shape's corners with it."
              : "");
  ui.tip(help);
  ImGui::Indent(static_cast<float>(ui.px(22)));
  ui.paragraph(projection_text(projection));
  ui.tip(help);
  ImGui::Unindent(static_cast<float>(ui.px(22)));
  ImGui::EndDisabled();
}

enum class LineState : std::uint8_t { passed, decides, unreached };

void code_line(Widgets& ui, std::string_view code, std::string_view values, LineState state, Color color) {
  ui.code_line(code, values, state == LineState::decides ? std::optional{color} : std::nullopt,
               state == LineState::unreached ? theme::faded(theme::muted, 0.55) : theme::text);
  if (state == LineState::decides) ui.mark(fmt::format("decides.{}", code));
  ui.tip(state == LineState::decides
             ? "This line ends the test. Its numbers are the ends of the two shadows, in pixels."
         : state == LineState::passed ? "The test went on past this line, since it found no gap here."
                                      : "The test had already returned, so it never came to this line.");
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
  // Slanted axes with no gap share one line, so that the one that decides stays in view.
  std::size_t passed = 0;
  const auto sum_up = [&] {
    if (passed > 0)
      code_line(ui, fmt::format("{}: no gap", counted(passed, "slanted axis", "slanted axes")), "",
                LineState::passed, {});
    passed = 0;
  };
  for (std::size_t i = 0; i < axes.size() && (i < 2 || !decided); ++i) {
    if (i >= 2 && axes[i].overlaps()) {
      ++passed;
      continue;
    }
    sum_up();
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
  sum_up();
  code_line(ui, "return yes;", decided ? "" : "no gap found",
            decided ? LineState::unreached : LineState::decides, theme::overlap);
  ImGui::PopStyleVar();
}

}  // namespace

void pair_panel(Widgets& ui, const OnShow& shown, const Actions& actions) {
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
  Button study = actions.look("study_pair");
  study.tip = study.text + ". " + study.tip;
  study.text.clear();
  verdict_plate(ui, judge(view), Widgets::room() - ui.width_of(study) - ui.px(6));
  ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  actions.button(ui, "study_pair", study);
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
  // Of many axes, the one that decides comes first and the rest go last.
  if (axes.size() == 2) show_axes();
  if (axes.size() > 2) {
    const auto gap = std::ranges::find_if(axes, [](const Shadows& each) { return each.shared < 0; });
    axis_rows(ui, gap != axes.end() ? *gap : axes[view.push_out ? view.push_axis : view.tested - 1], true);
    ui.mark("deciding");
  }
  if (ui.section("code", fmt::format("The test: a is {}, b is {}", first, second))) code_listing(ui, axes);
  if (axes.size() > 2 && ui.section("axes", fmt::format("All {} axes", axes.size()))) show_axes();
}

}  // namespace shadowbox
