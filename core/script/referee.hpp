// What happens between the ticks of a script, without its say.
#pragma once

#include "core/script/board.hpp"
#include "core/script/lua/sandbox.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// After a script's tick: reports its faults, and lets hazards, the pit, pickups and doors act.
void judge_tick(lua_State* lua, Board& board, TickContext& context);

/// Whether the goals are filled. The board must agree with the state.
bool goals_are_filled(Board& board, const State& state);

}  // namespace shadowbox
