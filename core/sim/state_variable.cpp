#include "core/sim/state_variable.hpp"

#include <fmt/core.h>

#include "core/scene/words.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

bool StateVariable::describes(const World& world, BodyIndex mover) const {
  if (!world.moves(mover) || owner == Owner::pickup) return false;
  if (owner == Owner::mover)
    return type != Type::flag || (mover != world.player() && !world.parts().teams().empty());
  if (mover != world.player()) return false;
  const Range range = ranges(world, axis).at(0);
  return range.low != range.high || always_shown;
}

}  // namespace shadowbox
