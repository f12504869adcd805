#include "editor/debugger/game_link.hpp"

#include <fmt/format.h>

#include "core/run/narration.hpp"
#include "editor/debugger/recording_viewer.hpp"

namespace shadowbox {

void GameLink::open(LinkRequest request) {
  const auto fresh = std::make_shared<LinkedRun>(std::move(request));
  run_ = fresh;
  playback_.steer(fresh);
  what_if_.drop_ghost();
  selection_ = {};
  awaited_fault_.reset();
  has_begun_ = false;
  ++openings_;
}

GameLink::Happenings GameLink::update() {
  const std::shared_ptr<LinkedRun> linked = run_.lock();
  if (std::exchange(was_open_, linked != nullptr) && !linked) what_if_.drop_ghost();
  if (!linked) return {};
  const Cursor& cursor = playback_.cursor();
  Happenings happened;
  if (linked->has_news()) {
    const std::string warning = linked->warning();
    playback_.extend_run([&] { linked->take_news(); });
    if (warning != linked->warning()) prompts_.tell(linked->warning(), true);
    if (const auto& failure = linked->failure()) {
      playback_.pause();
      prompts_.tell("Stopped: " + failure->message, true);
    }
    happened.has_begun =
        linked->is_connected() && linked->recorded()->has_begun() && !std::exchange(has_begun_, true);
  }
  if (happened.has_begun || linked->computed() > 2 * offered_at_) {
    offer_ = linked->request().recording.over ? linked->recorded()->source().tracker().better_layout()
                                              : std::nullopt;
    offered_at_ = linked->computed();
  }
  linked->show(cursor.sought());
  if (!awaited_fault_ || cursor.catching_up()) return happened;
  const EventKind kind = *std::exchange(awaited_fault_, std::nullopt);
  const std::vector<TickEvent>& faults = linked->recorded()->faults();
  const auto fault = std::find_if(faults.rbegin(), faults.rend(),
                                  [&](const TickEvent& each) { return each.event.kind == kind; });
  happened.has_gone_to_a_fault = fault != faults.rend();
  if (happened.has_gone_to_a_fault) go_to_fault(*fault, playback_, selection_);
  if (!happened.has_gone_to_a_fault && !linked->failure())
    prompts_.tell(fmt::format("These keys no longer lead to the {}", name_of(kind)));
  return happened;
}

bool GameLink::is_waiting() const {
  return is_open() && !run().failure() && (!has_begun_ || run().seconds_waited() > 0);
}

void GameLink::restart(LinkRequest request) {
  const std::shared_ptr<LinkedRun> linked = run_.lock();
  const std::shared_ptr<RecordedRun> old = linked->recorded();
  playback_.pause();
  playback_.extend_run([&] { linked->relaunch(std::move(request)); });
  // Until the game has started once, the run before it is still the one to compare with.
  if (old->length() > 0) what_if_.leave_ghost(old, "The game was started again");
  if (playback_.keys().empty()) playback_.restart([] {});
  selection_ = {};
  has_begun_ = false;
  ++launches_;
}

void GameLink::play_from_the_start(LinkPlan plan) {
  what_if_.end(true);
  what_if_.drop_ghost();
  awaited_fault_.reset();
  selection_ = {};
  playback_.restart([&] { run_.lock()->replan(std::move(plan)); });
  if (run().failure()) restart();
}

void GameLink::new_run(std::optional<std::string> level) {
  play_from_the_start({std::move(level), {}, {{0, values()}}});
}

ParameterValues GameLink::values() const {
  return run().values_after(what_if_.pinned() != nullptr ? 0 : playback_.cursor().sought());
}

void GameLink::set_parameter(const std::string& name, double value) {
  const Tick after = what_if_.pinned() != nullptr ? 0 : playback_.cursor().edit_tick();
  playback_.extend_run([&] { run_.lock()->set(after, name, value); });
}

std::string GameLink::changes_since(const ParameterValues& old) const {
  std::vector<std::string> changes;
  const ParameterValues now = values();
  for (const ScriptParameter& parameter : run().greeting()->parameters) {
    const auto in = [&](const ParameterValues& given) {
      return given.contains(parameter.name) ? given.at(parameter.name) : parameter.usual;
    };
    if (in(old) != in(now))
      changes.push_back(
          fmt::format("{} {} → {}", parameter.name, parameter.text(in(old)), parameter.text(in(now))));
  }
  return fmt::format("{}", fmt::join(changes, ", "));
}

void GameLink::begin_what_if() {
  if (run().greeting() == nullptr) return;
  const auto summary = [this, old = run().values_after(0)] { return is_open() ? changes_since(old) : ""; };
  const auto end = [this, plan = run().plan()](bool keep) {
    if (!keep && is_open()) playback_.extend_run([&] { run_.lock()->replan(plan); });
  };
  what_if_.begin(run().recorded(), {summary, end});
}

void GameLink::show(const std::vector<Keys>& keys, Tick tick, const LinkPlan* start) {
  LinkPlan plan = start != nullptr ? *start : present_start();
  plan.keys = keys;
  play_from_the_start(std::move(plan));
  playback_.seek(tick);
}

void GameLink::show(const std::vector<Keys>& keys, EventKind kind, const LinkPlan* start) {
  show(keys, kind == EventKind::win ? 0 : max_ticks, start);
  if (kind == EventKind::win) return playback_.run_to_the_end(std::nullopt);
  awaited_fault_ = kind;
}

}  // namespace shadowbox
