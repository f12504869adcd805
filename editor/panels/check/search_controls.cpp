#include "editor/panels/check/search_controls.hpp"

#include "core/scene/settings.hpp"
#include "core/sources/script/load_script.hpp"
#include "editor/document/operations.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

namespace shadowbox {

bool progress_row(Widgets& ui, const std::string& words, double done) {
  const bool is_cancelled = ui.button(
      "cancel", {.text = "Cancel", .icon = icon::close, .tip = "Stop, and show what is known so far"});
  ImGui::SameLine();
  Widgets::space({std::max(Widgets::room(), 1.0), Widgets::row_height()});
  const Rect bar = Widgets::last_item();
  Widgets::fill(bar, theme::groove, ui.px(4));
  Widgets::fill({bar.min, {bar.min.x + bar.size().x * std::clamp(done, 0.0, 1.0), bar.max.y}}, theme::chosen,
                ui.px(4));
  // Some stages have no measure, so a mark runs along the bar for as long as the search does.
  const double lap = ImGui::GetTime() / 3 - std::floor(ImGui::GetTime() / 3);
  const double left = bar.min.x + bar.size().x * 0.9 * lap;
  Widgets::fill({{left, bar.max.y - ui.px(2)}, {left + bar.size().x * 0.1, bar.max.y}}, theme::apart,
                ui.px(1));
  ui.tip(words);
  // What has no room is left off by whole clauses, and not in the middle of a number.
  const double room = bar.size().x - ui.px(16);
  std::string_view shown = words;
  for (const std::string_view joint : {"  (", ", "}) {
    if (ui.measure(shown).x > room) shown = shown.substr(0, shown.rfind(joint));
  }
  ui.draw_text(ui.fitted(shown, room), {bar.min.x + ui.px(8), bar.centre().y}, {0, 0.5}, theme::text);
  return is_cancelled;
}

void answer_line(Widgets& ui, const std::string& text, std::optional<bool> is_good, bool stale) {
  if (text.empty()) return;
  // Its first line is level with any button before it.
  const bool follows_a_button =
      Widgets::cursor().y < Widgets::last_item().max.y && Widgets::cursor().x > Widgets::last_item().min.x;
  if (follows_a_button) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  const Color color =
      stale ? theme::muted : (is_good ? (*is_good ? theme::apart : theme::fault) : theme::touching);
  ui.paragraph(fmt::format("{}  {}", is_good ? (*is_good ? icon::check : icon::close) : "?", text), color,
               Type::body);
}

void guess_line(Widgets& ui, const std::vector<std::string>& guessed) {
  if (guessed.empty()) return;
  ui.paragraph(fmt::format("{}  {}", icon::warning, guess_verdict(guessed)), theme::touching, Type::body);
  ui.mark("guessed");
}

void stale_line(Widgets& ui) {
  ui.text(fmt::format("{}  Stale: the scene has changed since", icon::warning), theme::touching);
  ui.mark("stale");
}

void show_example(const Example& example, Debugger& debugger, FieldView& view) {
  if (example.kind == EventKind::win) {
    view.fit();
    return debugger.show(example.keys, std::nullopt);
  }
  debugger.show_fault(example.keys, example.kind);
  view.close_in();
}

void show_dead_end(const DeadEnd& dead_end, Debugger& debugger, FieldView& view, Prompts& prompts) {
  view.fit();
  debugger.show_until(dead_end.keys, dead_end.last_chance);
  prompts.tell(dead_end.shortest
                   ? "This is the last tick from which it can be won. Run, or step on, to get stuck"
                   : "Run, or step on, to get stuck");
}

void apply_as_one_step(const std::vector<std::string>& settings, Editing& editing, Prompts& prompts) {
  Scene changed = editing.scene();
  if (const auto applied = apply_settings(settings, changed, load_script); !applied)
    return prompts.tell("Not changed. " + applied.error().message, true);
  editing.change(fmt::format("Set {}", fmt::join(settings, ", ")), become(editing.scene(), changed));
}

}  // namespace shadowbox
