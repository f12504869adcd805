// The range of times that each axis gives, and what they share.
#include <fmt/core.h>

#include <algorithm>

#include "editor/lab/lab_picture.hpp"
#include "editor/panels/lab/lab_panels.hpp"

namespace shadowbox {
namespace {

std::string motion_verdict(const Lab& lab, const MovingTest& test) {
  if (!test.hits()) return "The ranges share no time in the move, so A never hits B.";
  if (test.times.min < 0) return "A starts inside B.";
  return fmt::format("A hits B at t = {:.2f}.{}", test.times.min,
                     passes_through(lab.shapes, lab.move)
                         ? " Both ends of the move are clear, so a test at the end would miss it."
                         : "");
}

std::string times_text(Ends times) {
  if (times.min >= times.max) return "never";
  if (std::isinf(times.min)) return "always";
  return fmt::format("from t = {:.2f} to {:.2f}", times.min, times.max);
}

}  // namespace

void motion_rows(Widgets& ui, Lab& lab) {
  const LabPair pair = lab.tested();
  const MovingTest test(pair, lab.move);
  ui.paragraph("When the shadows overlap, on each axis:");
  const double left = Widgets::cursor().x + ui.px(104);
  const double right = Widgets::cursor().x + Widgets::room() - ui.px(6);
  const auto place = [&](double time) { return left + (right - left) * std::clamp(time, 0.0, 1.0); };
  const double top = Widgets::cursor().y;
  const auto row = [&](const std::string& id, const std::string& name, Ends times, Color color,
                       const std::string& help) {
    ImGui::InvisibleButton(id.c_str(), to_imgui(Point{std::max(Widgets::room(), 1.0), ui.px(20)}));
    ui.mark(id);
    const Rect area = Widgets::last_item();
    if (ImGui::IsItemActive())
      lab.time = std::clamp((ImGui::GetIO().MousePos.x - left) / (right - left), 0.0, 1.0);
    ui.tip(help);
    ui.draw_text(ui.fitted(name, ui.px(100)), {area.min.x, area.centre().y}, {0, 0.5}, color);
    Widgets::fill({{left, area.min.y + ui.px(4)}, {right, area.max.y - ui.px(4)}}, theme::backdrop);
    if (times.min < times.max)
      Widgets::fill({{place(times.min), area.min.y + ui.px(4)}, {place(times.max), area.max.y - ui.px(4)}},
                    color);
  };
  for (std::size_t i = 0; i < test.axes.size(); ++i) {
    const TimedAxis& each = test.axes[i];
    // A circle's axis swings, so it has one as it comes and another as it leaves.
    const bool swings =
        each.axis.source == TestedAxis::Source::corner || each.axis.source == TestedAxis::Source::centres;
    const char* way =
        i > 0 && test.axes[i - 1].axis.source == each.axis.source ? "circle, leaving" : "circle, coming";
    row(fmt::format("times.{}", i), swings ? way : source_name(pair, each.axis), each.times,
        lab_colors[each.axis.owner],
        fmt::format("On this axis the shadows overlap {}. Each end is a distance between the shadows, "
                    "divided by the dot product of the move and n.",
                    times_text(each.times)));
  }
  row("all", "all at once", test.times, theme::overlap,
      fmt::format("The shapes overlap {}: from the latest beginning to the earliest end.",
                  times_text(test.times)));
  const double bottom = Widgets::cursor().y;
  if (test.hits() && test.times.min >= 0)
    Widgets::line({place(test.times.min), top}, {place(test.times.min), bottom}, theme::overlap);
  Widgets::line({place(lab.time), top}, {place(lab.time), bottom}, theme::accent_bright, ui.px(2));
  ui.draw_text("t = 0", {left, bottom}, {0, 0}, theme::muted, Type::small);
  ui.draw_text("t = 1", {right, bottom}, {1, 0}, theme::muted, Type::small);
  Widgets::space({0, ui.px(16)});
  ui.paragraph(fmt::format("Drag across the bars to see A at any time. Now t = {:.2f}.", lab.time));
  const MovingTest truth(first_pieces_to_meet(lab.shapes, lab.move), lab.move);
  if (truth.hits() != test.hits() ||
      (test.hits() && std::abs(std::max(truth.times.min, 0.0) - std::max(test.times.min, 0.0)) > 1e-9)) {
    ui.plate(fmt::format("The test is wrong here, since a shape is concave. In truth {}.",
                         truth.hits() ? fmt::format("A hits B at t = {:.2f}", std::max(truth.times.min, 0.0))
                                      : "A never hits B"),
             theme::fault);
    return ui.mark("misjudged");
  }
  ui.plate(motion_verdict(lab, test), test.hits() ? theme::overlap : theme::apart);
  if (pair != lab.shapes)
    ui.paragraph("Each piece is tested. These are the two that meet first, or else the closest.");
}

}  // namespace shadowbox
