// The stress scene at 10,000 and 100,000 bodies, with no window.

#include "core/formats/stress_scene.hpp"
#include "core/io/saving.hpp"
#include "tests/bench/heap.hpp"
#include "tests/support/temp_folder.hpp"

#include <benchmark/benchmark.h>

namespace shadowbox {
namespace {

Scene scene_for(const benchmark::State& bench) {
  return stress_scene(static_cast<std::int32_t>(bench.range(0)));
}

void both_sizes(benchmark::internal::Benchmark* bench) {
  bench->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

/// A move is one ball on one axis.
void time_ticks(benchmark::State& bench, const Scene& scene, bool logs) {
  const World world(scene);
  State state = world.start();
  Ticker ticker;
  TickLog log;
  ticker.take_positions(world, state);
  for (unsigned tick = 0; bench.KeepRunning(); ++tick)
    ticker.tick_on(world, state, {.left = tick % 2 == 1, .right = tick % 2 == 0}, logs ? &log : nullptr);
  bench.counters["moves_a_second"] = {2.0 * static_cast<double>(world.drifters().size()) + 1,
                                      benchmark::Counter::kIsIterationInvariantRate};
}

void scale_tick(benchmark::State& bench) { time_ticks(bench, scene_for(bench), false); }
BENCHMARK(scale_tick)->Apply(both_sizes);

void scale_tick_with_contacts_and_faults(benchmark::State& bench) {
  time_ticks(bench, scene_for(bench), true);
}
BENCHMARK(scale_tick_with_contacts_and_faults)->Apply(both_sizes);

/// Every tile is a crate, and only the player moves.
void scale_tick_at_rest(benchmark::State& bench) {
  Scene scene = scene_for(bench);
  for (Body& body : scene.bodies) {
    body.velocity = {};
    if (body.kind == Kind::wall) body.kind = Kind::crate;
  }
  time_ticks(bench, scene, false);
}
BENCHMARK(scale_tick_at_rest)->Apply(both_sizes)->Unit(benchmark::kNanosecond);

/// From the file to a world that is ready to tick.
void scale_load(benchmark::State& bench) {
  const TempFolder folder;
  must(save_scene(folder / "scene.json", scene_for(bench)));
  while (bench.KeepRunning()) {
    const double before = heap_megabytes();
    const World world(must(load_scene(folder / "scene.json")).scene);
    bench.counters["held_MB"] = heap_megabytes() - before;
  }
}
BENCHMARK(scale_load)->Apply(both_sizes);

void scale_save(benchmark::State& bench) {
  const TempFolder folder;
  const Scene scene = scene_for(bench);
  while (bench.KeepRunning()) must(save_scene(folder / "scene.json", scene));
}
BENCHMARK(scale_save)->Apply(both_sizes);

void scale_overlaps(benchmark::State& bench, bool piled) {
  Scene scene = scene_for(bench);
  for (Body& body : scene.bodies) body.position = piled ? Vec2{} : body.position;
  while (bench.KeepRunning())
    bench.counters["cut"] = find_overlaps(scene, OverlapFilter::all_solids, 5'000'000).cut ? 1 : 0;
}
BENCHMARK_CAPTURE(scale_overlaps, apart, false)->Apply(both_sizes);
BENCHMARK_CAPTURE(scale_overlaps, all_in_one_place, true)->Apply(both_sizes);

}  // namespace
}  // namespace shadowbox
