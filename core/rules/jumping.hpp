// What decides a platformer's vertical speed.
#pragma once

#include "core/sim/sweeper.hpp"

namespace shadowbox {

/// What a mover stands on: it is standing when the result is blocked.
MoveResult footing(TickContext& context, Sweeper& sweeper, BodyIndex body);

/// A body's vertical speed becomes 0 on the ground, and otherwise gains `gravity` up to `most`.
void pull(TickContext& context, BodyIndex body, const MoveResult& ground, FineSpeed gravity, FineSpeed most);

/// After the player's run: climbing, the counters, and a launch or else the pull.
void jump_or_pull(TickContext& context, Sweeper& sweeper);

/// Reports a landing, if the player was in the air.
void touch_down(TickContext& context, BodyIndex ground);

/// Whether a press of jump is told from a hold.
bool reads_presses(const Rules& rules);

}  // namespace shadowbox
