#pragma once

#include "core/run/simulation.hpp"
#include "core/sources/script/script_state.hpp"

namespace shadowbox {

/// Names a table of a script's that multiplies the newest states or makes each large, and says what to do
/// about it. Empty if there is none. `state` is any of the same game.
std::string costly_table(ScriptState state, const FoundStates& states);

}  // namespace shadowbox
