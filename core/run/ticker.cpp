#include "core/run/ticker.hpp"

#include "core/sim/faults.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

void Ticker::tick(const World& world, State& state, Keys keys, TickLog* log) {
  context_.take_positions(world, state);
  tick_on(world, state, keys, log);
}

void Ticker::tick_on(const World& world, State& state, Keys keys, TickLog* log) {
  assert(world.player() != no_body);
  context_.begin(world, state, log);
  context_.note([&] { return Phase{.kind = PhaseKind::input, .body = world.player()}; });
  world.ruleset().tick(context_, sweeper_, keys);
  find_overlaps_and_escapes(context_);
}

bool Ticker::won(const World& world, const State& state) {
  context_.take_positions(world, state);
  return has_won(world, state);
}

bool Ticker::has_won(const World& world, const State& state) const {
  return !world.goals().empty() && std::ranges::all_of(world.goals(), [&](BodyIndex goal) {
    bool filled = false;
    context_.movers_near(world.bounds(goal), [&](BodyIndex body) {
      filled = filled || (world.body(body).kind == world.body(goal).accepts &&
                          overlap(world.placed(goal, state), world.placed(body, state)));
    });
    return filled;
  });
}

}  // namespace shadowbox
