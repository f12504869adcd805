#include <array>

#include "core/rules/balls.hpp"
#include "core/rules/paths.hpp"
#include "core/rules/rulesets.hpp"
#include "core/rules/steering.hpp"
#include "core/rules/variables.hpp"

namespace shadowbox {
namespace {

void tick_swept(TickContext& context, Sweeper& sweeper, Keys keys) {
  if (!follow_paths(context, sweeper)) return;
  const Rules& rules = context.rules();
  const Vec2 wish = rules.diagonal || !keys.any_arrow() ? keys.direction() : direction_of(keys.first());
  context.state().walking = wish != Vec2{};
  if (context.state().walking) context.state().facing = facing_of(wish);
  for (const Axis axis : both_axes)
    steer(context, axis, wish[axis], {rules.acceleration, rules.deceleration});
  const Velocity velocity = context.mover(context.world().player()).velocity;
  for (const Axis axis : both_axes)
    move_steered(context, sweeper, axis, velocity[across(axis)] == 0 ? Nudge::slide : Nudge::never);
  for (const BodyIndex body : context.world().drifters()) {
    if (context.mover(body).gone) continue;
    for (const Axis axis : both_axes) drift_or_bounce(context, sweeper, body, axis);
    if (rules.friction) apply_friction(context, body);
  }
  animate(context);
}

constexpr std::array swept_variables{position_variable<Axis::x>(swept_positions),
                                     position_variable<Axis::y>(swept_positions),
                                     velocity_variable<Axis::x>(drift_velocities),
                                     carry_variable<Axis::x>(steady_carries),
                                     velocity_variable<Axis::y>(drift_velocities),
                                     carry_variable<Axis::y>(steady_carries),
                                     crushed_variable,
                                     taken_variable,
                                     clock_variable,
                                     lost_variable};

class Swept final : public Ruleset {
 public:
  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    tick_swept(context, sweeper, keys);
  }
  std::span<const StateVariable> variables() const override { return swept_variables; }

  /// Balls that move by themselves do so in file order.
  bool twins_are_alike(const World& world) const override { return !world.has_ball_rules(); }

  std::int32_t puzzle_cell(const World& world) const override {
    const std::int32_t side = world.bounds(world.player()).size().x;
    const auto is_a_cell = [&](BodyIndex body) {
      return world.is_box(body) && world.bounds(body) == Box{{}, {side, side}};
    };
    const auto keeps_to_cells = [&](Axis axis) { return swept_positions(world, axis)[0].stride == side; };
    const bool is_puzzle = player_push_limit(world.rules()) <= 1 && world.drifters().empty() &&
                           !world.has_ball_rules() && world.parts().teams().empty() &&
                           std::ranges::all_of(world.movers(), is_a_cell) &&
                           std::ranges::all_of(both_axes, keeps_to_cells);
    return is_puzzle ? side : 0;
  }

  KeySets steering(const World& world) const override {
    return world.rules().diagonal ? straight_keys | key_sets_of({5, 6, 9, 10}) : straight_keys;
  }

  KeySets worth_trying(const World& world, const State& state) const override {
    const bool at_rest = world.drifters().empty() &&
                         state.movers[world.slot(world.player())].carry == Vec2{} && state.offsets.empty() &&
                         !world.minds_touching() && !has_inertia(world);
    return steering(world) & ~(at_rest ? key_sets_of({0}) : 0);
  }

  bool reads_one_key(const Rules& rules) const override { return !rules.diagonal; }
};

}  // namespace

const Ruleset& swept_ruleset() {
  static const Swept ruleset;
  return ruleset;
}

}  // namespace shadowbox
