// Tries a level from above and from the side, for when its names and its looks say little.
#pragma once

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Whatever a jump reaches, a walk from above reaches too, so that a walk does is no sign.
enum class Trial : std::uint8_t {
  says_nothing,
  /// The goals and pickups need jumps, which reach them all, and would not if the level were upside down.
  fits_jumps,
  /// Most of the goals and pickups that a walk reaches are beyond even a jump of twice the size.
  fits_only_walks,
};

/// The members have the roles that they would have from the side.
Trial try_both_views(const Level& level, const Casting& casting);

}  // namespace shadowbox
