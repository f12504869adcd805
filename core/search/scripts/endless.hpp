#pragma once

#include "core/search/states/state_store.hpp"

namespace shadowbox {

/// Why a script's states seem to have no end, judged from the newest and some earlier ones. Empty if nothing
/// suggests it. They must be in the order of a breadth-first search that has gone this many ticks deep. With
/// no depth, a number's growing is no sign: in a search that a small budget has cut short, any may be on its
/// way up.
std::string sign_of_no_end(const World& world, const StateStore& states, std::optional<std::size_t> depth);

}  // namespace shadowbox
