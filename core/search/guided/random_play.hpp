// Playing key sequences one at a time, for scenes too big to exhaust.
#pragma once

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// How many ticks of this game are as much work as `ticks` of a small one.
std::size_t scaled_effort(const Simulation& game, std::size_t ticks);

/// Plays seeded random keys for up to this many ticks, and adds a shrunk example of each kind of fault that
/// the findings lack.
void play_at_random(const Simulation& game, std::size_t ticks, const Budget& budget, Findings& findings,
                    ReachRecorder* reach);

/// The example less every stretch of ticks and every change of keys that it works without, as far as a
/// bounded effort finds them.
Example shrunk(const Simulation& game, Example example, const Budget& budget);

}  // namespace shadowbox
