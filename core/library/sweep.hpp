#pragma once

#include <shadowbox/game.hpp>

#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// `Game::sweep`.
Slide sweep_shape(const TickContext& context, Placed shape, Vec2 by, BodyIndex ignored);

}  // namespace shadowbox
