#include "editor/checking/show_me.hpp"

#include "core/io/key_script.hpp"
#include "core/run/narration.hpp"
#include "core/search/proofs.hpp"
#include "editor/document/deadline.hpp"
#include "editor/document/operations.hpp"

#include <fmt/core.h>

#include <memory>

namespace shadowbox {
namespace {

/// What a script comes to on its last tick.
struct ScriptEnd {
  std::uint64_t positions = 0;
  /// What a search could look for in its place: a fault, a win, or the first contact, kick, opening or loss.
  std::optional<EventKind> point;
};

ScriptEnd end_of(std::shared_ptr<const World> world, const std::vector<Keys>& keys) {
  Timeline run(std::move(world), {keys});
  run.compute_to(max_ticks);
  const Tick last = run.length();
  ScriptEnd end{run.digest(last)};
  const auto first_time = [&](EventKind kind) {
    Tick tick = 1;
    while (tick <= last && (run.events(tick) & mask_of(kind)) == 0) ++tick;
    return tick == last;
  };
  for (const EventKind kind : {EventKind::contact, EventKind::kick, EventKind::opening, EventKind::loss}) {
    if (first_time(kind)) end.point = kind;
  }
  if (run.won(last)) end.point = EventKind::win;
  if (const std::vector<Event> faults = run.faults_on(last); !faults.empty()) end.point = faults[0].kind;
  return end;
}

std::optional<Example> quick_example(const World& world, EventKind kind, Prompts& prompts) try {
  const Deadline deadline(1);
  const Budget budget{.states = 1'000'000, .watch = [&](const Progress&) { return !deadline.passed(); }};
  return kind == EventKind::win ? solve(world, budget, Win::any).win : first_example(world, kind, budget);
} catch (const RefusedTick&) {
  return std::nullopt;
} catch (const FalseExample& error) {
  prompts.tell(fmt::format("The search has no answer: {}", error.what()), true);
  return std::nullopt;
}

}  // namespace

void show_me(Editing& editing, Debugger& debugger, Prompts& prompts) {
  const About about = editing.scene().about;
  const auto keys = parse_key_script(about.script);
  const std::shared_ptr<const World> then = editing.show_me_world();
  const std::shared_ptr<const World> now = editing.start().world;
  if (!keys || !then || !check_playable(*now)) return;
  const std::optional<PhaseKind> phase = find_phase_kind(about.script_phase);
  const auto play = [&debugger, keys = *keys, phase] { debugger.show(keys, phase); };
  if (!check_playable(*then) || play_alike(then->scene(), now->scene())) return play();

  const ScriptEnd meant = end_of(then, *keys);
  const ScriptEnd got = end_of(now, *keys);
  if (meant.point ? got.point == meant.point : got.positions == meant.positions) return play();
  if (const auto found = meant.point ? quick_example(*now, *meant.point, prompts) : std::nullopt;
      found && !found->keys.empty()) {
    debugger.show(found->keys, phase);
    return prompts.tell(fmt::format("The scene has changed, so other keys were found for the {}: {}",
                                    name_of(found->kind), key_script(found->keys)));
  }

  Scene restored = then->scene();
  restored.about = about;
  const auto put_back = [&editing, play, restored] {
    editing.change("Put back the values for Show me", become(editing.scene(), restored));
    play();
  };
  prompts.questions.push_back({"Put the values back?",
                               fmt::format("These keys were written for the scene as it was, and now miss "
                                           "the moment that they are meant to show. Since then: {}.",
                                           changes_text(become(restored, now->scene()), restored)),
                               {{"Put back and show", put_back}, {"Play them anyway", play}, {"Cancel"}}});
}

}  // namespace shadowbox
