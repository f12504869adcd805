#include "core/sim/swept.hpp"

#include "core/geometry/boxes.hpp"
#include "core/sim/moves.hpp"

namespace shadowbox {

void tick_swept(Stage& stage, Sweeper& sweeper, Keys keys) {
  const Rules& rules = stage.rules();
  const Vec2 direction = rules.diagonal || !keys.any() ? keys.direction() : direction_of(keys.first());
  stage.state().walking = direction != Vec2{};
  if (stage.state().walking) stage.state().facing = facing_of(direction);
  for (const Axis axis : both_axes) {
    make_move(stage, sweeper,
              {stage.world().player(), axis, direction[axis] * rules.step, player_push_limit(rules),
               direction[across(axis)] == 0 ? Nudge::slide : Nudge::never});
  }
  for (const BodyIndex body : stage.world().drifters()) {
    for (const Axis axis : both_axes) drift(stage, sweeper, body, axis);
  }
  animate(stage);
}

}  // namespace shadowbox
