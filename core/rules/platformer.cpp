#include "core/rules/platformer.hpp"

#include "core/sim/moves.hpp"

namespace shadowbox {
namespace {

constexpr Vec2 down{0, 1};

/// What the body stands on: it is standing when the result is blocked.
MoveResult footing(TickContext& context, Sweeper& sweeper, BodyIndex body) {
  const Mover& mover = context.mover(body);
  const MoveResult reach = sweeper.plan(context, body, mover.position, down, 1, 0);
  return mover.velocity.y < 0 ? MoveResult{} : reach;
}

void pull(TickContext& context, BodyIndex body, const MoveResult& ground) {
  Speed& speed = context.mover(body).velocity.y;
  const Speed earlier = speed;
  speed = ground.blocked() ? 0 : std::min(speed + context.rules().gravity, context.rules().max_fall);
  context.note([&] {
    return Phase{.kind = PhaseKind::pull,
                 .body = body,
                 .other = ground.blocker.other,
                 .speed = speed,
                 .earlier = earlier,
                 .stop = ground.stop};
  });
}

void rise_or_fall(TickContext& context, Sweeper& sweeper, BodyIndex body) {
  Speed& speed = context.mover(body).velocity.y;
  Move move{body, Axis::y, speed};
  if (body == context.world().player() && speed < 0) {
    move.push_limit = player_push_limit(context.rules());
    move.nudge = Nudge::slide;
  }
  if (!make_move(context, sweeper, move)) return;
  speed = 0;
  context.note([&] { return Phase{.kind = PhaseKind::halt, .body = body, .earlier = move.speed}; });
}

/// Keeps a player who has walked down a slope or a low step on the ground.
void follow_ground(TickContext& context, Sweeper& sweeper, BodyIndex player) {
  const MoveResult drop =
      sweeper.plan(context, player, context.mover(player).position, down, context.rules().nudge + 1, 0);
  if (!drop.blocked() || drop.distance == 0) return;
  context.shift(player, down * drop.distance);
  context.note([&] {
    return Phase{.kind = PhaseKind::follow,
                 .body = player,
                 .other = drop.blocker.other,
                 .direction = down,
                 .amount = drop.distance};
  });
}

void run(TickContext& context, Sweeper& sweeper, std::int32_t direction) {
  const BodyIndex player = context.world().player();
  const bool stood = footing(context, sweeper, player).blocked();
  context.state().walking = direction != 0;
  if (direction != 0) context.state().facing = facing_of({direction, 0});
  make_move(
      context, sweeper,
      {player, Axis::x, direction * context.rules().step, player_push_limit(context.rules()), Nudge::climb});
  if (stood) follow_ground(context, sweeper, player);
}

void jump_or_pull(TickContext& context, Sweeper& sweeper, bool wants_to_jump) {
  const BodyIndex player = context.world().player();
  const MoveResult ground = footing(context, sweeper, player);
  std::int32_t& counter = context.state().ground;
  counter = ground.blocked() ? context.rules().coyote + 1 : std::max(counter - 1, 0);
  context.note([&] {
    return Phase{.kind = PhaseKind::ground,
                 .body = player,
                 .other = ground.blocker.other,
                 .amount = counter,
                 .stop = ground.stop};
  });
  if (ground.blocked()) sweeper.report_blockers(context);
  if (!wants_to_jump || counter == 0) return pull(context, player, ground);
  Mover& mover = context.mover(player);
  mover.velocity.y = -context.rules().jump;
  mover.carry.y = 0;
  counter = 0;
  context.note([&] {
    return Phase{.kind = PhaseKind::jump, .body = player, .speed = mover.velocity.y, .stop = ground.stop};
  });
}

}  // namespace

void tick_platformer(TickContext& context, Sweeper& sweeper, Keys keys) {
  run(context, sweeper, keys.direction().x);
  jump_or_pull(context, sweeper, keys.up);
  rise_or_fall(context, sweeper, context.world().player());
  for (const BodyIndex body : context.world().pushables()) {
    drift(context, sweeper, body, Axis::x);
    const MoveResult ground = footing(context, sweeper, body);
    pull(context, body, ground);
    if (ground.blocked()) sweeper.report_blockers(context);
    rise_or_fall(context, sweeper, body);
  }
  animate(context);
}

}  // namespace shadowbox
