// The stress scene at 10,000 and 100,000 bodies, with no window.

#include "core/formats/stress_scene.hpp"
#include "core/formats/write_guard.hpp"
#include "core/scene/speeds.hpp"
#include "core/sim/ruleset.hpp"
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

/// A platformer with this many moving platforms, each a team of its own, and so many pickups and walls.
Scene level_of_parts(std::int32_t platforms, std::int32_t pickups, std::int32_t walls) {
  constexpr std::int32_t columns = 1000;
  Scene scene{.field = {{columns * 32, 13'000}}, .rules = usual_rules(Model::platformer)};
  const auto add = [&](Kind kind, Vec2 position, Vec2 size) -> Body& {
    return scene.bodies.emplace_back(Body{.kind = kind, .position = position, .shape = Shape::box(size)});
  };
  const auto cell = [](std::int32_t number) {
    return Vec2{number % columns * 32, 128 + number / columns * 128};
  };
  add(Kind::player, {4, 10}, {20, 30});
  for (std::int32_t i = 0; i < walls; ++i) add(Kind::wall, cell(i), {32, 32});
  for (std::int32_t i = 0; i < pickups; ++i) add(Kind::pickup, cell(i) - Vec2{0, 24}, {16, 16});
  for (std::int32_t i = 0; i < platforms; ++i) {
    Body& platform = add(Kind::wall, cell(i * 8) - Vec2{0, 80}, {64, 8});
    platform.path = {{64 + i % 100, 0}};
    platform.speed = fine_pixel + i;
  }
  return scene;
}

/// The player rides the first platform, and steps to and fro on it.
void scale_tick_with_parts(benchmark::State& bench) {
  const auto count = [&](std::size_t which) { return static_cast<std::int32_t>(bench.range(which)); };
  time_ticks(bench, level_of_parts(count(0), count(1), count(2)), false);
  bench.counters.clear();
}
BENCHMARK(scale_tick_with_parts)
    ->ArgNames({"platforms", "pickups", "walls"})
    ->Args({1000, 10'000, 100'000})
    ->Args({1000, 1000, 10'000})
    ->Args({100, 10'000, 100'000})
    ->Args({0, 10'000, 100'000})
    ->Unit(benchmark::kMicrosecond);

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
  while (bench.KeepRunning()) must(save_scene({folder / "scene.json", true}, scene));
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
