#include <benchmark/benchmark.h>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "tests/bench/broad_phase/workload.hpp"
#include "tests/support/awkward_boxes.hpp"

namespace shadowbox {
namespace {

void index_build(benchmark::State& bench) {
  const Workload workload(BoxLayout::tiles, static_cast<std::size_t>(bench.range(0)));
  while (bench.KeepRunning()) BoxIndex().assign(workload.fixed);
}
BENCHMARK(index_build)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

/// What the indexes do for one swept move: a search of the walls, a search of the movers, and the move.
void index_move(benchmark::State& bench) {
  Workload workload(BoxLayout::tiles, static_cast<std::size_t>(bench.range(0)));
  BoxIndex walls;
  BoxIndex movers;
  walls.assign(workload.fixed);
  movers.assign(workload.moving);
  std::uint32_t found = 0;
  const auto count = [&](std::uint32_t) { ++found; };
  while (bench.KeepRunningBatch(static_cast<std::int64_t>(movers.size()))) {
    workload.advance();
    for (std::uint32_t i = 0; i < movers.size(); ++i) {
      const Box path = united(movers.box(i), workload.moving[i]);
      walls.search(path, count);
      movers.search(path, count);
      movers.move(i, workload.moving[i]);
    }
    movers.tighten();
  }
  benchmark::DoNotOptimize(found);
}
BENCHMARK(index_move)->Arg(100'000);

/// A search of 100,000 px between two rows of tiles, touching both.
void index_corridor(benchmark::State& bench) {
  std::vector<Box> tiles;
  for (std::int32_t i = 0; i < 10'000; ++i) tiles.push_back(box_at({i / 2 * 32, i % 2 * 62}, {32, 32}));
  BoxIndex index;
  index.assign(tiles);
  while (bench.KeepRunning())
    index.search({{1000, 32}, {101'000, 62}}, [](std::uint32_t n) { benchmark::DoNotOptimize(n); });
}
BENCHMARK(index_corridor);

/// A frame of a million boxes, cut at a million pairs.
void awkward(benchmark::State& bench) {
  const Arrangement& arrangement = awkward_arrangements()[static_cast<std::size_t>(bench.range(0))];
  const std::vector<Box> boxes = arrangement.boxes(1'000'000, 1);
  BroadPhase broad_phase;
  while (bench.KeepRunning()) {
    const BoxPairs& pairs = broad_phase.find_pairs(boxes, 1'000'000);
    bench.counters["pairs"] = static_cast<double>(pairs.moving.size());
  }
  bench.SetLabel(std::string(arrangement.name));
}
BENCHMARK(awkward)
    ->DenseRange(0, static_cast<int>(awkward_arrangements().size()) - 1)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shadowbox
