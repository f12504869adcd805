#pragma once

#include "core/search/budget.hpp"
#include "core/search/states/state_store.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// Goes on from a hash with how one tick ended.
std::uint32_t with_outcome(std::uint32_t hash, KeySet keys, const State& next, const TickLog& log);

struct KeptVerdict {
  /// Why it is more than an index, if that was found.
  std::string harm;
  bool was_interrupted = false;
};

/// Tests that what a script keeps outside its state is only an index. `outcomes` has a hash of the ticks from
/// each of the first states, as they went in the search. It plays them all again in the opposite order,
/// repeats ticks to see that nothing builds up, and plays random games from a fresh start.
KeptVerdict test_what_is_kept(const World& world, const StateStore& states,
                              const std::deque<std::uint32_t>& outcomes, const Kept& kept,
                              const Budget& budget);

}  // namespace shadowbox
