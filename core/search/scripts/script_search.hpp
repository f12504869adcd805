#pragma once

#include "core/search/findings.hpp"
#include "core/search/reach.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// Tries every key sequence on a script, breadth first. It notes the first event of each kind that is
/// `watched`, and ends at any that is `enough`, which may be a win. If none is, it looks for dead ends too.
///
/// Every example has been played from a fresh start. An error in the script throws `RefusedTick`, with the
/// keys that lead to it.
Findings search_script(const World& world, EventMask watched, EventMask enough, const Budget& budget,
                       ReachRecorder* reach = nullptr, const Meanwhile& meanwhile = {});

}  // namespace shadowbox
