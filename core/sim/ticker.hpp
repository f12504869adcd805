#pragma once

#include "core/sim/stage.hpp"
#include "core/sim/sweeper.hpp"

namespace shadowbox {

/// The one tick that everything calls. It holds only working memory, so one ticker serves any worlds and
/// states in any order, though only one thread at a time.
class Ticker {
 public:
  /// The world must be playable. A log, if given, is cleared first.
  void tick(const World& world, State& state, Keys keys, TickLog* log = nullptr);

  /// Whether there are goals and each overlaps a body of the kind that it accepts.
  bool won(const World& world, const State& state);

 private:
  Stage stage_;
  Sweeper sweeper_;
  State judged_;
};

}  // namespace shadowbox
