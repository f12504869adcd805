#include <fmt/core.h>

#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

std::string hint(Editor& bench) {
  if (bench.session.mode() == Mode::debug) {
    return "Arrows or WASD move     Space run     . next phase     , back     Wheel zoom     Right drag pan  "
           "   F1 shortcuts";
  }
  for (const ActionGroup& group : action_groups()) {
    for (const Action& each : group.actions) {
      if (each.modes == only(Mode::edit) && each.checked && each.checked(bench))
        return fmt::format("{}.   Ctrl: no snapping", each.help);
    }
  }
  return "";
}

}  // namespace

void status_bar(Editor& bench, Widgets& ui) {
  std::string figures;
  if (const auto& at = bench.panels.pointer)
    figures = fmt::format("x {:.0f}  y {:.0f}      ", std::floor(at->x), std::floor(at->y));
  figures += fmt::format(
      "{}%      {}",
      rounded_text(bench.camera.zoom < 0.1 ? bench.camera.zoom * 100 : std::round(bench.camera.zoom * 100)),
      counted(bench.session.scene().bodies.size(), "body", "bodies"));
  const Point corner = Widgets::cursor() + Point{0, Widgets::row_height() / 2};
  const double width = Widgets::room();
  ui.draw_text(figures, corner + Point{width, 0}, {1, 0.5}, theme::muted, Type::small);

  const Prompts& prompts = bench.session.prompts;
  const bool warns = !prompts.notice.empty() && prompts.notice_is_warning;
  const std::string words = prompts.notice.empty()
                                ? hint(bench)
                                : fmt::format("{}  {}", warns ? icon::warning : icon::check, prompts.notice);
  const double room = std::max(width - ui.measure(figures, Type::small).x - ui.px(24), 1.0);
  const std::string shown = ui.fitted(words, room, Type::small);
  ui.draw_text(shown, corner, {0, 0.5},
               warns ? theme::touching : (prompts.notice.empty() ? theme::muted : theme::text), Type::small);
  Widgets::space({room, Widgets::row_height()});
  if (shown != words) ui.tip(words);
}

}  // namespace shadowbox
