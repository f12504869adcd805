#pragma once

#include "core/search/findings.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

enum class HalvesAim : std::uint8_t {
  /// Every position and a shortest example of each kind of fault. It plays on through wins, so `reached` may
  /// have too much.
  faults,
  /// The same if there is no fault. Neither this nor the next looks for pickups.
  first_fault,
  first_win,
  /// The shortest win, dead ends and pickups.
  design,
  /// Those and every position. At any fault it is `answered`, with no example, since a shortest one may lie
  /// past a win.
  design_and_positions,
};

/// Tries every key sequence in a playable world, breadth first, as `search_whole_states` does. It plays a
/// tick only where the player is near something else that can change, and otherwise remembers one. That makes
/// it many times as quick, but where the player's own states are most of the work it needs more memory.
Findings search_by_halves(const World& world, HalvesAim aim, const Budget& budget,
                          ReachRecorder* reach = nullptr, const Meanwhile& meanwhile = {});

}  // namespace shadowbox
