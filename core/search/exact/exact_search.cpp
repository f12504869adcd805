#include "core/search/exact/exact_search.hpp"

#include "core/search/exact/whole_states.hpp"
#include "core/sim/state_code.hpp"

namespace shadowbox {

Findings search_exactly(const World& world, HalvesAim aim, const Budget& budget, ReachRecorder* reach,
                        const Meanwhile& meanwhile) {
  Findings by_halves = search_by_halves(world, aim, budget, reach, meanwhile);
  const std::size_t bytes =
      StateCoder(world, StateCoder::Twins::told_apart, StateCoder::Share::what_matters).bytes();
  if (by_halves.ending != Ending::memory_limit ||
      std::uint64_t{by_halves.states} * (bytes * 5 / 4 + 2) > budget.memory ||
      (aim == HalvesAim::design && by_halves.win))
    return by_halves;
  const bool wants_win = aim == HalvesAim::first_win || aim == HalvesAim::design;
  Findings whole = search_whole_states(
      world,
      wants_win ? Aim::first_win : (aim == HalvesAim::first_fault ? Aim::first_fault : Aim::everything),
      budget, reach);
  if (!whole.complete() && whole.states <= by_halves.states) {
    by_halves.ending = whole.ending;
    return by_halves;
  }
  whole.reached = by_halves.reached;
  whole.pickup_keys = by_halves.pickup_keys;
  whole.dead_end = by_halves.dead_end;
  whole.has_no_dead_end = by_halves.has_no_dead_end;
  whole.reaches_no_more = by_halves.reaches_no_more;
  return whole;
}

}  // namespace shadowbox
