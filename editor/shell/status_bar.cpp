#include "editor/shell/layout.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shadowbox {
namespace {

std::string hint(Editor& editor) {
  if (!editor.playback.cursor().abilities().can_be_steered)
    return "Space run     . next phase     , back     Click, and Shift-click, choose the pair     Z zoom to "
           "it, and again to a tiny gap";
  if (editor.mode() == Mode::debug) {
    const bool jumps = editor.playback.cursor().abilities().keys.jump;
    return std::string("Arrows or WASD move     ") + (jumps ? "J jump     " : "") +
           "Space run     . next phase     , back     Wheel zoom     Right drag pan  "
           "   F1 shortcuts";
  }
  if (const Thing* held = editor.tools.held(); held != nullptr && !held->type.empty())
    return fmt::format("Click to place {}, or drag to size it.   Ctrl: no snapping", held->type);
  for (const ActionGroup& group : editor.actions.groups()) {
    for (const Action& each : group.actions) {
      if (each.modes == only(Mode::edit) && each.id != "live_check" && each.checked && each.checked())
        return fmt::format("{}.   Ctrl: {}", each.help, editor.paints_tiles() ? "eyedropper" : "no snapping");
    }
  }
  return "";
}

/// What the live check says. It is empty while that is off.
BriefAnswer live_verdict(const Editor& editor) {
  if (!editor.preferences.live_check || editor.mode() != Mode::edit) return {};
  if (const std::string& failure = editor.searches.live_failure(); !failure.empty())
    return {"Not checked: " + failure};
  const auto& checked = editor.searches.checked();
  if (!checked) return {"Checking…"};
  BriefAnswer line = line_verdict(checked->answer.findings, *checked->world);
  if (!checked->guessed.empty())
    line.text = fmt::format("With {}. {}", guessed_text(checked->guessed), line.text);
  if (checked->stale) line.is_good.reset();
  return line;
}

/// Returns the width that it takes.
double show_verdict(Widgets& ui, const BriefAnswer& verdict, double room) {
  if (verdict.text.empty()) return 0;
  const std::optional<bool> is_good = verdict.is_good;
  const std::string words =
      fmt::format("{}  {}", is_good ? (*is_good ? icon::check : icon::close) : "?", verdict.text);
  const std::string shown = ui.fitted(words, room, Type::small);
  ui.draw_text(shown, Widgets::cursor() + Point{0, Widgets::row_height() / 2}, {0, 0.5},
               is_good ? (*is_good ? theme::apart : theme::fault) : theme::touching, Type::small);
  const double width = ui.measure(shown, Type::small).x + ui.px(20);
  Widgets::space({width, Widgets::row_height()});
  ui.mark("live_verdict");
  if (shown != words) ui.tip(words);
  ImGui::SameLine(0, 0);
  return width;
}

}  // namespace

void status_bar(Editor& editor, Widgets& ui) {
  std::string figures;
  if (const auto& at = editor.view.pointer)
    figures = fmt::format("x {:.0f}  y {:.0f}      ", std::floor(at->x), std::floor(at->y));
  figures +=
      fmt::format("{}%      {}",
                  rounded_text(editor.view.camera().zoom < 0.1 ? editor.view.camera().zoom * 100
                                                               : std::round(editor.view.camera().zoom * 100)),
                  counted(editor.shown.snapshot().world->scene().bodies.size(), "body", "bodies"));
  const Point corner = Widgets::cursor() + Point{0, Widgets::row_height() / 2};
  const double width = Widgets::room();
  ui.draw_text(figures, corner + Point{width, 0}, {1, 0.5}, theme::muted, Type::small);

  const Prompts& prompts = editor.prompts;
  const bool warns = !prompts.notice.empty() && prompts.notice_is_warning;
  const std::string words = prompts.notice.empty()
                                ? hint(editor)
                                : fmt::format("{}  {}", warns ? icon::warning : icon::check, prompts.notice);
  const double whole = std::max(width - ui.measure(figures, Type::small).x - ui.px(24), 1.0);
  const double taken = show_verdict(ui, live_verdict(editor), whole * (warns ? 0.5 : 0.95));
  const double room = std::max(whole - taken, 1.0);
  const std::string shown = taken > 0 && room < ui.px(120) ? "" : ui.fitted(words, room, Type::small);
  ui.draw_text(shown, corner + Point{taken, 0}, {0, 0.5},
               warns ? theme::touching : (prompts.notice.empty() ? theme::muted : theme::text), Type::small);
  Widgets::space({room, Widgets::row_height()});
  if (shown != words) ui.tip(words);
}

}  // namespace shadowbox
