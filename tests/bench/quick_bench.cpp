#include <benchmark/benchmark.h>

#include "core/search/proofs.hpp"
#include "tests/support/random_levels.hpp"

namespace shadowbox {
namespace {

/// The whole answer about a course of this many platforms, with the picture that the live check draws.
void check_quickly(benchmark::State& bench, Flaw flaw) {
  const World world(course(1, flaw, static_cast<int>(bench.range(0))).scene);
  while (bench.KeepRunning()) {
    ReachRecorder reach(world);
    const Findings found = check(world, {.threads = 1}, {.reach = &reach, .is_quick = true});
    benchmark::DoNotOptimize(reach.result(false));
    if (!found.knows_design()) bench.SkipWithError("not the whole answer");
  }
  bench.counters["width_px"] = world.field().max.x;
}
BENCHMARK_CAPTURE(check_quickly, sound, Flaw::none)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_quickly, ledge, Flaw::ledge)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_quickly, gap, Flaw::gap)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_quickly, well, Flaw::well)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(check_quickly, high_coin, Flaw::high_coin)
    ->Arg(10)
    ->Arg(100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shadowbox
