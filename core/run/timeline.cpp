#include "core/run/timeline.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "core/run/narration.hpp"

namespace shadowbox {
namespace {

BodyPair pair_of(const Event& event) { return std::minmax(event.body, event.other); }

/// Sorted, without repeats.
std::vector<BodyPair> contacts_in(const TickLog& log) {
  std::vector<BodyPair> pairs;
  for (const Event& event : log.events) {
    if (event.kind == EventKind::contact) pairs.push_back(pair_of(event));
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  return pairs;
}

/// The phase that shows two bodies apart: the test that found a gap, or else the last move of either.
std::size_t parting_phase(const TickLog& log, BodyPair pair) {
  for (std::size_t i = 0; i < log.phases.size(); ++i) {
    const Phase& phase = log.phases[i];
    const bool tests_pair = BodyPair{std::minmax(phase.body, phase.other)} == pair;
    if (phase.kind == PhaseKind::project && tests_pair && !phase.projection.overlaps()) return i;
  }
  return std::min(last_phase_moving(log, pair.first), last_phase_moving(log, pair.second));
}

/// Adds an event for each contact that begins or ends, and returns the tick's contacts.
std::vector<BodyPair> add_contact_changes(TickLog& log, const std::vector<BodyPair>& earlier) {
  std::vector<BodyPair> contacts = contacts_in(log);
  std::vector<bool> announced(contacts.size());
  for (std::size_t i = 0, count = log.events.size(); i < count; ++i) {
    Event event = log.events[i];
    if (event.kind != EventKind::contact || std::ranges::binary_search(earlier, pair_of(event))) continue;
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(contacts, pair_of(event)) - contacts.begin());
    if (announced[place]) continue;
    announced[place] = true;
    event.kind = EventKind::contact_begins;
    log.events.push_back(event);
  }
  for (const BodyPair& pair : earlier) {
    if (std::ranges::binary_search(contacts, pair)) continue;
    log.events.push_back({EventKind::contact_ends, pair.first, pair.second, parting_phase(log, pair)});
  }
  return contacts;
}

/// Less those at the end that only place bodies.
std::size_t count_world_edits(std::span<const RunEdit> edits) {
  std::size_t count = edits.size();
  while (count > 0 && edits[count - 1].edit.empty()) --count;
  return count;
}

SnapshotPtr snapshot_at(Tick tick, const Simulation& game) {
  const std::shared_ptr<Snapshot> snapshot = game.now().copy();
  snapshot->tick = tick;
  return snapshot;
}

}  // namespace

Timeline::Timeline(std::shared_ptr<const Simulation> game, RunLog log)
    : game_(std::move(game)), log_(std::move(log)), worlds_(game_->now().world) {
  const Snapshot& first = game_->now();
  game_->save(checkpoints_.emplace_back());
  summaries_.push_back({first.digest(), 0, first.won, 0, first.lost});
}

std::span<const RunEdit> Timeline::edits_before(Tick tick) const {
  return {log_.edits.begin(), std::ranges::lower_bound(log_.edits, tick, {}, &RunEdit::after)};
}

const RunEdit* Timeline::edit_after(Tick tick) const {
  const std::span<const RunEdit> edits = edits_before(tick + 1);
  return edits.empty() || edits.back().after != tick ? nullptr : &edits.back();
}

std::unique_ptr<Simulation> Timeline::game_after(std::span<const RunEdit> edits) {
  return count_world_edits(edits) == 0 ? game_->fresh() : simulate(worlds_.after(edits));
}

/// The playhead must stand just before the tick.
void Timeline::play(Playhead& playhead, Tick tick, TickLog* log) {
  playhead.tick.reset();
  playhead.contacts.reset();
  if (const RunEdit* edit = edit_after(tick - 1)) {
    const SnapshotPtr old = playhead.game->now().copy();
    if (!edit->edit.empty()) {
      playhead.world_edits = edits_before(tick).size();
      playhead.game = game_after(edits_before(tick));
    }
    playhead.game->go_on_from(*old, *edit);
  }
  playhead.game->step(log_.keys[tick - 1], log);
  playhead.tick = tick;
}

void Timeline::play_again(Playhead& playhead, Tick tick, TickLog* log) {
  try {
    play(playhead, tick, log);
  } catch (const RefusedTick&) {
    playhead.tick = tick;  // It was played once, so a cache has misled it or the machine is busy.
  }
  const std::string* caches = playhead.game->caveats().caches;
  if (caches != nullptr && playhead.game->now().digest() != digest(tick)) false_cache_ = caches;
}

const Simulation& Timeline::move_to(Playhead& playhead, Tick tick) {
  const Tick checkpoint = tick - tick % checkpoint_spacing;
  if (!playhead.tick || playhead.tick > tick || playhead.tick < checkpoint) {
    const std::size_t world_edits = count_world_edits(edits_before(checkpoint));
    if (!playhead.game || playhead.world_edits != world_edits) {
      playhead.game.reset();  // First, so that its world is free to be used again.
      playhead.game = game_after(std::span(log_.edits).first(world_edits));
      playhead.world_edits = world_edits;
    }
    playhead.game->load(checkpoints_[tick / checkpoint_spacing]);
    playhead.tick = checkpoint;
    playhead.contacts.reset();
  }
  for (Tick next = playhead.tick.value_or(0) + 1; next <= tick; ++next) play_again(playhead, next, nullptr);
  return *playhead.game;
}

void Timeline::log_again(Playhead& playhead, Tick tick, TickLog& log) {
  log.clear();
  move_to(playhead, std::max<Tick>(tick, 1) - 1);
  if (tick > 0) play_again(playhead, tick, &log);
  playhead.contacts = contacts_in(log);
}

std::string Timeline::warning() const {
  return false_cache_ == nullptr
             ? ""
             : false_cache_text(*false_cache_) + ", so going back in this run may show what did not happen";
}

void Timeline::summarise(const Snapshot& now) {
  const Summary& last = summaries_.back();
  EventMask events = now.won && !last.won ? mask_of(EventKind::win) : 0;
  std::size_t faults = last.faults;
  head_contacts_ = add_contact_changes(head_log_, head_contacts_);
  for (const Event& event : head_log_.events) {
    events |= mask_of(event.kind);
    faults += is_fault(event.kind) ? 1U : 0U;
  }
  constexpr std::uint32_t most = 0x7FFF'FFFF;
  summaries_.push_back({now.digest(), static_cast<std::uint32_t>(std::min<std::size_t>(faults, most)) & most,
                        now.won, events & most, now.lost});
}

void Timeline::compute_to(Tick tick) {
  try {
    while (computed() < std::min(tick, length())) {
      move_to(head_, computed());
      play(head_, computed() + 1, &head_log_);
      summarise(head_.game->now());
      if (computed() % checkpoint_spacing == 0) head_.game->save(checkpoints_.emplace_back());
    }
  } catch (const RefusedTick& refused) {
    refusal_ = Error{fmt::format("tick {} cannot be played: {}", computed() + 1, refused.what())};
    refused_at_ = refused.where;
    log_again(head_, computed(), head_log_);
  }
}

const Simulation& Timeline::seek(Tick tick) {
  assert(tick <= log_.keys.size());
  compute_to(tick);
  if (tick == 0) return *game_;
  return tick >= computed() ? move_to(head_, computed()) : move_to(sought_, tick);
}

SnapshotPtr Timeline::end_of(Tick tick) {
  const Simulation& game = seek(tick);
  return snapshot_at(std::min(tick, computed()), game);
}

SnapshotPtr Timeline::at(Tick tick) {
  const Simulation& game = seek(tick);
  tick = std::min(tick, computed());
  const RunEdit* edit = edit_after(tick);
  if (edit == nullptr) return snapshot_at(tick, game);
  const auto edited = edit->edit.empty() ? game.fresh() : game_after(edits_before(tick + 1));
  edited->go_on_from(game.now(), *edit);
  return snapshot_at(tick, *edited);
}

std::vector<Event> Timeline::faults_on(Tick tick) {
  compute_to(tick);
  if ((events(tick) & fault_mask) == 0) return {};
  TickLog log;
  if (tick == computed()) {
    log.events = head_log_.events;
  } else {
    log_again(sought_, tick, log);
  }
  std::erase_if(log.events, [](const Event& event) { return !is_fault(event.kind); });
  return std::move(log.events);
}

TickRecord Timeline::record(Tick tick) {
  compute_to(tick);
  TickLog log;
  if (sought_.tick != tick - 1 || !sought_.contacts) log_again(sought_, tick - 1, log);
  const std::vector<BodyPair> earlier = sought_.contacts.value_or(std::vector<BodyPair>{});
  SnapshotPtr before = at(tick - 1);
  log.keeps_phases = true;
  log.marked_lines = &marked_lines;
  log_again(sought_, tick, log);
  add_contact_changes(log, earlier);
  if ((events(tick) & mask_of(EventKind::win)) != 0) log.add_event(EventKind::win, no_body);
  std::ranges::stable_sort(log.events, {}, &Event::phase);
  return {std::move(before), log_.keys[tick - 1], snapshot_at(tick, *sought_.game), std::move(log)};
}

void Timeline::forget_after(Tick tick) {
  if (computed() >= tick) refusal_.reset();
  const std::size_t kept_edits = edits_before(tick).size();
  for (Playhead* playhead : {&head_, &sought_}) {
    if (playhead->tick > tick) playhead->tick.reset();
    if (playhead->world_edits > kept_edits) *playhead = Playhead();
  }
  if (computed() > tick) {
    checkpoints_.resize(tick / checkpoint_spacing + 1);
    summaries_.resize(tick + 1);
    log_again(head_, tick, head_log_);
    head_contacts_ = contacts_in(head_log_);
  }
  worlds_.keep_only(kept_edits);
}

/// Brings every later change to the scene forward to this tick. The document holds those changes, so a run
/// that goes on from here without them would disagree with the panels.
RunEdit& Timeline::gather_edits_at(Tick tick) {
  forget_after(tick);
  auto here = std::ranges::lower_bound(log_.edits, tick, {}, &RunEdit::after);
  if (here == log_.edits.end() || here->after != tick) here = log_.edits.insert(here, {tick});
  for (auto later = here + 1; later != log_.edits.end(); ++later)
    merge(here->edit, std::exchange(later->edit, {}));
  return *here;
}

void Timeline::log_edit(const RunEdit& edit) {
  RunEdit& logged = gather_edits_at(edit.after);
  merge(logged.edit, edit.edit);
  std::unordered_set<BodyId> placed_again;
  for (const Placement& placement : edit.placed) placed_again.insert(placement.body);
  std::erase_if(logged.placed, [&](const Placement& old) { return placed_again.contains(old.body); });
  logged.placed.insert(logged.placed.end(), edit.placed.begin(), edit.placed.end());
  // Keep only what differs from how things stood before it, so that a change that is taken back leaves no
  // mark.
  const Snapshot& before = seek(edit.after).now();
  logged.edit = without_repeats(std::move(logged.edit), before.world->scene());
  std::erase_if(logged.placed, [&](const Placement& placement) {
    return before.placed(find_body(before.world->scene(), placement.body)).position == placement.position;
  });
  const auto later = log_.edits.begin() + std::ssize(edits_before(edit.after));
  log_.edits.erase(
      std::remove_if(later, log_.edits.end(),
                     [](const RunEdit& each) { return each.edit.empty() && each.placed.empty(); }),
      log_.edits.end());
}

void Timeline::cut(Tick tick) {
  if (tick >= log_.keys.size()) return;
  log_edit({tick});
  log_.keys.resize(tick);
  std::erase_if(log_.edits, [tick](const RunEdit& edit) { return edit.after > tick; });
}

}  // namespace shadowbox
