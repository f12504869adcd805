#pragma once

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Settles which guessed doors and portals are ways out, which a pickup opens, and which stay shut. Whatever
/// the game's own code must decide gets a `Doubt`.
void settle_doors(Casting& casting);
/// The last step of that, which holds even where nothing is guessed: a switch or a lock with no role does
/// nothing.
void doubt_idle_workings(Casting& casting);

}  // namespace shadowbox
