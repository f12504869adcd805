#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/panels/check/search_controls.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

void controls(Widgets& ui, const CheckParts& parts) {
  const BackgroundSearch& searches = parts.searches;
  for (const std::string id : {"check", "solve", "sweep"}) {
    if (id == "sweep" && searches.running()) continue;  // The progress needs its room.
    parts.actions.button(ui, id, parts.actions.look(id));
    ImGui::SameLine();
  }
  if (searches.running()) {
    const Progress progress = searches.progress();
    return progress_row(ui, parts.searches,
                        searches.sweeping() ? "A sweep is running"
                                            : fmt::format("{}  ({:.0f}% of budget)", progress_text(progress),
                                                          progress.spent * 100),
                        progress.spent);
  }
  ImGui::SameLine(0, static_cast<float>(ui.px(20)));
  ui.label("Budget", "The memory that a search may use. Less gives up sooner.");
  const NumberField field{
      .min = 1, .max = max_search_megabytes, .unit = "MB", .grain = 10, .full = 4000, .width = ui.px(130)};
  if (const auto chosen = ui.number("budget", parts.preferences.search_megabytes, field))
    parts.preferences.search_megabytes = *chosen;
}

void example_row(Widgets& ui, const CheckParts& parts, const Example& example) {
  const Widgets::Scope scope(ui, std::string(name_of(example.kind)));
  const bool wins = example.kind == EventKind::win;
  const Button show{.text = wins ? "Play" : "Show",
                    .icon = wins ? icon::play : icon::contact,
                    .tip = wins ? "Play these keys in the timeline"
                                : "Put these keys in the timeline, stopped at the faulty phase",
                    .enabled = !example.keys.empty() && parts.actions.look("check").enabled,
                    .width = ui.px(84)};
  if (ui.button("show", show)) show_example(example, parts.debugger, parts.view);
  ImGui::SameLine();
  const std::string script = key_script(example.keys);
  if (ui.button("copy", {.text = "Copy", .tip = "Copy the key script"})) {
    parts.host.write_clipboard(script);
    parts.prompts.tell("Copied the key script");
  }
  ImGui::SameLine();
  ui.text(fmt::format("{}:  {}", capitalised(example_text(example)), script));
}

void reach_row(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked) {
  std::optional<std::size_t>& shown = parts.searches.reach_shown;
  const Widgets::Scope scope(ui, "reach");
  ui.text("Where it can get to:", theme::muted);
  for (std::size_t i = 0; i < checked.answer.reach.size(); ++i) {
    const Button look{.text = ui.fitted(checked.world->body(checked.answer.reach[i].body).name, ui.px(140)),
                      .tip = "Show this body's reach on the field",
                      .lit = shown == i};
    ImGui::SameLine();
    if (Widgets::room() < ui.width_of(look)) ImGui::NewLine();
    if (ui.button(std::to_string(i).c_str(), look)) shown = shown == i ? std::nullopt : std::optional{i};
  }
  if (!shown) return;
  ui.paragraph(checked.answer.findings.complete()
                   ? "Lit: it gets there. Dark: it never does. Hatched: once there, it never moves again."
                   : "Lit: it gets there. Dark: not seen there, but the search is incomplete.");
}

Color verdict_color(const Findings& findings, bool is_good, bool is_bad, bool stale) {
  if (stale) return theme::muted;
  return is_bad ? theme::fault : (is_good && findings.complete() ? theme::apart : theme::touching);
}

void win_rows(Widgets& ui, const CheckParts& parts, const Findings& findings, const World& world,
              bool stale) {
  ui.paragraph(win_verdict(findings, world),
               verdict_color(findings, true, findings.complete() && !findings.win, stale), Type::body);
  if (findings.win) example_row(ui, parts, *findings.win);
}

void check_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked, bool with_win) {
  const Widgets::Scope scope(ui, "faults");
  const Findings& findings = checked.answer.findings;
  if (checked.stale) stale_line(ui);
  ui.paragraph(fault_verdict(findings),
               verdict_color(findings, true, !findings.faults.empty(), checked.stale), Type::body);
  ui.mark("verdict");
  for (const Example& example : findings.faults) example_row(ui, parts, example);
  if (with_win && !checked.world->goals().empty() && (findings.win || findings.complete()))
    win_rows(ui, parts, findings, *checked.world, checked.stale);
  reach_row(ui, parts, checked);
}

}  // namespace

void check_panel(Widgets& ui, const CheckParts& parts) {
  controls(ui, parts);
  const BackgroundSearch& searches = parts.searches;
  const auto& solved = searches.solved();
  const auto& checked = searches.checked();
  const auto show_solved = [&] {
    if (!solved) return;
    const Widgets::Scope scope(ui, "solved");
    if (solved->stale) stale_line(ui);
    win_rows(ui, parts, solved->answer, *solved->world, solved->stale);
  };
  // A fresh answer comes before a stale one, and otherwise the later before the earlier.
  const bool solved_first =
      solved && checked && solved->stale != checked->stale ? checked->stale : searches.solved_last();
  if (solved_first) show_solved();
  if (checked) check_rows(ui, parts, *checked, !solved || solved->stale);
  if (!solved_first) show_solved();
  if (solved || checked) return;
  ui.paragraph(
      "Check tries every key sequence from the start, and either proves that no body can tunnel, overlap or "
      "escape, or "
      "gives the shortest keys that make it happen. It also maps where each body can get to. Solve finds the "
      "fewest ticks to a win.");
}

}  // namespace shadowbox
