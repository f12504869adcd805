#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

/// Returns whether it was clicked.
bool warning_line(Widgets& ui, const std::string& text, double width) {
  const bool clicked = ui.row("row", false, {width, Widgets::row_height()});
  const Rect area = Widgets::last_item();
  const std::string shown = ui.fitted(text, width - ui.px(32));
  if (shown != text) ui.tip(text);
  ui.draw_text(icon::warning, {area.min.x + ui.px(6), area.centre().y}, {0, 0.5}, theme::touching,
               Type::small);
  ui.draw_text(shown, {area.min.x + ui.px(28), area.centre().y}, {0, 0.5}, theme::text);
  return clicked;
}

}  // namespace

void problems_panel(Widgets& ui, const ProblemParts& parts) {
  const std::vector<Problem> problems = parts.problems.all();
  const std::vector<std::string>& warnings = parts.file.warnings;
  if (problems.empty() && warnings.empty()) {
    const bool winnable = parts.editing.start().world->has_goal();
    return ui.text(fmt::format("{}  No overlaps, nothing outside the field, no missing art.{}", icon::check,
                               winnable ? "" : " With no goal, the scene cannot be won."),
                   theme::muted);
  }
  for (std::size_t i = 0; i < problems.size(); ++i) {
    const Problem& problem = problems[i];
    const Widgets::Scope scope(ui, std::to_string(i));
    const Button fix{problem.fix_name};
    const Button locate{.text = "Locate…",
                        .tip = "Find this image. Any others that went with it are mended too"};
    const double room = Widgets::room() - (problem.fix_name.empty() ? 0 : ui.width_of(fix) + ui.px(6)) -
                        (problem.missing.empty() ? 0 : ui.width_of(locate) + ui.px(6));
    if (warning_line(ui, problem.text,
                     std::min(std::max(ui.measure(problem.text).x + ui.px(40), ui.px(440)), room))) {
      parts.selection = Selection(problem.culprits);
      if (!problem.culprits.empty()) parts.view.reveal(find_body(parts.editing.scene(), problem.culprits[0]));
    }
    if (!problem.missing.empty()) {
      ImGui::SameLine();
      if (ui.button("locate", locate)) parts.art.locate(problem.missing);
    }
    if (problem.fix_name.empty()) continue;
    ImGui::SameLine();
    if (ui.button("fix", fix)) {
      // A fix is to the start, which only Edit mode shows.
      if (!parts.editing.on_trial()) parts.debugger.set_mode(Mode::edit);
      parts.editing.change(problem.fix_name, problem.fix);
      parts.selection = touched_by(problem.fix);
    }
  }
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    const Widgets::Scope scope(ui, fmt::format("file{}", i));
    warning_line(ui, warnings[i], Widgets::room());
  }
}

}  // namespace shadowbox
