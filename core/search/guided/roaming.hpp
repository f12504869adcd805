#pragma once

#include <optional>
#include <vector>

#include "core/search/findings.hpp"
#include "core/search/guided/guide.hpp"
#include "core/sim/keys.hpp"

namespace shadowbox {

/// Looks for the keys of any win for up to this many ticks, by seeded random play.
std::optional<std::vector<Keys>> roam(const World& world, Guide& guide, std::size_t ticks,
                                      const Budget& budget);

/// Likewise for pickups, until all are `reached` in the findings.
void roam_for_pickups(const World& world, std::size_t ticks, const Budget& budget, Findings& findings);

}  // namespace shadowbox
