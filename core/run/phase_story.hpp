#pragma once

#include <string>

#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// The sentence for a phase of a level's parts, of the controller or of a ball.
std::string story_of(const Phase& phase, const World& world);

/// "(3.2, -1)", to two decimals.
std::string velocity_text(Velocity velocity);
/// "3.35", likewise.
std::string speed_text(Velocity velocity);

}  // namespace shadowbox
