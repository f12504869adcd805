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

}  // namespace

Timeline::Timeline(std::shared_ptr<const World> start, RunLog log)
    : log_(std::move(log)), worlds_(start), head_{0, start, start->start()} {
  checkpoints_.push_back(head_.state);
  summaries_.push_back(
      {shadowbox::digest(*head_.world, head_.state), 0, head_ticker_.won(*head_.world, head_.state)});
}

std::span<const RunEdit> Timeline::edits_before(Tick tick) const {
  return {log_.edits.begin(), std::ranges::lower_bound(log_.edits, tick, {}, &RunEdit::after)};
}

bool Timeline::apply_edit_after(Moment& moment) {
  const std::span<const RunEdit> edits = edits_before(moment.tick + 1);
  if (edits.empty() || edits.back().after != moment.tick) return false;
  cross_edit(moment, edits.back(), edits.back().edit.empty() ? moment.world : worlds_.after(edits));
  return true;
}

void Timeline::play_head() {
  const Keys keys = log_.keys[head_.tick];
  if (apply_edit_after(head_)) head_ticker_.take_positions(*head_.world, head_.state);
  head_ticker_.tick_on(*head_.world, head_.state, keys, &head_log_);
  ++head_.tick;
}

void Timeline::play(Moment& moment, TickLog* log) {
  apply_edit_after(moment);
  ticker_.tick(*moment.world, moment.state, log_.keys[moment.tick], log);
  ++moment.tick;
  if (head_log_.caveats.caches != nullptr &&
      shadowbox::digest(*moment.world, moment.state) != digest(moment.tick))
    false_cache_ = head_log_.caveats.caches;
}

std::string Timeline::warning() const {
  return false_cache_ == nullptr
             ? ""
             : false_cache_text(*false_cache_) + ", so going back in this run may show what did not happen";
}

void Timeline::summarise() {
  const Summary& last = summaries_.back();
  const bool won = head_ticker_.has_won(*head_.world, head_.state);
  EventMask events = won && !last.won ? mask_of(EventKind::win) : 0;
  std::size_t faults = last.faults;
  head_contacts_ = add_contact_changes(head_log_, head_contacts_);
  for (const Event& event : head_log_.events) {
    events |= mask_of(event.kind);
    faults += is_fault(event.kind) ? 1U : 0U;
  }
  constexpr std::uint32_t most = 0x7FFF'FFFF;
  summaries_.push_back({shadowbox::digest(*head_.world, head_.state),
                        static_cast<std::uint32_t>(std::min<std::size_t>(faults, most)) & most, won,
                        events & most, head_.state.lost});
}

void Timeline::compute_to(Tick tick) {
  try {
    while (head_.tick < std::min(tick, length())) {
      play_head();
      summarise();
      if (head_.tick % checkpoint_spacing == 0) checkpoints_.push_back(head_.state);
    }
  } catch (const RefusedTick& refused) {
    refusal_ = Error{fmt::format("tick {} cannot be played: {}", head_.tick + 1, refused.what())};
    refused_at_ = refused.where;
    put_head_at(head_.tick);
  }
}

const Moment& Timeline::replay_to(Tick tick) {
  const Tick checkpoint = tick - tick % checkpoint_spacing;
  if (!sought_ || sought_->tick > tick || sought_->tick < checkpoint) {
    sought_.reset();  // First, so that its world is free to be used again.
    sought_ = {checkpoint, worlds_.after(edits_before(checkpoint)), checkpoints_[tick / checkpoint_spacing]};
  }
  while (sought_->tick < tick) play(*sought_, nullptr);
  return *sought_;
}

const Moment& Timeline::seek(Tick tick) {
  assert(tick <= log_.keys.size());
  compute_to(tick);
  return tick >= head_.tick ? head_ : replay_to(tick);
}

Moment Timeline::at(Tick tick) {
  Moment moment = seek(tick);
  apply_edit_after(moment);
  return moment;
}

TickLog Timeline::events_on(Tick tick) {
  TickLog log;
  if (tick == 0) return log;
  replay_to(tick - 1);
  play(*sought_, &log);
  return log;
}

std::vector<Event> Timeline::faults_on(Tick tick) {
  compute_to(tick);
  if ((events(tick) & fault_mask) == 0) return {};
  std::vector<Event> faults = tick == head_.tick ? head_log_.events : events_on(tick).events;
  std::erase_if(faults, [](const Event& event) { return !is_fault(event.kind); });
  return faults;
}

TickRecord Timeline::record(Tick tick) {
  compute_to(tick);
  const std::vector<BodyPair> earlier = contacts_in(events_on(tick - 1));
  TickRecord record{at(tick - 1), log_.keys[tick - 1]};
  record.after = record.before.state;
  record.log.keeps_phases = true;
  record.log.marked_lines = &marked_lines;
  ticker_.tick(*record.before.world, record.after, record.keys, &record.log);
  add_contact_changes(record.log, earlier);
  if ((events(tick) & mask_of(EventKind::win)) != 0) {
    record.log.events.push_back({EventKind::win, no_body, no_body, record.log.phases.size() - 1});
  }
  std::ranges::stable_sort(record.log.events, {}, &Event::phase);
  return record;
}

void Timeline::put_head_at(Tick tick) {
  head_log_ = events_on(tick);
  head_contacts_ = contacts_in(head_log_);
  head_ = replay_to(tick);
  head_ticker_.take_positions(*head_.world, head_.state);
  checkpoints_.resize(tick / checkpoint_spacing + 1);
  summaries_.resize(tick + 1);
}

void Timeline::forget_after(Tick tick) {
  if (head_.tick >= tick) refusal_.reset();
  if (head_.tick > tick) put_head_at(tick);
  if (sought_ && sought_->tick > tick) sought_.reset();
  worlds_.keep_only(edits_before(tick).size());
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
  // Keep only what differs from the moment before it, so that a change that is taken back leaves no mark.
  const Moment& before = seek(edit.after);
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
