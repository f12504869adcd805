#include "editor/debugger/debugger.hpp"

#include "editor/document/deadline.hpp"

#include <algorithm>
#include <limits>
#include <memory>

namespace shadowbox {
namespace {

/// What a run does before its first tick is how its scene starts, and is saved as that.
void fold_first_edit(Scene& scene, RunLog& log) {
  if (log.edits.empty() || log.edits[0].after != 0) return;
  std::vector<Placement>& placed = log.edits[0].placed;
  for (const Placement& placement : placed) {
    scene.bodies[find_body(scene, placement.body)].position = placement.position;
    for (RunEdit& logged : log.edits) {
      const auto changed = std::ranges::find(logged.edit.changed, placement.body, &Body::id);
      if (changed != logged.edit.changed.end()) changed->position = placement.position;
    }
  }
  placed.clear();
  if (log.edits[0].edit.empty()) log.edits.erase(log.edits.begin());
}

}  // namespace

void Debugger::open(Scene scene, RunLog log) {
  editing_.commit();
  selection_ = {};
  playback_.breakpoints.bodies.clear();
  playback_.mark_lines({});
  fold_first_edit(scene, log);
  const auto first = log.edits.empty() ? nullptr : std::make_shared<const World>(scene);
  for (const RunEdit& logged : log.edits)
    apply(logged.edit, scene);  // The document is where the run ends up.
  editing_.open(std::move(scene));
  playback_.restart(first ? first : editing_.start().world, std::move(log));
  playback_.forget_replaced();
  if (mode_ == Mode::play) set_mode(playback_.playable() ? Mode::play : Mode::edit);
}

void Debugger::set_mode(Mode mode) {
  if (mode == Mode::edit && editing_.on_trial()) return what_if_.settle([this] { set_mode(Mode::edit); });
  if (const auto playable = check_playable(*editing_.start().world); mode == Mode::play && !playable)
    return prompts_.tell("Cannot play: " + playable.error().message, true);
  follower_.set_start_on_show(mode == Mode::edit);
  const Mode old = std::exchange(mode_, mode);
  if (mode != old) prompts_.notice.clear();
  playback_.live = mode == Mode::play;
  playback_.set_rewinding(false);
  playback_.release_keys();
  if (mode != Mode::play) {
    if (playback_.running()) playback_.pause();
    return;
  }
  if (old != Mode::play) mode_before_play_ = old;
  const Tick tick = playback_.cursor().tick();
  playback_.seek(tick);
  if (old == Mode::edit || tick == 0 || playback_.is_over()) restart();
  if (!playback_.ready()) playback_.run();
}

void Debugger::restore_run() {
  if (playback_.can_restore()) return playback_.restore();
  RunLog log{playback_.replaced_keys()};
  playback_.forget_replaced();
  playback_.restart(editing_.start().world, std::move(log));
  playback_.seek(max_ticks);
}

void Debugger::show(const std::vector<Keys>& keys, std::optional<PhaseKind> phase) {
  if (!playback_.playable() || keys.empty()) return;
  set_mode(Mode::debug);
  selection_ = {};
  playback_.restart(editing_.start().world, {keys});
  playback_.run_to_the_end(phase);
}

void Debugger::show_fault(const std::vector<Keys>& keys, EventKind kind) {
  show(keys, std::nullopt);
  if (!playback_.running()) return;
  playback_.catch_up(std::numeric_limits<double>::infinity());
  select(playback_.stop_at_last(kind));
}

void Debugger::show_until(const std::vector<Keys>& keys, Tick tick) {
  show(keys, std::nullopt);
  playback_.catch_up(std::numeric_limits<double>::infinity());
  playback_.seek(tick);
}

void Debugger::select(const Halt& halt) {
  if (!halt.bodies.empty()) selection_ = Selection(halt.bodies);
}

std::optional<Halt> Debugger::update(double seconds) {
  working_ = playback_.catch_up(slice_seconds);
  std::optional<Halt> halt = advancing() ? playback_.update(seconds) : std::nullopt;
  if (halt) select(*halt);
  if (halt && playback_.timeline().refusal()) prompts_.tell("Stopped: " + halt->reason, true);
  working_ = what_if_.follow(selection_) || working_;
  return halt;
}

bool Debugger::advancing() const {
  const bool over = mode_ == Mode::play && playback_.is_over() && !playback_.rewinding();
  return playback_.running() && !over && !prompts_.waiting();
}

}  // namespace shadowbox
