// Finds candidates with the broad phase, and settles each by projection. There is no scene.

#include <shadowbox/broad_phase.hpp>

#include <iostream>

int main() {
  using namespace shadowbox;
  const Shape ramp = *Shape::polygon({{0, 64}, {64, 64}, {64, 0}});
  const Shape crate = Shape::box({16, 16});
  const Placed walls[] = {{&ramp, {0, 0}}, {&ramp, {200, 0}}};
  const Placed movers[] = {{&crate, {4, 4}}, {&crate, {220, 20}}, {&crate, {12, 8}}};

  // Once, for what never moves.
  std::vector<Box> boxes;
  for (const Placed& wall : walls) boxes.push_back(wall.bounds());
  BroadPhase broad_phase(boxes);

  // Then on every frame.
  boxes.clear();
  for (const Placed& mover : movers) boxes.push_back(mover.bounds());
  const BoxPairs& pairs = broad_phase.find_pairs(boxes);
  for (const auto [a, b] : pairs.moving) {
    if (overlap(movers[a], movers[b])) std::cout << "mover " << a << " overlaps mover " << b << '\n';
  }
  for (const auto [mover, wall] : pairs.fixed) {
    if (const auto push = explain(movers[mover], walls[wall]).push_out)
      std::cout << "mover " << mover << " leaves wall " << wall << " by " << push->x() << ", " << push->y()
                << '\n';
  }
}
