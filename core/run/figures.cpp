#include "core/run/figures.hpp"

#include "core/geometry/boxes.hpp"
#include "core/run/ticker.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

double pixels_per_second(const Rules& rules) {
  return ruleset_of(rules.model).step(rules) / 100.0 * rules.tick_rate;
}

std::int32_t thinnest_safe_wall(const Rules& rules, const Body& player, Axis axis) {
  return std::max(ruleset_of(rules.model).step(rules) / 100 - player.shape.bounds().size()[axis] + 1, 1);
}

std::int32_t skipping_step(const Body& player, const Body& other) {
  const Vec2 both = player.shape.bounds().size() + other.shape.bounds().size();
  return std::min(both.x, both.y);
}

std::optional<Jump> trace_jump(const World& world, State state) {
  constexpr std::size_t most_ticks = 1000;
  const Mover& player = state.movers[world.slot(world.player())];
  const bool leftward = state.facing == Facing::left;
  Jump jump{{player.position}};
  Ticker ticker;
  ticker.tick(world, state, {.up = true, .left = leftward, .right = !leftward});
  if (player.position.y >= jump.path[0].y && player.velocity.y >= 0) return std::nullopt;
  while (jump.path.size() <= most_ticks && !jump.lands) {
    jump.path.push_back(player.position);
    jump.height = std::max(jump.height, jump.path[0].y - player.position.y);
    ticker.tick(world, state, {.left = leftward, .right = !leftward});
    jump.lands = state.ground > 0;
  }
  jump.reach = std::abs(jump.path.back().x - jump.path[0].x);
  return jump;
}

State landed(const World& world, State state) {
  constexpr int most_ticks = 300;
  Ticker ticker;
  for (int tick = 0; tick < most_ticks && state.ground == 0; ++tick) ticker.tick(world, state, {});
  return state;
}

std::optional<Jump> free_jump(const Rules& rules) {
  Scene scene{.field = {{max_coordinate, max_coordinate}}, .rules = rules};
  scene.bodies.push_back(
      {.id = 1, .kind = Kind::player, .position = {0, max_coordinate - 1}, .shape = Shape::box({1, 1})});
  const World world(std::move(scene));
  return trace_jump(world, world.start());
}

}  // namespace shadowbox
