// Signs that a level has an up and a down. Seen from above, no side of a wall is special.
#pragma once

#include "core/formats/guess/floor_plan.hpp"

namespace shadowbox {

// In each plan, whatever has a mark can be stood on.

/// How many objects rest on a wall, whether their names are known or not. It is 0 unless that is many of
/// them, and far more than touch a wall on any other side.
int resting_objects(const FloorPlan& plan, const Casting& casting);

/// Whether far more of the spikes and the like are on a wall than beside or under one.
bool hazards_lie_on_floors(const FloorPlan& plan, const Level& level, const Casting& casting);

/// Whether the floors have at least twice as many steps as the ceilings.
bool has_uneven_floors(const FloorPlan& plan);

/// Whether there are thin bars that touch nothing, and nearly all of them are level.
bool has_floating_ledges(const FloorPlan& plan);

}  // namespace shadowbox
