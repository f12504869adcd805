#pragma once

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Where a player could start in a level that has none: on a floor, in the part that has the most in it. It
/// is a square of the field, or empty if all are solid.
std::optional<Box> start_spot(const Level& level, const Casting& casting, bool side_view);

}  // namespace shadowbox
