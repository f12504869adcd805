#include "core/sim/platformer.hpp"

#include "core/sim/moves.hpp"

namespace shadowbox {
namespace {

constexpr Vec2 down{0, 1};

/// What the body stands on: it is standing when the result is blocked.
Reach footing(Stage& stage, Sweeper& sweeper, BodyIndex body) {
  const Mover& mover = stage.mover(body);
  const Reach reach = sweeper.plan(stage, body, mover.position, down, 1, 0);
  return mover.velocity.y < 0 ? Reach{} : reach;
}

void pull(Stage& stage, BodyIndex body, const Reach& ground) {
  Speed& speed = stage.mover(body).velocity.y;
  const Speed earlier = speed;
  speed = ground.blocked() ? 0 : std::min(speed + stage.rules().gravity, stage.rules().max_fall);
  stage.note([&] {
    return Phase{.kind = PhaseKind::pull,
                 .body = body,
                 .other = ground.blocker.other,
                 .speed = speed,
                 .earlier = earlier,
                 .stop = ground.stop};
  });
}

void rise_or_fall(Stage& stage, Sweeper& sweeper, BodyIndex body) {
  Speed& speed = stage.mover(body).velocity.y;
  Move move{body, Axis::y, speed};
  if (body == stage.world().player() && speed < 0) {
    move.push_limit = player_push_limit(stage.rules());
    move.nudge = Nudge::slide;
  }
  if (!make_move(stage, sweeper, move)) return;
  speed = 0;
  stage.note([&] { return Phase{.kind = PhaseKind::halt, .body = body, .earlier = move.speed}; });
}

/// Keeps a player who has walked down a slope or a low step on the ground.
void follow_ground(Stage& stage, Sweeper& sweeper, BodyIndex player) {
  const Reach drop =
      sweeper.plan(stage, player, stage.mover(player).position, down, stage.rules().nudge + 1, 0);
  if (!drop.blocked() || drop.distance == 0) return;
  stage.shift(player, down * drop.distance);
  stage.note([&] {
    return Phase{.kind = PhaseKind::follow,
                 .body = player,
                 .other = drop.blocker.other,
                 .direction = down,
                 .amount = drop.distance};
  });
}

void run(Stage& stage, Sweeper& sweeper, std::int32_t direction) {
  const BodyIndex player = stage.world().player();
  const bool stood = footing(stage, sweeper, player).blocked();
  stage.state().walking = direction != 0;
  if (direction != 0) stage.state().facing = facing_of({direction, 0});
  make_move(
      stage, sweeper,
      {player, Axis::x, direction * stage.rules().step, player_push_limit(stage.rules()), Nudge::climb});
  if (stood) follow_ground(stage, sweeper, player);
}

void jump_or_pull(Stage& stage, Sweeper& sweeper, bool wants_to_jump) {
  const BodyIndex player = stage.world().player();
  const Reach ground = footing(stage, sweeper, player);
  std::int32_t& counter = stage.state().ground;
  counter = ground.blocked() ? stage.rules().coyote + 1 : std::max(counter - 1, 0);
  stage.note([&] {
    return Phase{.kind = PhaseKind::ground,
                 .body = player,
                 .other = ground.blocker.other,
                 .amount = counter,
                 .stop = ground.stop};
  });
  if (ground.blocked()) sweeper.report_blockers(stage);
  if (!wants_to_jump || counter == 0) return pull(stage, player, ground);
  Mover& mover = stage.mover(player);
  mover.velocity.y = -stage.rules().jump;
  mover.carry.y = 0;
  counter = 0;
  stage.note([&] {
    return Phase{.kind = PhaseKind::jump, .body = player, .speed = mover.velocity.y, .stop = ground.stop};
  });
}

}  // namespace

void tick_platformer(Stage& stage, Sweeper& sweeper, Keys keys) {
  run(stage, sweeper, keys.direction().x);
  jump_or_pull(stage, sweeper, keys.up);
  rise_or_fall(stage, sweeper, stage.world().player());
  for (const BodyIndex body : stage.world().pushables()) {
    drift(stage, sweeper, body, Axis::x);
    const Reach ground = footing(stage, sweeper, body);
    pull(stage, body, ground);
    if (ground.blocked()) sweeper.report_blockers(stage);
    rise_or_fall(stage, sweeper, body);
  }
  animate(stage);
}

}  // namespace shadowbox
