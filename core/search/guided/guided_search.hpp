#pragma once

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"

namespace shadowbox {

/// Looks for any win for up to this many ticks, if the budget allows them. Finding none proves nothing.
std::optional<Example> guided_win(const Simulation& game, std::size_t ticks, const Budget& budget);

}  // namespace shadowbox
