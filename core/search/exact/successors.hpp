#pragma once

#include <bit>

#include "core/sim/ruleset.hpp"
#include "core/sim/ticker.hpp"

namespace shadowbox {

/// Plays one tick from a state with each key set that its ruleset finds worth trying.
class Successors {
 public:
  Successors(const World& world, bool wants_events)
      : world_(&world), logs_(wants_events || world.traits().can_fault), next_(world.start()) {}

  bool won(const State& state) { return !world_->goals().empty() && ticker_.won(*world_, state); }

  void note_looks(std::span<Box> looks) { ticker_.note_looks(looks); }
  /// Of the state that is being visited.
  bool has_won() const { return ticker_.has_won(*world_, next_); }
  KeySet last_tried() const { return last_tried_; }

  /// Calls `visit(key_set, next_state, log)` in rising order of key set. The log may be empty unless events
  /// are wanted.
  template <class Visit>
  void each(const State& from, Visit&& visit) {
    if (from.lost) return;
    const Ruleset& ruleset = world_->ruleset();
    for (KeySets due = ruleset.worth_trying(*world_, from); due != 0; due &= due - 1) {
      const KeySet set = last_tried_ = static_cast<KeySet>(std::countr_zero(due));
      next_ = from;
      ticker_.tick(*world_, next_, keys_in(set), logs_ ? &log_ : nullptr);
      due = ruleset.still_worth_trying(due, set, *world_, next_, log_);
      visit(set, next_, log_);
    }
  }

 private:
  const World* world_;
  bool logs_;
  Ticker ticker_{max_tick_work};
  TickLog log_;
  State next_;
  KeySet last_tried_ = 0;
};

}  // namespace shadowbox
