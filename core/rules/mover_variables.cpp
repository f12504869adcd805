#include "core/rules/mover_variables.hpp"

#include <numeric>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

std::int32_t grid_of(const World& world, Axis axis, std::int32_t (*pixels)(Speed)) {
  std::int32_t grid = std::gcd(world.field().max[axis], std::max(pixels(world.rules().step), 1));
  for (const Body& body : world.scene().bodies) {
    if (!is_solid(body.kind)) continue;
    if (body.shape.is_polygon()) return 1;
    for (const std::int32_t length :
         {body.position[axis], body.shape.bounds().max[axis], pixels(body.velocity[axis])}) {
      grid = std::gcd(grid, length);
    }
  }
  return grid;
}

Range position_range(const World& world, BodyIndex body, Axis axis, std::int32_t grid) {
  const auto [low, high] = std::minmax({world.body(body).position[axis], -world.bounds(body).min[axis],
                                        world.field().max[axis] - world.bounds(body).max[axis]});
  return {low, high, grid};
}

Range carry_range(Speed grain) {
  const Speed fraction = std::gcd(grain, 100);
  return {fraction - 100, 100 - fraction, fraction};
}

std::vector<Range> swept_positions(const World& world, Axis axis) {
  const auto pixels = [](Speed speed) { return speed % 100 == 0 ? speed / 100 : 1; };
  const std::int32_t grid = world.rules().nudge > 0 ? 1 : grid_of(world, axis, pixels);
  return for_movers(world, [&](BodyIndex body) { return position_range(world, body, axis, grid); });
}

std::vector<Range> drift_velocities(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) {
    const std::int64_t speed = std::abs(world.body(body).velocity[axis]);
    return Range{-speed, speed, std::max<std::int64_t>(2 * speed, 1)};
  });
}

std::vector<Range> steady_carries(const World& world, Axis axis) {
  return for_movers(world, [&](BodyIndex body) {
    return carry_range(body == world.player() ? world.rules().step : world.body(body).velocity[axis]);
  });
}

}  // namespace shadowbox
