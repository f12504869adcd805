// Speeding up and slowing down, for `swept` and `platformer`.
#pragma once

#include <optional>

#include "core/scene/speeds.hpp"
#include "core/sim/moves.hpp"

namespace shadowbox {

/// Absent is infinite.
struct Rates {
  std::optional<FineSpeed> acceleration;
  std::optional<FineSpeed> deceleration;
};

void steer_gradually(TickContext& context, Axis axis, std::int32_t wish, const Rates& rates);

/// Takes the player's velocity on one axis toward `wish`, which is -1, 0 or 1, times the step.
inline void steer(TickContext& context, Axis axis, std::int32_t wish, const Rates& rates) {
  if (rates.acceleration || rates.deceleration) return steer_gradually(context, axis, wish, rates);
  context.mover(context.world().player()).velocity[axis] = wish * context.rules().step.fine();
}

/// Moves the player at that velocity, which becomes 0 if the move is cut short.
void move_steered(TickContext& context, Sweeper& sweeper, Axis axis, Nudge nudge);

/// A move of the player that may push and kick.
Move player_move(const TickContext& context, Axis axis, FineSpeed speed, Nudge nudge);

}  // namespace shadowbox
