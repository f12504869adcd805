#include "core/rules/swept.hpp"

#include "core/geometry/boxes.hpp"
#include "core/sim/moves.hpp"

namespace shadowbox {

void tick_swept(TickContext& context, Sweeper& sweeper, Keys keys) {
  const Rules& rules = context.rules();
  const Vec2 direction = rules.diagonal || !keys.any() ? keys.direction() : direction_of(keys.first());
  context.state().walking = direction != Vec2{};
  if (context.state().walking) context.state().facing = facing_of(direction);
  for (const Axis axis : both_axes) {
    make_move(context, sweeper,
              {context.world().player(), axis, direction[axis] * rules.step, player_push_limit(rules),
               direction[across(axis)] == 0 ? Nudge::slide : Nudge::never});
  }
  for (const BodyIndex body : context.world().drifters()) {
    for (const Axis axis : both_axes) drift(context, sweeper, body, axis);
  }
  animate(context);
}

}  // namespace shadowbox
