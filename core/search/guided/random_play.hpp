// Playing key sequences one at a time, for scenes too big to exhaust.
#pragma once

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"
#include "core/search/reach.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {

/// How many ticks of this game are as much work as `ticks` of a small one.
std::size_t scaled_effort(const Simulation& game, std::size_t ticks);

/// Plays seeded random keys for up to this many ticks, and adds a shrunk example of each kind of fault that
/// the findings lack.
void play_at_random(const Simulation& game, std::size_t ticks, const Budget& budget, Findings& findings,
                    ReachRecorder* reach);

/// The same after a search that stopped short where there can be faults, with about as much work as that had.
void look_further_for_faults(const Simulation& game, const Budget& budget, Findings& findings,
                             ReachRecorder* reach);

/// The example less every stretch of ticks and every change of keys that it works without, as far as this
/// many ticks of play find them.
Example shrunk(const Simulation& game, Example example, std::size_t ticks, const Budget& budget);
/// The same in a trial of the caller's, until that has played `effort` ticks.
Example shrunk(Trial& trial, Example example, std::size_t effort, const Budget& budget);

/// Cuts the keys after the first tick of this kind, and says whether there is one.
bool cut_at(EventKind kind, std::vector<Keys>& keys, Trial& trial);

}  // namespace shadowbox
