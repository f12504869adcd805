#pragma once

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// Tries every key sequence on any game, breadth first. It notes the first event of each kind that is
/// `watched`, and ends at any that is `enough`, which may be a win. If none is, it looks for dead ends too.
///
/// Every example has been played from a fresh start. An error in a script throws `RefusedTick`, with the
/// keys that lead to it.
Findings search_breadth_first(const Simulation& game, EventMask watched, EventMask enough,
                              const Budget& budget, ReachRecorder* reach = nullptr,
                              const Meanwhile& meanwhile = {});

}  // namespace shadowbox
