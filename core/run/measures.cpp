#include "core/run/measures.hpp"

#include "core/geometry/boxes.hpp"
#include "core/scene/models.hpp"
#include "core/sim/meeting.hpp"
#include "core/sim/ticker.hpp"

namespace shadowbox {

double pixels_per_second(const Rules& rules) { return in_pixels(real_step(rules)) * rules.tick_rate; }

std::int32_t thinnest_safe_wall(const Rules& rules, const Body& player, Axis axis) {
  return std::max(
      static_cast<std::int32_t>(real_step(rules) / fine_pixel) - player.shape.bounds().size()[axis] + 1, 1);
}

std::int32_t skipping_step(const Body& player, const Body& other) {
  const Vec2 both = player.shape.bounds().size() + other.shape.bounds().size();
  return std::min(both.x, both.y);
}

std::optional<Jump> trace_jump(const World& world, State state, JumpStyle style) {
  constexpr std::size_t most_ticks = 1000;
  Mover& player = state.movers[world.slot(world.player())];
  const bool leftward = state.facing == Facing::left;
  player.velocity.x = style.running ? world.rules().step.fine() * (leftward ? -1 : 1) : 0;
  state.controller.jump_held = false;
  Jump jump{{player.position}};
  Ticker ticker;
  TickLog log;
  ticker.tick(world, state, {.left = leftward, .right = !leftward, .jump = true}, &log);
  const auto happened = [&](EventKind kind) {
    return std::ranges::count(log.events, kind, &Event::kind) > 0;
  };
  if (!happened(EventKind::jump) || (player.position.y >= jump.path[0].y && player.velocity.y >= 0))
    return std::nullopt;
  while (jump.path.size() <= most_ticks) {
    jump.path.push_back(player.position);
    jump.height = std::max(jump.height, jump.path[0].y - player.position.y);
    jump.loses = state.lost;
    jump.lands = state.lost || stands(ticker.look(world, state), world.player());
    if (jump.lands) break;
    ticker.tick(world, state,
                {.left = leftward, .right = !leftward, .jump = style.held && player.velocity.y < 0});
  }
  jump.reach = std::abs(jump.path.back().x - jump.path[0].x);
  return jump;
}

State landed(const World& world, State state) {
  constexpr int most_ticks = 300;
  Ticker ticker;
  for (int tick = 0; tick < most_ticks && !state.lost && !stands(ticker.look(world, state), world.player());
       ++tick)
    ticker.tick(world, state, {});
  return state;
}

std::optional<Jump> free_jump(const Rules& rules, JumpStyle style) {
  Scene scene{.field = {{max_coordinate, max_coordinate}}, .rules = rules};
  scene.rules.pit = false;
  scene.bodies.push_back(
      {.id = 1, .kind = Kind::player, .position = {0, max_coordinate - 1}, .shape = Shape::box({1, 1})});
  const World world(std::move(scene));
  return trace_jump(world, world.start(), style);
}

std::optional<JumpShape> jump_shape(const Rules& rules) {
  const FineSpeed jump = rules.jump.fine();
  const FineSpeed gravity = rules.gravity.fine();
  if (gravity == 0 || jump / gravity > 1000) return std::nullopt;
  const std::int64_t ticks = (jump + gravity - 1) / gravity;
  const std::int64_t height = (ticks * jump - gravity * ticks * (ticks - 1) / 2) / fine_pixel;
  return JumpShape{static_cast<std::int32_t>(std::min<std::int64_t>(height, max_coordinate)),
                   static_cast<std::int32_t>(ticks)};
}

Rules with_jump_shape(Rules rules, JumpShape shape) {
  // The rise is jump + (jump - gravity) + …, and the last of its terms is `gravity` or a little less.
  const std::int64_t ticks = shape.ticks_to_top;
  const std::int64_t terms = ticks * (ticks + 1) / 2;
  const FineSpeed rise = shape.height * fine_pixel;
  const FineSpeed gravity = (rise + terms - 1) / terms;
  rules.gravity = TickSpeed::from_fine(gravity);
  rules.jump = TickSpeed::from_fine((rise + gravity * (terms - ticks) + ticks - 1) / ticks);
  return rules;
}

}  // namespace shadowbox
