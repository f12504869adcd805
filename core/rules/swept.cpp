#include "core/geometry/boxes.hpp"
#include "core/rules/mover_variables.hpp"
#include "core/rules/rulesets.hpp"
#include "core/sim/moves.hpp"

namespace shadowbox {
namespace {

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

constexpr std::array swept_variables{
    position_variable(Axis::x, swept_positions),  position_variable(Axis::y, swept_positions),
    velocity_variable(Axis::x, drift_velocities), carry_variable(Axis::x, steady_carries),
    velocity_variable(Axis::y, drift_velocities), carry_variable(Axis::y, steady_carries)};

class Swept final : public Ruleset {
 public:
  Swept() : Ruleset({.has_one_way_walls = true, .twins_are_alike = true}) {}

  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    tick_swept(context, sweeper, keys);
  }

  std::span<const StateVariable> variables() const override { return swept_variables; }

  KeySets steering(const Rules& rules) const override {
    return rules.diagonal ? straight_keys | key_sets_of({5, 6, 9, 10}) : straight_keys;
  }
  KeySets worth_trying(const World& world, const State& state) const override {
    const bool at_rest = world.drifters().empty() && state.movers[world.slot(world.player())].carry == Vec2{};
    return steering(world.rules()) & ~(at_rest ? key_sets_of({0}) : 0);
  }

  Rules usual_rules() const override {
    return {.model = Model::swept, .step = 300, .tick_rate = 60, .nudge = 6};
  }
  bool reads_one_key(const Rules& rules) const override { return !rules.diagonal; }
};

}  // namespace

const Ruleset& swept_ruleset() {
  static const Swept ruleset;
  return ruleset;
}

}  // namespace shadowbox
