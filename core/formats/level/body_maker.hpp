#pragma once

#include "core/formats/level/casting.hpp"
#include "core/formats/level/level.hpp"

namespace shadowbox {

/// A level's bodies and backdrop, and the member that each body came from. The bodies have no ids, and may
/// lack names.
struct MadeBodies {
  Scene scene;
  std::vector<const Member*> origins;
};

/// Its notes go to the level.
Result<MadeBodies> make_bodies(Level& level, const Casting& casting);

}  // namespace shadowbox
