// What the values amount to, in sentences. Each is empty if there is nothing to say.
#pragma once

#include <string>

#include "core/sim/world.hpp"

namespace shadowbox {

std::string step_readout(const World& world, const Scene& scene);
std::string run_readout(const Rules& rules);
/// `cell` is the grid's, in pixels.
std::string jump_readout(const Rules& rules, std::int32_t cell);
std::string ball_readout(const Rules& rules);

}  // namespace shadowbox
