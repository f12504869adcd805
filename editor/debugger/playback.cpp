#include "editor/debugger/playback.hpp"

#include "core/run/narration.hpp"
#include "editor/document/deadline.hpp"

#include <fmt/core.h>

#include <limits>

namespace shadowbox {
namespace {

constexpr double slow_phase_seconds = 0.5;
constexpr std::size_t every_phase = std::numeric_limits<std::size_t>::max();
constexpr EventMask landmarks = fault_mask | mask_of(EventKind::contact_begins) |
                                mask_of(EventKind::contact_ends) | mask_of(EventKind::win) |
                                mask_of(EventKind::loss) | mask_of(EventKind::pickup) |
                                mask_of(EventKind::crush);

Halt halt_for(const Event& event, const World& world) {
  Halt halt{event_text(event, world.scene())};
  for (const BodyIndex body : {event.body, event.other}) {
    if (body != no_body) halt.bodies.push_back(world.body(body).id);
  }
  return halt;
}

}  // namespace

void Playback::restart(std::shared_ptr<const World> start, RunLog log) {
  restart([&] { replace(Timeline(std::move(start), std::move(log))); });
}

void Playback::restart(const std::function<void()>& change) {
  keep_for_restoring();
  cursor_.seek(0);
  cursor_.change_run(change);
  pause();
  chosen = {};
  ready_ = true;
}

void Playback::run_to_the_end(std::optional<PhaseKind> phase) {
  run();
  showing_ = running_;
  shown_phase_ = phase;
}

void Playback::replace(Timeline timeline) {
  cursor_.change_run([&] {
    timeline.marked_lines = timeline_.marked_lines;
    timeline_ = std::move(timeline);
    cursor_.read(timeline_);
    steered_ = &timeline_;
    viewed_.reset();
    previous_.reset();
  });
}

void Playback::mark_lines(std::set<SourceLine> lines) {
  // A marked line gains a phase, so the cursor's is found again as the same visit to the same line.
  const auto visits = [this](const SourceLine& line) {
    std::vector<std::size_t> found;
    const std::vector<Phase>& phases = cursor_.record()->log.phases;
    for (std::size_t i = 0; i < phases.size(); ++i) {
      if (phases[i].report && phases[i].report->source == line) found.push_back(i);
    }
    return found;
  };
  const auto phase = cursor_.phase();
  const std::shared_ptr<const PhaseReport> report =
      phase ? cursor_.record()->log.phases[*phase].report : nullptr;
  const auto visit =
      report ? std::ranges::count_if(visits(report->source), [&](std::size_t i) { return i < *phase; }) : 0;
  cursor_.change_run([&] { timeline_.marked_lines = std::move(lines); });
  if (const auto now = report ? visits(report->source) : std::vector<std::size_t>{}; visit < std::ssize(now))
    cursor_.seek(cursor_.tick(), now[static_cast<std::size_t>(visit)]);
}

void Playback::view(std::shared_ptr<RunReader> run) {
  pause();
  cursor_.change_run([&] {
    cursor_.read(*run);
    steered_ = &timeline_;
    viewed_ = std::move(run);
  });
}

void Playback::steer(const std::shared_ptr<SteeredRun>& run) {
  view(run);
  steered_ = run.get();
  ready_ = true;
}

void Playback::log(const RunEdit& edit) {
  cursor_.change_run([&] { timeline_.log_edit(edit); });
}

void Playback::place(std::vector<Placement> placements) {
  for (Placement& placement : placements) placement.position = within_limits(placement.position);
  log({cursor_.edit_tick(), {}, std::move(placements)});
}

void Playback::run() {
  if (running_ || !playable()) return;
  running_ = true;
  ready_ = false;
  halt_reason_.clear();
  steps_at_once_ = true;  // However long the pause was.
}

void Playback::pause() {
  running_ = ready_ = to_contact_ = showing_ = false;
  tapped_ = {};
  awaited_.reset();
}

void Playback::run_to_contact() {
  run();
  to_contact_ = running_;
}

bool Playback::in_mid_tick() const {
  const auto phase = cursor_.phase();
  return phase && *phase + 1 < cursor_.record()->log.phases.size();
}

void Playback::keep_for_restoring() {
  if (steered_->length() == 0) return;
  if (viewed_) {
    replaced_keys_ = keys();
    return;
  }
  replaced_ = {timeline_, cursor_.tick()};
  replaced_keys_.clear();
}

void Playback::outdate_replaced() {
  if (replaced_) replaced_keys_ = replaced_->timeline.log().keys;
  replaced_.reset();
}

void Playback::forget_replaced() {
  replaced_.reset();
  replaced_keys_.clear();
}

void Playback::drop_future() {
  if (!can_be_steered()) return;
  if (keys().size() == cursor_.tick()) return;
  keep_for_restoring();
  cursor_.change_run([this] { steered_->cut(cursor_.tick()); });
}

void Playback::restore() {
  if (!replaced_) return;
  Replaced old = *std::exchange(replaced_, std::nullopt);
  replace(std::move(old.timeline));
  seek(old.tick);
}

Keys Playback::next_keys() const {
  if (!can_be_steered()) return cursor_.in_past() ? cursor_.run().keys(cursor_.tick() + 1) : Keys{};
  const Keys pressed = running_ ? held_ | tapped_ | chosen : chosen;
  return pressed.any() || live || !cursor_.in_past() ? pressed : keys()[cursor_.tick()];
}

bool Playback::advance(std::optional<std::size_t> phase) {
  if (!playable() || cursor_.tick() >= max_ticks) return false;
  if (!can_be_steered()) {
    const bool goes_on = cursor_.in_past();
    if (goes_on) cursor_.seek(cursor_.tick() + 1, phase);
    return goes_on;
  }
  const Keys held = next_keys();
  tapped_ = {};
  if (cursor_.in_past() && (live || held != keys()[cursor_.tick()])) {
    drop_future();
    showing_ = false;
  }
  if (!cursor_.in_past()) {
    if (steered_->refusal()) drop_future();  // Other keys may get on where those did not.
    steered_->append(held);
  }
  const Tick next = cursor_.tick() + 1;
  cursor_.seek(next, phase);
  if (next <= steered_->length()) return true;
  cursor_.seek(next - 1);
  noted({steered_->refusal().value_or(Error{}).message});
  return false;
}

void Playback::step_tick() {
  pause();
  if (in_mid_tick()) return cursor_.seek(cursor_.tick());
  advance(std::nullopt);
}

void Playback::step_phase() {
  pause();
  if (in_mid_tick()) return cursor_.seek(cursor_.tick(), cursor_.phase().value_or(0) + 1);
  advance(0);
}

void Playback::back_tick() { seek(std::max<Tick>(cursor_.tick(), 1) - 1); }

void Playback::back_phase() {
  const Tick tick = cursor_.tick();
  if (tick == 0) return seek(0);
  const std::size_t phase = cursor_.phase().value_or(cursor_.record()->log.phases.size());
  if (phase == 0) return seek(tick - 1, every_phase);
  seek(tick, phase - 1);
}

void Playback::seek(Tick tick, std::optional<std::size_t> phase) {
  pause();
  chosen = {};
  cursor_.seek(tick, phase);
}

void Playback::go_to_phase(std::optional<std::size_t> phase) {
  pause();
  cursor_.seek(cursor_.tick(), phase);
}

Halt Playback::noted(Halt halt) {
  halt_reason_ = halt.reason;
  halt_place_ = {cursor_.tick(), cursor_.phase(), cursor_.revision()};
  return halt;
}

std::string Playback::halt_reason() const {
  return !running_ && halt_place_ == std::tuple{cursor_.tick(), cursor_.phase(), cursor_.revision()}
             ? halt_reason_
             : "";
}

Halt Playback::stop_at_last(EventKind kind) {
  seek(max_ticks);
  if (timeline_.refusal()) return noted({timeline_.refusal()->message});
  const TickRecord& record = *cursor_.record();
  const auto event = std::ranges::find(record.log.events, kind, &Event::kind);
  if (event == record.log.events.end())
    return noted({fmt::format("these keys no longer end in the {}", name_of(kind))});
  seek(record.tick(), event->phase);
  return noted(halt_for(*event, record.world()));
}

void Playback::jump_to_event(bool forward) {
  const std::vector<RunEdit>& edits = timeline().log().edits;
  Tick tick = cursor_.tick();
  while (forward ? tick < cursor_.run().computed() : tick > cursor_.run().first()) {
    tick = forward ? tick + 1 : tick - 1;
    if ((cursor_.run().events(tick) & landmarks) != 0 ||
        std::ranges::binary_search(edits, tick, {}, &RunEdit::after))
      break;
  }
  seek(tick);
  if (tick == 0) return;
  const std::vector<Event>& events = cursor_.record()->log.events;
  const auto first =
      std::ranges::find_if(events, [](const Event& event) { return (mask_of(event.kind) & landmarks) != 0; });
  if (first != events.end()) seek(tick, first->phase);
}

void Playback::set_rewinding(bool rewinding) {
  if (!std::exchange(rewinding_, rewinding) && rewinding) steps_at_once_ = true;
}

void Playback::set_held(Keys held) {
  if (!can_be_steered()) return;
  const Keys pressed = held.without(held_);
  held_ = held;
  if (!pressed.any()) return;
  if (ready_) run();
  if (running_) {
    tapped_ = tapped_ | pressed;
    chosen = {};
  } else {
    chosen = chosen ^ pressed;
  }
}

std::string Playback::cause_of_loss() const {
  Tick tick = cursor_.tick();
  if (!cursor_.run().lost(tick)) return "";
  while (tick > 0 && cursor_.run().lost(tick - 1)) --tick;
  if (tick != cursor_.tick() || (cursor_.run().events(tick) & mask_of(EventKind::loss)) == 0 || tick == 0)
    return fmt::format("it was lost on tick {}", tick);
  const TickRecord& record = *cursor_.record();
  return event_text(*std::ranges::find(record.log.events, EventKind::loss, &Event::kind),
                    record.world().scene());
}

std::optional<Halt> Playback::find_halt(std::size_t first_phase, std::size_t last_phase) {
  const Tick tick = cursor_.tick();
  const std::size_t phases = marked_lines().empty() ? 0 : cursor_.record()->log.phases.size();
  std::size_t marked = first_phase;
  for (; marked < phases && marked <= last_phase; ++marked) {
    const auto& report = cursor_.record()->log.phases[marked].report;
    if (report && marked_lines().contains(report->source)) break;
  }
  const bool is_marked = marked < phases && marked <= last_phase;
  if (is_marked) last_phase = marked;
  const Breakpoints contact{to_contact_ ? mask_of(EventKind::contact_begins) : 0};
  if ((cursor_.run().events(tick) & (breakpoints.events | contact.events)) != 0) {
    const TickRecord& record = *cursor_.record();
    const World& world = record.world();
    for (const Event& event : record.log.events) {
      const bool set = breakpoints.matches(event, world);
      if (event.phase < first_phase || event.phase > last_phase || !(set || contact.matches(event, world)))
        continue;
      Halt halt = halt_for(event, world);
      if (!set) halt.bodies.clear();
      cursor_.seek(tick, event.phase);
      return halt;
    }
  }
  if (is_marked) {
    cursor_.seek(tick, marked);
    return Halt{
        fmt::format("the breakpoint on line {}", cursor_.record()->log.phases[marked].report->source.line)};
  }
  if (breakpoints.tick == tick && !in_mid_tick()) return Halt{fmt::format("tick {} is reached", tick)};
  return std::nullopt;
}

std::optional<Halt> Playback::finish_showing() {
  cursor_.seek(cursor_.tick(),
               shown_phase_ ? find_phase(cursor_.record()->log, *shown_phase_) : std::nullopt);
  if (cursor_.run().won(cursor_.tick())) return Halt{"the level is won"};
  return Halt{.reason = "the moment to look at", .close_up = true};
}

std::optional<Halt> Playback::run_one_step() {
  previous_ = live ? cursor_.now().shared_from_this() : nullptr;
  if (rewinding_) {
    // Ticks on which nothing moved take no time to rewind, however long the player sat thinking.
    const auto still = [this](Tick tick) {
      return tick > 0 && cursor_.run().digest(tick) == cursor_.run().digest(tick - 1);
    };
    Tick tick = cursor_.tick();
    while (still(tick)) --tick;
    cursor_.seek(std::max<Tick>(tick, 1) - 1);
    return std::nullopt;
  }
  const bool by_phase = slow_motion && !live;
  const std::size_t first_phase = in_mid_tick() ? cursor_.phase().value_or(0) + 1 : 0;
  const std::optional<std::size_t> stop = by_phase ? std::optional{first_phase} : std::nullopt;
  const bool replays = cursor_.in_past() && !(held_ | tapped_ | chosen).any();
  if (first_phase > 0) {
    cursor_.seek(cursor_.tick(), stop);
  } else if (!advance(stop)) {
    if (!can_be_steered()) return Halt{"the recording ends here"};
    return Halt{steered_->refusal().value_or(Error{"the run is at its limit of 10,000,000 ticks"}).message};
  }
  const Step step{first_phase, stop, replays};
  if (!cursor_.is_behind()) return halt_after(step);
  awaited_ = step;
  return std::nullopt;
}

std::optional<Halt> Playback::halt_after(const Step& step) {
  if (live) return std::nullopt;
  if (showing_) return cursor_.in_past() ? std::nullopt : finish_showing();
  if (auto halt = find_halt(step.first_phase, step.last_phase.value_or(every_phase))) return halt;
  // A game that we do not steer may start again by itself.
  const bool stops =
      can_be_steered() || (cursor_.run().events(cursor_.tick()) & mask_of(EventKind::loss)) != 0;
  if (cursor_.run().lost(cursor_.tick()) && stops && !in_mid_tick()) return Halt{cause_of_loss()};
  if (step.replays && !cursor_.in_past()) return Halt{"the recording ends here"};
  return std::nullopt;
}

std::optional<Halt> Playback::update(double seconds) {
  if (!running_) return std::nullopt;
  step_seconds_ = slow_motion && !live ? slow_phase_seconds : 1.0 / cursor_.now().world->rules().tick_rate;
  // After a stall, time is dropped rather than made up in a rush.
  waited_ = std::exchange(steps_at_once_, false) ? step_seconds_
                                                 : std::min(waited_ + seconds, step_seconds_ + 0.25);
  constexpr double rounding = 1e-9;
  if (awaited_ && !cursor_.is_behind()) {
    const std::optional<Halt> halt = halt_after(*awaited_);
    awaited_.reset();
    if (halt) pause();
    if (halt) return noted(*halt);
  }
  if (awaited_) waited_ = std::min(waited_, step_seconds_);
  // Where ticks are dear, the run slows down rather than the window.
  const bool crowded = cursor_.now().world->movers().size() > 1000;
  for (const Deadline deadline(crowded ? 0.008 : 0.1);
       waited_ + rounding >= step_seconds_ && !awaited_ && !deadline.passed();) {
    waited_ = std::max(waited_ - step_seconds_, 0.0);
    if (auto halt = run_one_step()) {
      pause();
      return noted(*halt);
    }
    if (live && !rewinding_ && is_over()) break;  // So that play mode sees the last tick.
  }
  return std::nullopt;
}

}  // namespace shadowbox
