#pragma once

#include "core/run/simulation.hpp"

namespace shadowbox {

/// Plays keys in a game that is as new, and in one that is started again, and then saved and loaded on the
/// way. If they part, it throws `RefusedTick` with the first tick and body that differ.
void confirm_it_repeats(Simulation& unplayed, Simulation& used, std::span<const Keys> keys);

/// Throws `RefusedTick` for keys that have ended in two ways, and says where they part if it can be seen
/// again.
[[noreturn]] void explain_unrepeated(Simulation& used, std::span<const Keys> keys);

}  // namespace shadowbox
