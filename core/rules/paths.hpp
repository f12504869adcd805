#pragma once

#include "core/sim/sweeper.hpp"

namespace shadowbox {

bool move_teams(TickContext& context, Sweeper& sweeper);

/// Takes each team to its next place, with whatever it pushes and carries. Returns false if the player is
/// crushed, which ends the tick.
inline bool follow_paths(TickContext& context, Sweeper& sweeper) {
  return context.state().offsets.empty() || move_teams(context, sweeper);
}

}  // namespace shadowbox
