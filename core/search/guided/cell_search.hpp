#pragma once

#include <optional>
#include <vector>

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"
#include "core/search/guided/guide.hpp"

namespace shadowbox {

/// Looks for the keys of any win for up to this many ticks, by seeded random play.
std::optional<std::vector<Keys>> win_from_cells(const Simulation& game, Guide& guide, std::size_t ticks,
                                                const Budget& budget);

/// Likewise for pickups, until the findings know of all.
void pickups_from_cells(const Simulation& game, std::size_t ticks, const Budget& budget, Findings& findings);

}  // namespace shadowbox
