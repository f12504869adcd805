#include "core/sim/ticker.hpp"

#include "core/sim/faults.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

void Ticker::tick(const World& world, State& state, Keys keys, TickLog* log) {
  context_.take_positions(world, state);
  tick_on(world, state, keys, log);
}

void Ticker::tick_on(const World& world, State& state, Keys keys, TickLog* log) {
  assert(&world == &context_.world() && world.player() != no_body);
  context_.begin(state, keys, log);
  context_.note([&] { return Phase{.kind = PhaseKind::input, .body = world.player()}; });
  if (state.lost) return;

  const bool touches = world.minds_touching();
  if (touches) context_.touches().begin(context_);
  world.ruleset().tick(context_, sweeper_, keys);
  if (log != nullptr) find_overlaps_and_escapes(context_);
  if (touches) context_.touches().finish(context_);
}

bool Ticker::won(const World& world, const State& state) {
  context_.take_positions(world, state);
  return has_won(world, state);
}

bool Ticker::has_won(const World& world, const State& state) const {
  const auto is_filled = [&](BodyIndex goal) {
    bool filled = false;
    context_.movers_near(world.bounds(goal), [&](BodyIndex body) {
      filled = filled || (world.body(body).kind == world.body(goal).accepts &&
                          overlap(world.placed(goal, state), world.placed(body, state)));
    });
    return filled && !world.is_waiting(goal, state);
  };
  if (state.lost || world.goals().empty()) return false;
  return world.rules().win == Winning::any ? std::ranges::any_of(world.goals(), is_filled)
                                           : std::ranges::all_of(world.goals(), is_filled);
}

const TickContext& Ticker::look(const World& world, State& state) {
  context_.take_positions(world, state);
  context_.begin(state, {}, nullptr);
  return context_;
}

}  // namespace shadowbox
