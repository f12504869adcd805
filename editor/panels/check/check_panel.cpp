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
  if (searches.running()) {
    const Progress progress = searches.progress();
    return progress_row(ui, parts.searches,
                        searches.sweeping() ? "A sweep is running"
                                            : fmt::format("{}  ({:.0f}% of budget)", progress_text(progress),
                                                          progress.spent * 100),
                        progress.spent);
  }
  ImGui::SameLine(0, static_cast<float>(ui.px(20)));
  if (Widgets::room() < ui.px(190)) ImGui::NewLine();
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
  ui.text(ui.fitted(wins ? script : fmt::format("{}:  {}", capitalised(example_text(example)), script),
                    Widgets::room()));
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
                   ? "Lit: it gets there. Dark: it never does. Hatched: once there, it is stuck."
                   : "Lit: it gets there. Dark: not seen there, but the search is incomplete.");
}

/// A line of the report, after a mark for good news, bad news or none.
void answer_line(Widgets& ui, const std::string& text, std::optional<bool> is_good, bool stale) {
  if (text.empty()) return;
  const Color color =
      stale ? theme::muted : (is_good ? (*is_good ? theme::apart : theme::fault) : theme::touching);
  ui.paragraph(fmt::format("{}  {}", is_good ? (*is_good ? icon::check : icon::close) : "?", text), color,
               Type::body);
}

void win_rows(Widgets& ui, const CheckParts& parts, const Findings& findings, const World& world,
              bool stale) {
  answer_line(ui, win_verdict(findings, world), findings.solvable(), stale);
  if (findings.win) example_row(ui, parts, *findings.win);
}

/// A small button before a line of the report.
bool line_button(Widgets& ui, const char* id, const Button& look) {
  const bool clicked = ui.button(id, look);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  return clicked;
}

void design_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked) {
  const Findings& findings = checked.answer.findings;
  const World& world = *checked.world;
  const auto answers = brief_answers(findings, world);
  const bool playable = parts.actions.look("check").enabled;
  if (findings.dead_end &&
      line_button(ui, "dead_end",
                  {.text = "Show",
                   .icon = icon::contact,
                   .tip = "Put these keys in the timeline, stopped at the last chance to win",
                   .enabled = playable,
                   .width = ui.px(84)}))
    show_dead_end(*findings.dead_end, parts.debugger, parts.view, parts.prompts);
  answer_line(ui, dead_end_verdict(findings), answers[2].is_good, checked.stale);
  answer_line(ui, pickup_verdict(findings, world), answers[3].is_good, checked.stale);
  if (const std::string size = size_verdict(findings, world); !size.empty()) ui.paragraph(size);
  if (!findings.coarser) return;
  if (line_button(ui, "coarser",
                  {.text = "Try it",
                   .tip = "Change to these values and check again. Undo brings yours back",
                   .enabled = playable && !checked.stale,
                   .width = ui.px(84)})) {
    apply_as_one_step(findings.coarser->settings, parts.editing, parts.prompts);
    parts.actions["check"].run();
  }
  ui.paragraph(
      fmt::format("{} {}", coarser_verdict(*findings.coarser), fmt::join(findings.coarser->settings, ", ")));
}

void check_rows(Widgets& ui, const CheckParts& parts, const Proof<Checked>& checked, bool with_win) {
  const Widgets::Scope scope(ui, "faults");
  const Findings& findings = checked.answer.findings;
  const World& world = *checked.world;
  if (checked.stale) stale_line(ui);
  answer_line(ui, fault_verdict(findings, world), brief_answers(findings, world)[0].is_good, checked.stale);
  ui.mark("verdict");
  for (const Example& example : findings.faults) example_row(ui, parts, example);
  if (with_win && world.has_goal()) win_rows(ui, parts, findings, world, checked.stale);
  design_rows(ui, parts, checked);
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
      "Check tries every key sequence from the start. It says whether the level can be won, whether the "
      "player can get stuck, which pickups "
      "are out of reach, and whether any body can tunnel, overlap or escape. Solve finds only the fewest "
      "ticks to a win.");
}

}  // namespace shadowbox
