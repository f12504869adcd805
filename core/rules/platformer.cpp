#include <numeric>

#include "core/rules/mover_variables.hpp"
#include "core/rules/rulesets.hpp"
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

std::vector<Range> fall_positions(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) { return position_range(world, body, axis, 1); });
}

std::vector<Range> fall_velocities(const World& world, Axis axis) {
  const Rules& rules = world.rules();
  return for_movers(world, [&](BodyIndex body) {
    const Speed launch = body == world.player() ? -rules.jump : world.body(body).velocity[axis];
    return Range{std::min(launch, 0), std::max(launch, rules.max_fall),
                 std::max(std::gcd(launch, std::gcd(rules.gravity, rules.max_fall)), 1)};
  });
}

std::vector<Range> fall_carries(const World& world, Axis axis) {
  std::vector<Range> ranges = fall_velocities(world, axis);
  for (Range& range : ranges) range = carry_range(static_cast<Speed>(range.stride));
  return ranges;
}

constexpr std::array platformer_variables{
    position_variable(Axis::x, swept_positions),
    position_variable(Axis::y, fall_positions),
    velocity_variable(Axis::x, drift_velocities),
    carry_variable(Axis::x, steady_carries),
    velocity_variable(Axis::y, fall_velocities),
    carry_variable(Axis::y, fall_carries),
    StateVariable{.name = "ground counter",
                  .unit = "ticks",
                  .ranges =
                      [](const World& world, Axis) {
                        return std::vector<Range>{{1, world.rules().coyote + 1}};
                      },
                  .get = [](const State& state) { return state.ground; },
                  .set = [](State& state, std::int32_t value) { state.ground = value; }}};

class Platformer final : public Ruleset {
 public:
  Platformer() : Ruleset({.has_one_way_walls = true, .jumps = true}) {}

  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    tick_platformer(context, sweeper, keys);
  }

  std::span<const StateVariable> variables() const override { return platformer_variables; }
  /// The counter is lowered or set afresh before it is read, so 0 and 1 come to the same.
  void simplify(const World& /*world*/, State& state) const override {
    state.ground = std::max(state.ground, 1);
  }

  KeySets steering(const Rules& /*rules*/) const override { return key_sets_of({0, 1, 4, 5, 8, 9}); }
  /// Up is read only while the ground counter is above 0.
  KeySets still_worth_trying(KeySets due, KeySet played, const World& /*world*/, const State& after,
                             const TickLog& /*log*/) const override {
    return !keys_in(played).up && after.ground == 0 ? due & ~(2U << played) : due;
  }

  Rules usual_rules() const override {
    return {.model = Model::platformer, .step = 300, .tick_rate = 60, .nudge = 4, .jump = 900, .coyote = 5};
  }
  bool reads_one_key(const Rules& /*rules*/) const override { return false; }
};

}  // namespace

const Ruleset& platformer_ruleset() {
  static const Platformer ruleset;
  return ruleset;
}

}  // namespace shadowbox
