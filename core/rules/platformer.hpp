#pragma once

#include "core/sim/sweeper.hpp"

namespace shadowbox {

/// Swept movement seen from the side, with gravity and jumping.
void tick_platformer(TickContext& context, Sweeper& sweeper, Keys keys);

}  // namespace shadowbox
