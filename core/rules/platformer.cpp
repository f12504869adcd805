#include <algorithm>
#include <array>

#include "core/rules/balls.hpp"
#include "core/rules/jumping.hpp"
#include "core/rules/paths.hpp"
#include "core/rules/platformer_variables.hpp"
#include "core/rules/rulesets.hpp"
#include "core/rules/steering.hpp"
#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

constexpr Vec2 down{0, 1};

void halt(TickContext& context, BodyIndex body) {
  const FineSpeed earlier = std::exchange(context.mover(body).velocity.y, 0);
  context.note([&] { return Phase{.kind = PhaseKind::halt, .body = body, .earlier = earlier}; });
}

void rise_or_fall(TickContext& context, Sweeper& sweeper, Keys keys) {
  const Rules& rules = context.rules();
  const BodyIndex player = context.world().player();
  const bool climbing = context.state().controller.climbing;
  const FineSpeed speed = climbing ? keys.direction().y * rules.climb.value_or(rules.step.fine())
                                   : context.mover(player).velocity.y;
  Move move = player_move(context, Axis::y, speed, speed < 0 ? Nudge::slide : Nudge::never);
  if (speed >= 0) move.push_limit = 0;
  move.ends_off_ladder = climbing && speed < 0;
  if (climbing && speed != 0) context.state().walking = true;
  if (!make_move(context, sweeper, move) || climbing) return;
  halt(context, player);
  if (speed < 0) return;
  touch_down(context, context.log() == nullptr ? no_body : first_met(context, player, down, [](BodyIndex) {
               return true;
             }));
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
  context.touches().tell(context);
}

void run(TickContext& context, Sweeper& sweeper, std::int32_t wish) {
  const Rules& rules = context.rules();
  const BodyIndex player = context.world().player();
  Controller& controller = context.state().controller;
  const bool stood = stands(context, player);
  const Vec2 from = context.mover(player).position;
  context.state().walking = wish != 0;
  if (wish != 0) context.state().facing = facing_of({wish, 0});
  if (controller.lock > 0) {
    --controller.lock;
    context.note([&] {
      return Phase{.kind = PhaseKind::lock,
                   .body = player,
                   .amount = controller.lock,
                   .speed = context.mover(player).velocity.x};
    });
  } else {
    const bool flies = !stood && !controller.climbing;
    steer(context, Axis::x, wish,
          {flies && rules.air_acceleration ? rules.air_acceleration : rules.acceleration,
           flies && rules.air_deceleration ? rules.air_deceleration : rules.deceleration});
  }
  move_steered(context, sweeper, Axis::x, Nudge::climb);
  if (stood && context.mover(player).position != from) follow_ground(context, sweeper, player);
}

void move_pushable(TickContext& context, Sweeper& sweeper, BodyIndex body) {
  const Rules& rules = context.rules();
  const bool lively = bounces(context.world(), body);
  const Mover& mover = context.mover(body);
  drift_or_bounce(context, sweeper, body, Axis::x);
  MoveResult ground = footing(context, sweeper, body);
  // A fall can end flush with the ground, and so not be blocked.
  if (lively && ground.blocked() && mover.velocity.y > 0 && bounce(context, body, down)) {
    context.mover(body).carry.y = 0;
    ground = footing(context, sweeper, body);
  }
  pull(context, body, ground, rules.gravity.fine(), rules.max_fall.fine());
  if (ground.blocked()) sweeper.report_blockers(context);
  if (ground.blocked() && rules.friction) apply_friction(context, body);
  const FineSpeed speed = mover.velocity.y;
  if (!make_move(context, sweeper, {body, Axis::y, speed})) return;
  if (lively) {
    bounce(context, body, {0, sign(speed)});
  } else {
    halt(context, body);
  }
}

void tick_platformer(TickContext& context, Sweeper& sweeper, Keys keys) {
  if (!follow_paths(context, sweeper)) return;
  run(context, sweeper, keys.direction().x);
  jump_or_pull(context, sweeper);
  rise_or_fall(context, sweeper, keys);
  for (const BodyIndex body : context.world().pushables()) {
    if (!context.mover(body).gone) move_pushable(context, sweeper, body);
  }
  animate(context);
}

class Platformer final : public Ruleset {
 public:
  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    tick_platformer(context, sweeper, keys);
  }
  std::span<const StateVariable> variables() const override { return platformer_variables(); }

  /// Each counter is lowered or set afresh before it is read, so 0 and 1 come to the same. Only a rise is
  /// cut.
  void simplify(const World& world, State& state) const override {
    Controller& controller = state.controller;
    controller.ground = std::max(controller.ground, 1);
    controller.asked = std::max(controller.asked, 1);
    controller.sprung = controller.sprung && state.movers[world.slot(world.player())].velocity.y < 0;
  }

  /// Without ladders, Up is the same as Jump. With them, Up and Down together take hold without moving.
  KeySets steering(const World& world) const override {
    constexpr KeySets running = key_sets_of({0, 1, 4, 5, 8, 9});
    constexpr KeySets with_down = running | running << 2U;
    if (world.parts().has_ladders()) return with_down | with_down << arrow_sets;
    return world.rules().drop_through ? with_down : running;
  }

  /// Where jump only starts a jump from the ground, it is read only while the ground counter is above 0.
  KeySets still_worth_trying(KeySets due, KeySet played, const World& world, const State& after,
                             const TickLog& /*log*/) const override {
    const bool plain =
        !reads_presses(world.rules()) && !world.rules().jump_cut && !world.parts().has_ladders();
    return plain && !keys_in(played).up && after.controller.ground == 0 ? due & ~(2U << played) : due;
  }

  bool reads_one_key(const Rules& /*rules*/) const override { return false; }
};

}  // namespace

const Ruleset& platformer_ruleset() {
  static const Platformer ruleset;
  return ruleset;
}

}  // namespace shadowbox
