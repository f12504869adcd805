#pragma once

#include "core/sim/sweeper.hpp"

namespace shadowbox {

/// Top-down movement in which nothing is ever skipped.
void tick_swept(TickContext& context, Sweeper& sweeper, Keys keys);

}  // namespace shadowbox
