#include "core/rules/steering.hpp"

#include <algorithm>

#include "core/rules/balls.hpp"

namespace shadowbox {
namespace {

std::optional<FineSpeed> rate_for(FineSpeed speed, FineSpeed target, const Rates& rates) {
  const FineSpeed forward = speed * sign(target);
  if (target == 0 || forward > std::abs(target)) return rates.deceleration;
  if (forward >= 0) return rates.acceleration;
  if (!rates.acceleration || !rates.deceleration) return std::nullopt;
  return std::max(*rates.acceleration, *rates.deceleration);
}

}  // namespace

void steer_gradually(TickContext& context, Axis axis, std::int32_t wish, const Rates& rates) {
  const BodyIndex player = context.world().player();
  FineSpeed& speed = context.mover(player).velocity[axis];
  const FineSpeed target = wish * context.rules().step.fine();
  const FineSpeed earlier = std::exchange(speed, target);
  if (earlier == target) return;
  if (const auto rate = rate_for(earlier, target, rates))
    speed = std::clamp(target, earlier - *rate, earlier + *rate);
  context.note([&] {
    return Phase{.kind = PhaseKind::steer,
                 .body = player,
                 .direction = along(axis, 1),
                 .amount = wish,
                 .speed = speed,
                 .earlier = earlier};
  });
}

Move player_move(const TickContext& context, Axis axis, FineSpeed speed, Nudge nudge) {
  return {.body = context.world().player(),
          .axis = axis,
          .speed = speed,
          .push_limit = player_push_limit(context.rules()),
          .nudge = nudge,
          .after_stretch = context.rules().kick ? kick_balls : nullptr};
}

void move_steered(TickContext& context, Sweeper& sweeper, Axis axis, Nudge nudge) {
  FineSpeed& speed = context.mover(context.world().player()).velocity[axis];
  if (speed == 0) context.mover(context.world().player()).carry[axis] = 0;
  if (speed != 0 && make_move(context, sweeper, player_move(context, axis, speed, nudge))) speed = 0;
}

}  // namespace shadowbox
