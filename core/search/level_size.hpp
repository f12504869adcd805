// Why a level is too large for a proof, and what would not be.
#pragma once

#include "core/search/findings.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// What multiplies its states most, the greatest first, as in "`acceleration` 0.0833". At most three.
std::vector<std::string> causes_of_size(const World& world);

/// The nearest game with rounder speeds that a short search can exhaust, if there is any.
std::optional<CoarserGame> coarser_game(const World& world, const Budget& budget);

}  // namespace shadowbox
