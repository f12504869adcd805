#pragma once

#include "core/search/budget.hpp"
#include "core/search/quick/envelope.hpp"
#include "core/sim/ticker.hpp"

namespace shadowbox {

/// Plays the built-in rules on from a state, and keeps the keys.
class Walker {
 public:
  Walker(const World& world, State state) : world_(&world) { go_to(std::move(state)); }

  /// Forgets the keys.
  void go_to(State state);
  void play(Keys held);
  /// Lets go of the keys, and of any ladder, for a few seconds at most. Returns whether the player has come
  /// to rest.
  bool settle();

  const State& state() const { return state_; }
  const Mover& player() const { return state_.movers[world_->slot(world_->player())]; }
  const std::vector<Keys>& keys() const { return keys_; }
  /// Whether it is won or lost. No tick is played after that.
  bool is_over() const { return is_over_; }
  std::size_t ticks() const { return ticks_; }

 private:
  const World* world_;
  Ticker ticker_{max_tick_work};
  State state_;
  std::vector<Keys> keys_;
  bool is_over_ = false;
  std::size_t ticks_ = 0;
};

/// Tries to prove that a platformer has no dead end. A player who lets go comes to rest on ground in the
/// envelope of the start, with no speed and no fraction left. So there are only as many states at rest as
/// positions, and real moves from each are played until all are shown to lead to a win or a loss.
bool proves_no_dead_end(const Envelope& envelope, std::size_t ticks, const Budget& budget);

}  // namespace shadowbox
