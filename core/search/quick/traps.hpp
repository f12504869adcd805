#pragma once

#include "core/search/quick/coarse_map.hpp"
#include "core/search/quick/envelope.hpp"

namespace shadowbox {

/// The places where a player of the built-in rules gets stuck, the soonest first. The map and the envelope,
/// which are of the start, point to suspects, and each is proved or cleared by starting from it. A recorder,
/// if given, is told which positions they cover.
std::vector<Trap> find_traps(const Simulation& game, const CoarseMap& map, Terrains& terrains,
                             const Envelope* envelope, std::size_t ticks, const Budget& budget,
                             ReachRecorder* reach);

/// In a puzzle on a grid: the first push that leaves a crate where it can never get to a goal.
std::optional<Trap> find_dead_push(const World& world, std::size_t states);

}  // namespace shadowbox
