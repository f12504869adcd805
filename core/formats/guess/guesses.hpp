#pragma once

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// What a sign comes to when nothing else is taken into account.
Role usual_role(Sign sign, bool side_view);

/// Gives a role to each member that the user gave none, by its clue and by what else the level has.
void guess_roles(const Level& level, Casting& casting, bool side_view);

/// What a collision shape's own clue makes of it, in a tile that has this role. Empty if that says no more.
std::optional<Role> guess_shape(const Clue& clue, Role of_tile);

}  // namespace shadowbox
