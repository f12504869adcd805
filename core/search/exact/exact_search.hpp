#pragma once

#include "core/search/exact/by_halves.hpp"

namespace shadowbox {

/// A search by halves. If that runs out of memory, the search of whole states follows, should it have room
/// for many more.
Findings search_exactly(const World& world, HalvesAim aim, const Budget& budget,
                        ReachRecorder* reach = nullptr, const Meanwhile& meanwhile = {});

}  // namespace shadowbox
