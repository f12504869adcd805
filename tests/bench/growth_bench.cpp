#include "core/run/timeline.hpp"
#include "editor/document/operations.hpp"
#include "tests/bench/heap.hpp"

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>
#include <span>

namespace shadowbox {
namespace {

/// A player, and bodies of one kind wherever `place` says.
Scene crowd(std::int64_t count, Kind kind, const std::function<Vec2(std::int32_t)>& place,
            Model model = Model::swept) {
  Scene scene{.field = {{1'000'000, 10'000}}, .rules = {.model = model}};
  std::vector bodies{new_body(Kind::player, {})};
  for (std::int32_t i = 0; i < count; ++i) bodies.push_back(new_body(kind, place(i)));
  apply(add_bodies(scene, bodies), scene);
  return scene;
}

Vec2 in_a_grid(std::int32_t i) { return {i % 100 * 40, 100 + i / 100 * 40}; }

/// The time is that of playing it all, and `held_MB` what the timeline then holds.
void play(benchmark::State& bench, const Scene& scene, const RunLog& log) {
  const auto world = std::make_shared<const World>(scene);
  while (bench.KeepRunning()) {
    const double before = heap_megabytes();
    Timeline timeline(world, log);
    timeline.compute_to(max_ticks);
    bench.counters["held_MB"] = heap_megabytes() - before;
    bench.SetLabel(timeline.refusal() ? "refused" : "");
  }
}

void rule_edits_among_10000_walls(benchmark::State& bench) {
  RunLog log{std::vector<Keys>(static_cast<std::size_t>(bench.range(0)))};
  for (Tick tick = 1; tick < log.keys.size(); ++tick)
    log.edits.push_back(
        {tick, {.rules = {{find_parameter("step"), static_cast<FineSpeed>(100 + tick) * 100}}}});
  play(bench, crowd(10'000, Kind::wall, in_a_grid), log);
}
BENCHMARK(rule_edits_among_10000_walls)
    ->RangeMultiplier(10)
    ->Range(60, 60'000)
    ->Unit(benchmark::kMillisecond);

void placements_among_10000_walls(benchmark::State& bench) {
  RunLog log{std::vector<Keys>(static_cast<std::size_t>(bench.range(0)))};
  for (Tick tick = 1; tick < log.keys.size(); ++tick)
    log.edits.push_back({tick, {}, {{1, {static_cast<std::int32_t>(tick), 0}}}});
  play(bench, crowd(10'000, Kind::wall, in_a_grid), log);
}
BENCHMARK(placements_among_10000_walls)
    ->RangeMultiplier(10)
    ->Range(1000, 100'000)
    ->Unit(benchmark::kMillisecond);

void push_a_row_with_gaps(benchmark::State& bench) {
  Scene scene = crowd(bench.range(0), Kind::crate, [](std::int32_t i) { return Vec2{21 + i * 33, 0}; });
  scene.rules.step = hundredths((bench.range(0) + 10) * 100);
  play(bench, scene, {{{.right = true}}});
}
BENCHMARK(push_a_row_with_gaps)->Arg(1000)->Arg(4000)->Arg(16'000)->Unit(benchmark::kMillisecond);

void one_tick_in_a_pile(benchmark::State& bench) {
  Scene scene = crowd(bench.range(0), Kind::ball, [](std::int32_t) { return Vec2{100, 100}; });
  for (Body& body : std::span(scene.bodies).subspan(1)) body.velocity = hundredths(Vec2{100, 100});
  play(bench, scene, {{{.right = true}}});
}
BENCHMARK(one_tick_in_a_pile)->RangeMultiplier(10)->Range(1000, 100'000)->Unit(benchmark::kMillisecond);

void twenty_faults_on_every_tick(benchmark::State& bench) {
  Scene scene = crowd(
      20, Kind::wall,
      [](std::int32_t i) {
        return Vec2{30 + i * 40, 0};
      },
      Model::classic);
  scene.rules.step = hundredths(100'000);
  RunLog log;
  for (std::int64_t tick = 0; tick < bench.range(0); ++tick)
    log.keys.push_back({.left = tick % 2 == 1, .right = tick % 2 == 0});
  play(bench, scene, log);
}
BENCHMARK(twenty_faults_on_every_tick)
    ->RangeMultiplier(10)
    ->Range(10'000, 1'000'000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shadowbox
