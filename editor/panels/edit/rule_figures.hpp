// What the values amount to, in sentences. Each is empty if there is nothing to say.
#pragma once

#include <string>

#include "core/sim/world.hpp"

namespace shadowbox {

std::string step_figures(const World& world, const Scene& scene);
std::string run_figures(const Rules& rules);
/// `cell` is the grid's, in pixels.
std::string jump_figures(const Rules& rules, std::int32_t cell);
std::string ball_figures(const Rules& rules);

}  // namespace shadowbox
