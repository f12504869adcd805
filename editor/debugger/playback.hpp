#pragma once

#include "core/run/timeline.hpp"
#include "editor/debugger/breakpoints.hpp"
#include "editor/debugger/cursor.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

namespace shadowbox {

/// Why running stopped by itself.
struct Halt {
  std::string reason;
  /// The bodies to select.
  std::vector<BodyId> bodies;
  /// Whether the view should close in on the pair.
  bool close_up = false;
};

/// A played run, and a cursor that it moves through time: running, stepping, rewinding and stopping at
/// breakpoints.
///
/// In the past, time goes on with the recorded keys until a key is held or chosen, which replaces the future.
class Playback {
 public:
  explicit Playback(std::shared_ptr<const World> start) : timeline_(std::move(start)) {}

  const Cursor& cursor() const { return cursor_; }
  const Timeline& timeline() const { return timeline_; }
  bool playable() const { return viewed_ || timeline().start()->player() != no_body; }
  /// Of the run that keys go to.
  const std::vector<Keys>& keys() const { return steered_->all_keys(); }
  /// Has the cursor read another run, which no key changes, until the timeline is next replaced.
  void view(std::shared_ptr<RunReader> run);
  /// The same for one that keys do change.
  void steer(const std::shared_ptr<SteeredRun>& run);
  /// Anything that may make that run grow is done through this.
  void extend_run(const std::function<void()>& change) { cursor_.change_run(change); }

  /// Begins a new run, paused at its start until a key is pressed.
  void restart(std::shared_ptr<const World> start, RunLog log = {});
  /// The same for a run from `steer`, which `change` gives its new keys.
  void restart(const std::function<void()>& change);
  /// Runs on to the last tick, and stops at the first phase of this kind.
  void run_to_the_end(std::optional<PhaseKind> phase);

  /// Swaps in another run and stays at the same tick, as far as that goes.
  void replace(Timeline timeline);
  void log(const RunEdit& edit);
  /// Moves bodies in the run only, at the cursor.
  void place(std::vector<Placement> placements);
  bool catch_up(double seconds) { return cursor_.catch_up(seconds); }

  /// Won or lost, at the cursor.
  bool is_over() const { return cursor_.run().won(cursor_.tick()) || cursor_.run().lost(cursor_.tick()); }
  /// "player touched spikes", or nothing if the run is not lost at the cursor.
  std::string cause_of_loss() const;

  bool running() const { return running_; }
  /// At the start, and waiting for a key to set it going.
  bool ready() const { return ready_; }
  void run();
  void pause();
  void run_to_contact();
  void step_tick();
  void step_phase();
  void back_tick();
  void back_phase();
  /// Pauses there.
  void seek(Tick tick, std::optional<std::size_t> phase = {});
  /// Goes to the phase of the run's last tick in which this happens, or else to its end.
  Halt stop_at_last(EventKind kind);
  /// Pauses at a phase of this tick, or at its end, and keeps the chosen keys.
  void go_to_phase(std::optional<std::size_t> phase);
  /// To the nearest contact change, fault, pickup, crush, loss, win or edit in that direction.
  void jump_to_event(bool forward);

  /// The keys that are physically down. A press counts for the next tick however short it is.
  void set_held(Keys held);
  void release_keys() { held_ = tapped_ = {}; }
  /// While set, running goes backward. The first step back comes at once, so that a tap is not lost.
  void set_rewinding(bool rewinding);
  bool rewinding() const { return rewinding_; }
  /// What the next tick would hold.
  Keys next_keys() const;

  /// Lets time pass. Returns why running stopped, if it did.
  std::optional<Halt> update(double seconds);
  /// Why the run last stopped by itself, while the cursor is still there.
  std::string halt_reason() const;
  /// How long until `update` has something to do, while running.
  double seconds_to_next_step() const { return steps_at_once_ ? 0 : std::max(step_seconds_ - waited_, 0.0); }
  /// For drawing between ticks: the run before the last step, or null, and how much of the next step has
  /// passed.
  const Snapshot* previous() const { return previous_.get(); }
  double progress() const {
    return running_ && !steps_at_once_ ? std::min(waited_ / step_seconds_, 1.0) : 1.0;
  }

  void drop_future();
  /// The lines of a script at which running stops.
  const std::set<SourceLine>& marked_lines() const { return timeline_.marked_lines; }
  void mark_lines(std::set<SourceLine> lines);
  /// Whether there is a run that carrying on or restarting replaced.
  bool can_restore() const { return replaced_.has_value(); }
  void restore();
  /// Call when the scene changes. The replaced run no longer agrees with it, so only its keys are kept.
  void outdate_replaced();
  const std::vector<Keys>& replaced_keys() const { return replaced_keys_; }
  void forget_replaced();

  /// Held on every tick until unchosen.
  Keys chosen;
  Breakpoints breakpoints;
  bool slow_motion = false;
  /// As in play mode: no breakpoints, no slow motion, and never the recorded keys.
  bool live = false;

 private:
  struct Replaced {
    Timeline timeline;
    Tick tick = 0;
  };

  /// What to look for, once a step has been played.
  struct Step {
    std::size_t first_phase = 0;
    std::optional<std::size_t> last_phase;
    bool replays = false;
  };

  bool can_be_steered() const { return cursor_.abilities().can_be_steered; }
  Halt noted(Halt halt);
  bool in_mid_tick() const;
  bool advance(std::optional<std::size_t> phase);
  std::optional<Halt> run_one_step();
  std::optional<Halt> halt_after(const Step& step);
  std::optional<Halt> find_halt(std::size_t first_phase, std::size_t last_phase);
  std::optional<Halt> finish_showing();
  void keep_for_restoring();

  Timeline timeline_;
  std::shared_ptr<RunReader> viewed_;
  SteeredRun* steered_ = &timeline_;
  /// A step whose tick another program has yet to give.
  std::optional<Step> awaited_;
  Cursor cursor_{timeline_};
  std::optional<Replaced> replaced_;
  std::string halt_reason_;
  std::tuple<Tick, std::optional<std::size_t>, unsigned> halt_place_;
  std::vector<Keys> replaced_keys_;
  SnapshotPtr previous_;
  Keys held_;
  Keys tapped_;
  bool running_ = false;
  bool rewinding_ = false;
  bool ready_ = true;
  bool to_contact_ = false;
  bool showing_ = false;
  std::optional<PhaseKind> shown_phase_;
  bool steps_at_once_ = false;
  double waited_ = 0;
  double step_seconds_ = 0.1;
};

}  // namespace shadowbox
