#pragma once

#include "core/sim/sweeper.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// The one tick of the built-in rules. It holds only working memory, so one ticker serves any worlds and
/// states in any order, though only one thread at a time.
class Ticker {
 public:
  /// With a limit, such as `max_tick_work`, a tick may throw `RefusedTick`.
  explicit Ticker(std::size_t most_work = std::numeric_limits<std::size_t>::max()) : context_(most_work) {}

  /// The world must be playable. A log, if given, is cleared first.
  void tick(const World& world, State& state, Keys keys, TickLog* log = nullptr);

  /// Whether the run is not lost, and enough goals are filled.
  bool won(const World& world, const State& state);

  // The same in two parts. Taking positions costs a look at every mover, and is needless while the world and
  // the state are just as this ticker left them. So under `swept` a body at rest costs nothing.
  void take_positions(const World& world, const State& state) { context_.take_positions(world, state); }
  void tick_on(const World& world, State& state, Keys keys, TickLog* log = nullptr);
  bool has_won(const World& world, const State& state) const;

  void limit_work(std::size_t most) { context_.limit_work(most); }
  /// As `TickContext::note_looks`.
  void note_looks(std::span<Box> looks) { context_.note_looks(looks); }

  /// For asking what is where between ticks, with no key held. It lasts until the next call.
  const TickContext& look(const World& world, State& state);

 private:
  TickContext context_;
  Sweeper sweeper_;
};

}  // namespace shadowbox
