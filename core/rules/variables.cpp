#include "core/rules/variables.hpp"

#include <algorithm>
#include <numeric>

#include "core/rules/balls.hpp"

namespace shadowbox {
namespace {

/// Every speed at which the player is steered is a multiple of this.
FineSpeed steering_grain(const World& world) {
  const Rules& rules = world.rules();
  const FineSpeed grain = grain_of({rules.step.fine(), rules.acceleration, rules.deceleration});
  return world.traits().jumps
             ? grain_of({grain, rules.air_acceleration, rules.air_deceleration, rules.wall_jump})
             : grain;
}

}  // namespace

std::int32_t grid_of(const World& world, Axis axis, std::int32_t (*pixels)(FineSpeed)) {
  std::int32_t grid = std::gcd(world.field().max[axis], std::max(pixels(world.rules().step.fine()), 1));
  for (const Body& body : world.scene().bodies) {
    if (!body.shape.is_box() && (is_solid(body.kind) || body.kind == Kind::ladder)) return 1;
    if (!is_solid(body.kind)) continue;
    for (const std::int32_t length :
         {body.position[axis], body.shape.bounds().max[axis], pixels(velocity_of(body)[axis])})
      grid = std::gcd(grid, length);
  }
  return grid;
}

Range position_range(const World& world, BodyIndex body, Axis axis, std::int32_t grid) {
  const auto [low, high] = std::minmax({world.body(body).position[axis], -world.bounds(body).min[axis],
                                        world.field().max[axis] - world.bounds(body).max[axis]});
  return {low, high, grid};
}

FineSpeed grain_of(std::initializer_list<std::optional<FineSpeed>> speeds) {
  FineSpeed grain = 0;
  for (const std::optional<FineSpeed>& speed : speeds) grain = std::gcd(grain, speed.value_or(0));
  return std::max<FineSpeed>(grain, 1);
}

Range carry_range(FineSpeed grain) {
  const FineSpeed fraction = std::gcd(grain, fine_pixel);
  return {fraction - fine_pixel, fine_pixel - fraction, fraction};
}

bool has_inertia(const World& world) {
  const Rules& rules = world.rules();
  const ModelTraits& traits = world.traits();
  return traits.has_momentum &&
         (rules.acceleration || rules.deceleration ||
          (traits.jumps && (rules.air_acceleration || rules.air_deceleration || rules.wall_jump)));
}

std::vector<Range> swept_positions(const World& world, Axis axis) {
  const auto pixels = [](FineSpeed speed) {
    return static_cast<std::int32_t>(speed % fine_pixel == 0 ? speed / fine_pixel : 1);
  };
  const bool strays = world.rules().nudge > 0 || has_inertia(world) || world.has_ball_rules() ||
                      !world.parts().teams().empty();
  const std::int32_t grid = strays ? 1 : grid_of(world, axis, pixels);
  return for_movers(world, [&](BodyIndex body) { return position_range(world, body, axis, grid); });
}

std::vector<Range> drift_velocities(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) {
    if (is_ruled_ball(world, body)) return any_speed;
    if (body == world.player() && has_inertia(world)) {
      const FineSpeed most =
          std::max(world.rules().step.fine(), world.traits().jumps ? world.rules().wall_jump.value_or(0) : 0);
      return Range{-most, most, steering_grain(world)};
    }
    // A body that is crushed stops.
    const FineSpeed speed = std::abs(velocity_of(world.body(body))[axis]);
    return Range{-speed, speed, std::max<FineSpeed>(world.parts().teams().empty() ? 2 * speed : speed, 1)};
  });
}

std::vector<Range> steady_carries(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) {
    if (is_ruled_ball(world, body)) return carry_range(1);
    return carry_range(body == world.player() ? steering_grain(world) : velocity_of(world.body(body))[axis]);
  });
}

}  // namespace shadowbox
