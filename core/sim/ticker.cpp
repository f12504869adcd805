#include "core/sim/ticker.hpp"

#include "core/sim/classic.hpp"
#include "core/sim/faults.hpp"
#include "core/sim/platformer.hpp"
#include "core/sim/swept.hpp"

namespace shadowbox {

void Ticker::tick(const World& world, State& state, Keys keys, TickLog* log) {
  assert(world.player() != no_body);
  stage_.begin(world, state, log);
  stage_.note([&] { return Phase{.kind = PhaseKind::input, .body = world.player()}; });
  switch (world.rules().model) {
    case Model::classic: tick_classic(stage_, keys); break;
    case Model::swept: tick_swept(stage_, sweeper_, keys); break;
    case Model::platformer: tick_platformer(stage_, sweeper_, keys); break;
  }
  find_overlaps_and_escapes(stage_);
}

bool Ticker::won(const World& world, const State& state) {
  if (world.goals().empty()) return false;
  judged_ = state;
  stage_.begin(world, judged_, nullptr);
  return std::ranges::all_of(world.goals(), [&](BodyIndex goal) {
    const Placed area = stage_.placed(goal);
    bool filled = false;
    stage_.movers_near(area.bounds(), [&](BodyIndex body) {
      filled =
          filled || (world.body(body).kind == world.body(goal).accepts && overlap(area, stage_.placed(body)));
    });
    return filled;
  });
}

}  // namespace shadowbox
