#include "core/run/timeline.hpp"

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

Timeline::Timeline(std::shared_ptr<const World> start, RunLog log) : log_(std::move(log)) {
  head_.state = start->start();
  head_.world = std::move(start);
  checkpoints_.push_back(head_);
  sought_ = head_;
  summaries_.push_back({shadowbox::digest(head_.state), 0, head_ticker_.won(*head_.world, head_.state)});
}

bool Timeline::apply_edit_after(Moment& moment) {
  const auto edit = std::ranges::lower_bound(log_.edits, moment.tick, {}, &RunEdit::after);
  if (edit == log_.edits.end() || edit->after != moment.tick) return false;
  std::shared_ptr<const World>& edited = edited_worlds_[moment.tick];
  if (!edited && edit->edit.empty()) edited = moment.world;
  if (!edited) {
    const auto copy = std::make_shared<World>(*moment.world);
    copy->change(edit->edit);
    edited = copy;
  }
  cross_edit(moment, *edit, edited);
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
}

void Timeline::summarise() {
  Summary summary{shadowbox::digest(head_.state), 0, head_ticker_.has_won(*head_.world, head_.state)};
  head_contacts_ = add_contact_changes(head_log_, head_contacts_);
  for (const Event& event : head_log_.events) {
    summary.events |= mask_of(event.kind);
    if (is_fault(event.kind)) faults_.push_back({head_.tick, event});
  }
  if (summary.won && !summaries_.back().won) summary.events |= mask_of(EventKind::win);
  summaries_.push_back(summary);
}

void Timeline::compute_to(Tick tick) {
  while (head_.tick < std::min(tick, length())) {
    play_head();
    summarise();
    if (head_.tick % checkpoint_spacing == 0) checkpoints_.push_back(head_);
  }
}

const Moment& Timeline::seek(Tick tick) {
  assert(tick <= length());
  compute_to(tick);
  if (tick == head_.tick) return head_;
  const Moment& checkpoint = checkpoints_[tick / checkpoint_spacing];
  if (sought_.tick > tick || sought_.tick < checkpoint.tick) sought_ = checkpoint;
  while (sought_.tick < tick) play(sought_, nullptr);
  return sought_;
}

Moment Timeline::at(Tick tick) {
  Moment moment = seek(tick);
  apply_edit_after(moment);
  return moment;
}

std::vector<BodyPair> Timeline::contacts_on(Tick tick) {
  if (tick == 0) return {};
  Moment moment = seek(tick - 1);
  TickLog log;
  play(moment, &log);
  return contacts_in(log);
}

TickRecord Timeline::record(Tick tick) {
  compute_to(tick);
  const std::vector<BodyPair> earlier = contacts_on(tick - 1);
  TickRecord record{at(tick - 1), log_.keys[tick - 1]};
  record.after = record.before.state;
  record.log.keeps_phases = true;
  ticker_.tick(*record.before.world, record.after, record.keys, &record.log);
  add_contact_changes(record.log, earlier);
  if ((events(tick) & mask_of(EventKind::win)) != 0) {
    record.log.events.push_back({EventKind::win, no_body, no_body, record.log.phases.size() - 1});
  }
  std::ranges::stable_sort(record.log.events, {}, &Event::phase);
  return record;
}

void Timeline::forget_after(Tick tick) {
  edited_worlds_.erase(edited_worlds_.lower_bound(tick), edited_worlds_.end());
  if (sought_.tick > tick) sought_ = checkpoints_.front();
  if (head_.tick <= tick) return;
  head_contacts_ = contacts_on(tick);
  head_ = seek(tick);
  head_ticker_.take_positions(*head_.world, head_.state);
  checkpoints_.resize(tick / checkpoint_spacing + 1);
  summaries_.resize(tick + 1);
  std::erase_if(faults_, [tick](const Fault& fault) { return fault.tick > tick; });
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
  for (const Placement& placement : edit.placed) {
    std::erase_if(logged.placed, [&](const Placement& old) { return old.body == placement.body; });
    logged.placed.push_back(placement);
  }
  // Keep only what differs from the moment before it, so that a change that is taken back leaves no mark.
  const Moment& before = seek(edit.after);
  logged.edit = without_repeats(std::move(logged.edit), before.world->scene());
  std::erase_if(logged.placed, [&](const Placement& placement) {
    return before.placed(find_body(before.world->scene(), placement.body)).position == placement.position;
  });
  std::erase_if(log_.edits, [](const RunEdit& each) { return each.edit.empty() && each.placed.empty(); });
}

void Timeline::cut(Tick tick) {
  if (tick >= length()) return;
  log_edit({tick});
  log_.keys.resize(tick);
  std::erase_if(log_.edits, [tick](const RunEdit& edit) { return edit.after > tick; });
}

std::optional<Tick> first_difference(const Timeline& a, const Timeline& b) {
  for (Tick tick = 1; tick <= std::min(a.computed(), b.computed()); ++tick) {
    if (a.digest(tick) != b.digest(tick)) return tick;
  }
  return std::nullopt;
}

}  // namespace shadowbox
