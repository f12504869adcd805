#include <fmt/format.h>

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/hunt/hunt_words.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/panels/check/search_controls.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

void hunt_controls(Widgets& ui, const HuntParts& parts) {
  Button check = parts.actions.look("check");
  check.text = "Check the game";
  parts.actions.button(ui, "check", check);
  ImGui::SameLine();
  if (parts.hunt.running()) {
    const Progress progress = parts.hunt.progress();
    const bool has_begun = progress.method != Method::exhaustive;
    if (progress_row(
            ui,
            has_begun ? progress_text(progress) : "Starting the game, and testing that it is deterministic",
            progress.spent))
      parts.hunt.cancel();
    return;
  }
  ui.text("for", theme::muted);
  ImGui::SameLine();
  const NumberField field{.min = 1, .max = max_hunt_seconds, .unit = "s", .full = 300, .width = ui.px(110)};
  if (const auto seconds = ui.number("seconds", parts.preferences.hunt_seconds, field))
    parts.preferences.hunt_seconds = *seconds;
}

/// The buttons before a line of the report. Returns whether the first was clicked.
bool example_buttons(Widgets& ui, const HuntParts& parts, const std::vector<Keys>& keys, bool plays) {
  const bool is_clicked = ui.button("show", {.text = plays ? "Play" : "Show",
                                             .icon = plays ? icon::play : icon::contact,
                                             .tip = "Put these keys in the timeline",
                                             .width = ui.px(84)});
  ImGui::SameLine();
  if (ui.button("copy", {.text = "Copy", .tip = "Copy the key script"})) {
    parts.host.write_clipboard(key_script(keys));
    parts.prompts.tell("Copied the key script");
  }
  ImGui::SameLine();
  return is_clicked;
}

void hunt_answers(Widgets& ui, const HuntParts& parts, const HuntReport& report) {
  const bool stale = parts.hunt.is_stale();
  const LinkPlan* start = &parts.hunt.start_plan();
  if (stale) ui.text(fmt::format("{}  Stale: the game has changed since", icon::warning), theme::touching);
  for (const HuntReport::Fault& fault : report.faults) {
    const Widgets::Scope scope(ui, std::string(name_of(fault.example.kind)));
    if (example_buttons(ui, parts, fault.example.keys, false))
      parts.link.show(fault.example.keys, fault.example.kind, start);
    answer_line(ui, capitalised(fault_text(fault)) + '.', false, stale);
  }
  const EventMask allowed = parts.link.run().request().recording.allowed;
  if (!report.faults.empty())
    ui.paragraph(
        fmt::format("If that is part of the game, type {} under Allow.", allow_list(report, allowed)));
  if (report.win && !report.win->keys.empty()) {
    const Widgets::Scope scope(ui, "win");
    if (example_buttons(ui, parts, report.win->keys, true)) {
      parts.view.fit();
      parts.link.show(report.win->keys, EventKind::win, start);
    }
  }
  if (report.win || !parts.hunt.running())
    answer_line(ui, win_verdict(report), report.win ? std::optional{true} : std::nullopt, stale);
  for (std::size_t i = 0; i < report.traps.size(); ++i) {
    const Widgets::Scope scope(ui, fmt::format("stuck{}", i));
    if (example_buttons(ui, parts, report.traps[i].keys, false))
      parts.link.show(report.traps[i].keys, max_ticks, start);
    answer_line(ui, stuck_text(report.traps[i]), std::nullopt, stale);
  }
  answer_line(ui, pickup_verdict(report), report.untaken.empty() ? std::optional{true} : std::nullopt, stale);
  if (report.faults.empty() && !parts.hunt.running())
    answer_line(ui, fault_verdict(report, allowed), std::nullopt, stale);
  ui.paragraph(extent_verdict(report));
}

}  // namespace

void hunt_panel(Widgets& ui, const HuntParts& parts) {
  hunt_controls(ui, parts);
  if (const std::string& failure = parts.hunt.failure(); !failure.empty()) {
    const Widgets::Scope scope(ui, "failure");
    const std::vector<Keys>& keys = parts.hunt.failing_keys();
    if (!keys.empty() && example_buttons(ui, parts, keys, false))
      parts.link.show(keys, keys.size() - 1, &parts.hunt.start_plan());
    answer_line(ui, fmt::format("The check stopped: {}.", failure), false, false);
  }
  if (const auto& report = parts.hunt.report()) return hunt_answers(ui, parts, *report);
  if (!parts.hunt.running() && parts.hunt.failure().empty())
    ui.paragraph(
        "Check plays your game by itself, to find a win and the places where collision breaks. It shades "
        "where it has been, and hatches possible soft-locks. It cannot prove that there is nothing more.");
}

}  // namespace shadowbox
