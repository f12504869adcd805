#include "core/sim/moves.hpp"

#include "core/geometry/boxes.hpp"

namespace shadowbox {
namespace {

/// The shortest way aside from which the blocked pixel can be made, or zero when there is none.
Vec2 find_way_round(const TickContext& context, Sweeper& sweeper, const Move& move, Vec2 direction) {
  const std::int32_t furthest = context.rules().nudge;
  if (move.nudge == Nudge::never || furthest == 0) return {};
  const Vec2 from = context.placed(move.body).position;
  const auto room = [&](Vec2 side) {
    return sweeper.plan(context, move.body, from, side, furthest, 0).distance;
  };
  const auto opens = [&](Vec2 aside) {
    return !sweeper.plan(context, move.body, from + aside, direction, 1, move.push_limit).blocked();
  };
  const Vec2 side = along(across(move.axis), 1);
  const std::int32_t negative_room = room(side * -1);
  const std::int32_t positive_room = move.nudge == Nudge::climb ? 0 : room(side);
  for (std::int32_t d = 1; d <= std::max(negative_room, positive_room); ++d) {
    if (d <= negative_room && opens(side * -d)) return side * -d;
    if (d <= positive_room && opens(side * d)) return side * d;
  }
  return {};
}

void nudge(TickContext& context, Sweeper& sweeper, const Move& move, Vec2 direction, Vec2 aside,
           BodyIndex blocker) {
  const bool climbs = move.nudge == Nudge::climb;
  context.shift(move.body, climbs ? aside : Vec2{sign(aside.x), sign(aside.y)});
  context.note([&] {
    return Phase{.kind = climbs ? PhaseKind::climb : PhaseKind::nudge,
                 .body = move.body,
                 .other = blocker,
                 .direction = direction,
                 .amount = std::abs(aside.x + aside.y)};
  });
  if (!climbs) return;
  sweeper.plan(context, move.body, context.placed(move.body).position, direction, 1, move.push_limit);
  sweeper.carry_out(context);
}

}  // namespace

bool make_move(TickContext& context, Sweeper& sweeper, const Move& move) {
  Mover& mover = context.mover(move.body);
  Speed& carry = mover.carry[move.axis];
  if (move.speed == 0) {
    carry = 0;
    return false;
  }
  const Speed carried = carry;
  const Speed total = carry + move.speed;
  carry = total % 100;
  const Vec2 direction = along(move.axis, sign(move.speed));
  std::int32_t rest = std::abs(total / 100);
  context.note([&] {
    return Phase{.kind = PhaseKind::want,
                 .body = move.body,
                 .direction = direction,
                 .amount = rest,
                 .speed = move.speed,
                 .earlier = carried};
  });
  while (rest > 0) {
    const MoveResult reach =
        sweeper.plan(context, move.body, mover.position, direction, rest, move.push_limit);
    sweeper.carry_out(context);
    if (!reach.blocked()) break;
    const Vec2 aside = find_way_round(context, sweeper, move, direction);
    if (aside == Vec2{}) {
      carry = 0;
      return true;
    }
    nudge(context, sweeper, move, direction, aside, reach.blocker.other);
    rest -= reach.distance + 1;
  }
  return false;
}

void drift(TickContext& context, Sweeper& sweeper, BodyIndex body, Axis axis) {
  Speed& speed = context.mover(body).velocity[axis];
  if (!make_move(context, sweeper, {body, axis, speed})) return;
  speed = -speed;
  context.note([&] {
    return Phase{
        .kind = PhaseKind::rebound, .body = body, .direction = along(axis, -sign(speed)), .speed = speed};
  });
}

void animate(TickContext& context) {
  constexpr std::int64_t stride = 14;
  for (const BodyIndex body : context.disturbed()) {
    const Vec2 from = context.origin(body).position;
    Mover& mover = context.mover(body);
    const Axis axis = from.x != mover.position.x ? Axis::x : Axis::y;
    if (floor_divide(from[axis], stride) != floor_divide(mover.position[axis], stride)) mover.frame ^= 1U;
  }
}

}  // namespace shadowbox
