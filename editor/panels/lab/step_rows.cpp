// The test as a loop, a step at a time.
#include <fmt/format.h>

#include "editor/lab/lab_picture.hpp"
#include "editor/panels/lab/lab_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

using StepLine = LabStep::Line;

void step_buttons(Widgets& ui, Lab& lab, const std::vector<LabStep>& steps) {
  const std::size_t last = steps.size() - 1;
  const std::size_t now = std::min(lab.step, last);
  const double width = std::floor((Widgets::room() - ui.px(18)) / 4);
  // An axis is left at its comparison, where all its values are on show.
  const auto is_stop = [&](std::size_t i) { return i == 0 || steps[i].line >= StepLine::compare; };
  const auto button = [&](const char* id, Button look, int way, bool by_axis, Key shortcut) {
    look.enabled = way < 0 ? now > 0 : now < last;
    look.width = width;
    // Once the learner is stepping, a tip would hide the values.
    if (now > 0) look.tip = {};
    look.icon_last = way > 0;
    if ((!ui.button(id, look) && !ui.pressed(shortcut)) || !look.enabled) return;
    lab.step = now;
    do lab.step = way < 0 ? lab.step - 1 : lab.step + 1;
    while (by_axis && !is_stop(lab.step));
  };
  button("axis_back", {.text = "Axis", .icon = icon::back_more, .tip = "Back a whole axis (Page Up)"}, -1,
         true, key::page_up);
  ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  button("step_back", {.text = "Step", .icon = icon::back, .tip = "Back a line (Left)"}, -1, false,
         key::left);
  ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  button("step", {.text = "Step", .icon = icon::forward, .tip = "Forward a line (Right)", .lit = now < last},
         1, false, key::right);
  ImGui::SameLine(0, static_cast<float>(ui.px(6)));
  button("axis", {.text = "Axis", .icon = icon::forward_more, .tip = "Forward a whole axis (Page Down)"}, 1,
         true, key::page_down);
}

std::string shadow_sentence(const LabShape& shape, char letter, Point n) {
  if (shape.is_circle())
    return fmt::format("{}'s centre drops to {}, and its shadow reaches its radius, {}, to each side.",
                       letter, lab_number(dot(shape.centre, n)), lab_number(shape.radius));
  constexpr std::size_t most = 8;
  std::vector<std::string> values;
  for (std::size_t i = 0; i < std::min(shape.corners.size(), most); ++i)
    values.push_back(lab_number(dot(shape.corners[i], n)));
  if (shape.corners.size() > most) values.emplace_back("…");
  return fmt::format(
      "The dot products of {}'s corners with n are {}. Its shadow runs from the least to the greatest.",
      letter, fmt::join(values, ", "));
}

std::string step_sentence(const LabPair& pair, const AxisTest& test, LabStep step) {
  const TestedAxis& axis = test.axes[step.axis];
  const bool is_edge = axis.source == TestedAxis::Source::edge;
  const double gap = gap_of(axis.shadows);
  switch (step.line) {
    case StepLine::edge:
      if (axis.source == TestedAxis::Source::along)
        return "Two parallel segments may lie on one line, so their own direction is an axis too.";
      return fmt::format("Axis {} of {}. ", step.axis + 1, test.axes.size()) +
             (is_edge
                  ? fmt::format("Take the {}: e is its end less its start. Of parallel edges, one is enough.",
                                source_name(pair, axis))
                  : fmt::format("A circle adds an axis of its own ({}): e is the line to its centre.",
                                source_name(pair, axis)));
    case StepLine::normal:
      return is_edge ? "Swapping x and y and negating one turns e by a right angle. Divided by its length, "
                       "that is the normal n. It may point either way, so values on it may be negative."
                     : "Divided by its length, that line is the axis n.";
    case StepLine::shadow_a: return shadow_sentence(pair[0], 'A', axis.shadows.axis);
    case StepLine::shadow_b: return shadow_sentence(pair[1], 'B', axis.shadows.axis);
    case StepLine::compare:
      if (gap < 0)
        return "Neither shadow ends before the other begins, so they overlap. That proves nothing yet: on to "
               "the next axis.";
      return gap == 0 ? "One shadow ends just where the other begins, which counts as a gap."
                      : fmt::format("One shadow ends before the other begins: a {}.", gap_words(gap));
    case StepLine::apart:
      return fmt::format(
          "One gap proves that the shapes are apart, so the test returns at once, after {} of its {} axes.",
          step.axis + 1, test.axes.size());
    case StepLine::collide:
      return fmt::format("None of the {} axes has a gap, so the shapes collide.", test.axes.size());
  }
  return "";
}

}  // namespace

