#include <benchmark/benchmark.h>

#include "editor/document/operations.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

/// One tick to the right from the same start, with a step of `bench.range(0)`, among 10,000 tiles in two
/// rows.
void swept_step(benchmark::State& bench, Vec2 player, std::int32_t lower_row) {
  Scene scene{.field = {{1'000'000, 1000}}, .rules = {Model::swept, hundredths(bench.range(0) * 100)}};
  std::vector bodies{new_body(Kind::player, player), new_body(Kind::ball, player + Vec2{24, 0})};
  for (std::int32_t x = 0; x < 160'000; x += 32) {
    for (const std::int32_t y : {0, lower_row}) bodies.push_back(new_body(Kind::wall, {x + 48, y}));
  }
  apply(add_bodies(scene, bodies), scene);
  const World world(scene);
  const State start = world.start();
  State state = start;
  Ticker ticker;
  while (bench.KeepRunning()) {
    state = start;
    ticker.tick(world, state, {.right = true});
  }
  bench.counters["moved_px"] = state.movers[0].position.x;
}
BENCHMARK_CAPTURE(swept_step, along_a_wall, {0, 64}, 32)->Arg(10)->Arg(100'000);
BENCHMARK_CAPTURE(swept_step, into_a_wall, {0, 0}, 32)->Arg(10)->Arg(100'000);
BENCHMARK_CAPTURE(swept_step, down_a_corridor, {0, 32}, 62)->Arg(10)->Arg(100'000);

void demo_tick(benchmark::State& bench) {
  const World world(demo_scene());
  State state = world.start();
  Ticker ticker;
  for (unsigned i = 0; bench.KeepRunning(); ++i)
    ticker.tick(world, state, {i % 97 < 20, i % 89 < 50, i % 83 < 30, true});
}
BENCHMARK(demo_tick);

}  // namespace
}  // namespace shadowbox
