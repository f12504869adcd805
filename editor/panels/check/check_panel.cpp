#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/panels/check/search_controls.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

namespace shadowbox {
namespace {

void controls(Widgets& ui, const CheckParts& parts) {
  const BackgroundSearch& searches = parts.searches;
  for (const std::string id : {"check", "solve", "sweep"}) {
    if (id == "sweep" && searches.running()) continue;  // The progress needs its room.
    parts.actions.button(ui, id, parts.actions.look(id));
    ImGui::SameLine();
  }
  if (ui.button("details", {.text = "Details",
                            .tip = "Show the key scripts, and the search's extent and budget",
                            .lit = parts.preferences.check_details}))
    parts.preferences.check_details = !parts.preferences.check_details;
  if (searches.running()) {
    ImGui::SameLine();
    const Progress progress = searches.progress();
    const std::string words =
        fmt::format("{}  ({:.0f}% of budget)", progress_text(progress), progress.spent * 100);
    if (progress_row(ui, searches.sweeping() ? "A sweep is running" : words, progress.spent))
      parts.searches.cancel();
    return;
  }
  if (!parts.preferences.check_details) return;
  ImGui::SameLine(0, static_cast<float>(ui.px(20)));
  if (Widgets::room() < ui.px(190)) ImGui::NewLine();
  ui.label("Budget", "The memory that a search may use. Less gives up sooner.");
  const NumberField field{.min = 1,
                          .max = max_search_megabytes,
                          .unit = "MB",
                          .grain = 10,
                          .full = std::min(4000, max_search_megabytes),
                          .width = ui.px(130)};
  if (const auto chosen = ui.number("budget", parts.preferences.search_megabytes, field))
    parts.preferences.search_megabytes = *chosen;
}

/// A small button before a line of the report, which puts keys in the timeline.
bool line_button(Widgets& ui, const CheckParts& parts, const char* id, Button look) {
  look.enabled = look.enabled && parts.actions.look("check").enabled;
  look.width = ui.px(84);
  const bool clicked = ui.button(id, look);
  ImGui::SameLine();
  return clicked;
}

void keys_row(Widgets& ui, const CheckParts& parts, const std::vector<Keys>& keys) {
  if (!parts.preferences.check_details) return;
  const std::string script = key_script(keys);
  if (ui.button("copy", {.text = "Copy", .tip = "Copy the key script", .width = ui.px(84)})) {
    parts.host.write_clipboard(script);
    parts.prompts.tell("Copied the key script");
  }
  ImGui::SameLine();
  ui.text(ui.fitted(script, Widgets::room()), theme::muted);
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
  ui.paragraph(*shown < checked.answer.reach.size() && checked.answer.reach[*shown].is_proved
                   ? "Lit: reachable. Dark: unreachable. Hatched: stuck once there (a soft-lock)."
                   : "Lit: reachable. Dark: not reached so far, but the search is incomplete.");
}

void fault_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked) {
  const Findings& findings = checked.answer.findings;
  answer_line(ui, fault_verdict(findings, *checked.world), brief_answers(findings, *checked.world)[0].is_good,
              checked.stale);
  for (const Example& example : findings.faults) {
    const Widgets::Scope scope(ui, std::string(name_of(example.kind)));
    if (line_button(ui, parts, "show",
                    {.text = "Show",
                     .icon = icon::contact,
                     .tip = "Put these keys in the timeline, stopped at the faulty phase"}))
      show_example(example, parts.debugger, parts.view);
    ui.text(ui.fitted(capitalised(example_text(example)), Widgets::room()));
    keys_row(ui, parts, example.keys);
  }
}

void win_rows(Widgets& ui, const CheckParts& parts, const Findings& findings, const World& world,
              bool stale) {
  const Widgets::Scope scope(ui, "win");
  if (findings.win && line_button(ui, parts, "show",
                                  {.text = "Play",
                                   .icon = icon::play,
                                   .tip = "Play these keys in the timeline",
                                   .enabled = !findings.win->keys.empty()}))
    show_example(*findings.win, parts.debugger, parts.view);
  answer_line(ui, win_verdict(findings, world), findings.solvable(), stale);
  if (findings.win) keys_row(ui, parts, findings.win->keys);
}

void dead_end_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked) {
  constexpr std::size_t most_traps = 12;
  const Findings& findings = checked.answer.findings;
  const auto way_row = [&](const DeadEnd& way, const std::string& text, std::optional<bool> is_good) {
    if (line_button(ui, parts, "dead_end",
                    {.text = "Show",
                     .icon = icon::contact,
                     .tip = "Put these keys in the timeline, stopped before the player gets stuck"}))
      show_dead_end(way, parts.debugger, parts.view, parts.prompts);
    answer_line(ui, text, is_good, checked.stale);
    keys_row(ui, parts, way.keys);
  };
  const std::span traps = findings.traps ? std::span<const Trap>(*findings.traps) : std::span<const Trap>();
  const auto way_to = [](const Trap& trap) { return DeadEnd{trap.keys, trap.last_outside, false}; };
  const std::optional<bool> is_good = brief_answers(findings, *checked.world)[2].is_good;
  if (!findings.dead_end && traps.empty())
    return answer_line(ui, dead_end_verdict(findings), is_good, checked.stale);
  way_row(findings.dead_end ? *findings.dead_end : way_to(traps[0]), dead_end_verdict(findings), is_good);
  for (std::size_t i = 1; i < std::min(traps.size(), most_traps); ++i) {
    const Widgets::Scope scope(ui, std::to_string(i));
    way_row(way_to(traps[i]), fmt::format("Also {}.", trap_text(traps[i])),
            traps[i].is_proved ? std::optional{false} : std::nullopt);
  }
}

/// Under a model that can have no faults, that is a detail.
void check_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked, bool with_win) {
  const Widgets::Scope scope(ui, "faults");
  const Findings& findings = checked.answer.findings;
  const World& world = *checked.world;
  const bool leads_with_faults = world.traits().can_fault || !world.has_goal();
  if (checked.stale && !(checked.answer.is_live && parts.searches.live_is_running())) stale_line(ui);
  if (leads_with_faults) fault_rows(ui, parts, checked);
  if (with_win && world.has_goal()) win_rows(ui, parts, findings, world, checked.stale);
  ui.mark("verdict");
  dead_end_rows(ui, parts, checked);
  answer_line(ui, pickup_verdict(findings, world), brief_answers(findings, world)[3].is_good, checked.stale);
  for (const std::string& reason : pickup_reasons(findings, world)) ui.paragraph(reason);
  if (parts.preferences.check_details && !leads_with_faults) fault_rows(ui, parts, checked);
  if (const std::string size = size_verdict(findings, world);
      !size.empty() && (parts.preferences.check_details || !findings.knows_design() || leads_with_faults))
    ui.paragraph(size);
  if (!checked.answer.reach.empty()) reach_row(ui, parts, checked);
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
  if (solved_first || (solved && !checked)) {
    guess_line(ui, solved->guessed);
  } else if (checked) {
    guess_line(ui, checked->guessed);
  }
  if (solved_first) show_solved();
  if (checked) check_rows(ui, parts, *checked, !solved || solved->stale);
  if (!solved_first) show_solved();
  if (solved || checked) return;
  ui.paragraph(
      "Check says whether the level can be won, whether the player can get stuck, which pickups are out of "
      "reach, and whether any body can tunnel, overlap or escape. In Edit mode, Live check (F8) redraws the "
      "answers as you "
      "edit. Solve finds only the fewest ticks to a win.");
}

}  // namespace shadowbox
