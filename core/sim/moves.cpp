#include "core/sim/moves.hpp"

#include <limits>
#include "core/geometry/boxes.hpp"
#include "core/geometry/projection.hpp"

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
  if (move.after_stretch != nullptr) move.after_stretch(context, sweeper, direction, false);
}

/// The pixels after which the player first overlaps no ladder, or more than `most`.
std::int32_t way_off_ladders(const TickContext& context, Vec2 direction, std::int32_t most) {
  const Placed player = context.placed(context.world().player());
  std::int64_t way = 1;
  for (std::int64_t tried = 0; tried != way && way <= most;) {
    tried = way;
    const Box there = shifted(player.bounds(), direction * static_cast<std::int32_t>(tried));
    context.world().parts().ladders_near(there, [&](BodyIndex ladder) {
      context.spend(1, context.world().player());
      const Passage inside = passage(player, context.placed(ladder), direction);
      if (inside.first <= tried && inside.last >= tried) way = std::max(way, inside.last + 1);
    });
  }
  return static_cast<std::int32_t>(way);
}

/// Most moves are short and have nothing near, and so need no plan. Returns whether this is one.
bool go_freely(TickContext& context, BodyIndex body, Vec2 direction, std::int32_t distance) {
  constexpr std::int32_t short_move = 16;
  if (distance > short_move || !context.is_clear_for(body, swept(context.bounds(body), direction * distance)))
    return false;
  context.shift(body, direction * distance);
  context.note([&] {
    return Phase{.kind = PhaseKind::travel, .body = body, .direction = direction, .amount = distance};
  });
  context.touches().tell(context);
  return true;
}

}  // namespace

bool make_move(TickContext& context, Sweeper& sweeper, const Move& move) {
  Mover& mover = context.mover(move.body);
  std::int32_t& carry = mover.carry[move.axis];
  if (move.speed == 0) {
    carry = 0;
    return false;
  }
  const FineSpeed carried = carry;
  const FineSpeed total = carry + move.speed;
  carry = static_cast<std::int32_t>(total % fine_pixel);
  const Vec2 direction = along(move.axis, sign(move.speed));
  auto rest = static_cast<std::int32_t>(std::abs(total / fine_pixel));
  context.note([&] {
    return Phase{.kind = PhaseKind::want,
                 .body = move.body,
                 .direction = direction,
                 .amount = rest,
                 .speed = move.speed,
                 .earlier = carried};
  });
  if (rest == 0 || go_freely(context, move.body, direction, rest)) return false;
  while (rest > 0) {
    const std::int32_t end = move.ends_off_ladder ? way_off_ladders(context, direction, rest) : rest + 1;
    const MoveResult reach =
        sweeper.plan(context, move.body, mover.position, direction, std::min(rest, end), move.push_limit);
    sweeper.carry_out(context);
    if (move.after_stretch != nullptr) move.after_stretch(context, sweeper, direction, reach.blocked());
    context.touches().tell(context);
    if (!reach.blocked()) {
      if (end <= rest) carry = 0;
      break;
    }
    const Vec2 aside = find_way_round(context, sweeper, move, direction);
    if (aside == Vec2{}) {
      carry = 0;
      return true;
    }
    nudge(context, sweeper, move, direction, aside, reach.blocker.other);
    context.touches().tell(context);
    rest -= reach.distance + 1;
  }
  return false;
}

void drift(TickContext& context, Sweeper& sweeper, BodyIndex body, Axis axis) {
  FineSpeed& speed = context.mover(body).velocity[axis];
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