void step_rows(Widgets& ui, Lab& lab) {
  const LabPair pair = lab.tested();
  const AxisTest test(pair);
  step_buttons(ui, lab, steps_of(test));
  const LabStep step = lab.step_on_show(test);
  const TestedAxis& axis = test.axes[step.axis];
  const Shadows& on = axis.shadows;
  const auto two = [](double first, double second) {
    return fmt::format("{}, {}", lab_number(first), lab_number(second));
  };
  const auto line = [&](StepLine which, const char* code, const std::string& values, Color lit,
                        const char* help) {
    const bool is_known = step.line >= which && step.line != StepLine::collide;
    ui.code_line(code, is_known ? values : "", step.line == which ? std::optional{lit} : std::nullopt);
    if (step.line == which) ui.mark("lit");
    ui.tip(help);
  };
  const bool is_edge = axis.source == TestedAxis::Source::edge;
  const Point e = axis.to - axis.from;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  line(StepLine::edge, is_edge ? "for e in edges(a, b) do" : "for e in more_axes(a, b) do", two(e.x, e.y),
       theme::touching, "Every edge of A, and then every edge of B.");
  line(StepLine::normal, is_edge ? "  n = unit(-e.y, e.x)" : "  n = unit(e.x, e.y)",
       fmt::format("{:.2f}, {:.2f}", on.axis.x, on.axis.y), theme::touching, "The axis, of length 1.");
  line(StepLine::shadow_a, "  a0, a1 = shadow(a, n)", two(on.a.min, on.a.max), lab_colors[0],
       "The ends of A's shadow, in pixels.");
  line(StepLine::shadow_b, "  b0, b1 = shadow(b, n)", two(on.b.min, on.b.max), lab_colors[1],
       "The ends of B's shadow, in pixels.");
  line(StepLine::compare, "  if a1 <= b0 or b1 <= a0 then", on.overlaps() ? "no" : "yes",
       color_of_gap(gap_of(on)), "Is there a gap?");
  line(StepLine::apart, "    return false", "", theme::apart, "The early exit: the shapes are apart.");
  ui.code_line("  end", "");
  ui.code_line("end", "");
  line(StepLine::collide, "return true", "", theme::overlap, "No axis had a gap: the shapes collide.");
  Widgets::space({0, ui.px(6)});
  const bool is_shadow = step.line == StepLine::shadow_a || step.line == StepLine::shadow_b;
  const std::vector<const char*> of_circle{"function shadow(shape, n)", "  d = shape.x * n.x + shape.y * n.y",
                                           "  r = shape.radius", "  return d - r, d + r", "end"};
  const std::vector<const char*> of_polygon{"function shadow(shape, n)",
                                            "  lo, hi = math.huge, -math.huge",
                                            "  for _, p in ipairs(shape) do",
                                            "    d = p.x * n.x + p.y * n.y",
                                            "    lo = math.min(lo, d)",
                                            "    hi = math.max(hi, d)",
                                            "  end",
                                            "  return lo, hi",
                                            "end"};
  for (const char* code : pair[step.line >= StepLine::shadow_b ? 1 : 0].is_circle() ? of_circle : of_polygon)
    ui.code_line(code, "", {}, is_shadow ? theme::text : theme::muted);
  ImGui::PopStyleVar();
  Widgets::space({});
  ui.paragraph(step_sentence(pair, test, step), theme::text, Type::body);
}

}  // namespace shadowbox
