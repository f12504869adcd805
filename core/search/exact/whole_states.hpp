#pragma once

#include <optional>
#include <vector>

#include "core/search/budget.hpp"
#include "core/search/findings.hpp"
#include "core/search/reach.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

enum class Aim : std::uint8_t {
  /// Every position, a shortest example of each kind of fault, and the shortest win.
  everything,

  /// The same as `everything` if there is no fault.
  first_fault,
  /// Looks for no faults, and counts no positions.
  first_win,
};

/// Tries every key sequence in a playable world, breadth first, with a tick for each and a few bytes for each
/// state. It knows nothing of dead ends and pickups. A recorder, if given, is told where bodies get to. Like
/// every search, it throws `RefusedTick` rather than answer without a tick that is over its limit.
Findings search_whole_states(const World& world, Aim aim, const Budget& budget,
                             ReachRecorder* reach = nullptr);

/// The same, as far as the first event of a kind.
Findings search_whole_states_until(const World& world, EventKind kind, const Budget& budget);

}  // namespace shadowbox
