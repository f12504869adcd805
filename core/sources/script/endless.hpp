#pragma once

#include "core/run/simulation.hpp"
#include "core/sources/script/script_state.hpp"

namespace shadowbox {

/// As `Simulation::sign_of_no_end`, judged from the newest states and some earlier ones. `state` is any of
/// the same game.
std::string sign_of_no_end(ScriptState state, const FoundStates& states, std::optional<std::size_t> depth);

}  // namespace shadowbox
