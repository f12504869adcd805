#include <benchmark/benchmark.h>
#include <ctime>

#include "core/search/hunt/hunt.hpp"
#include "tests/bench/heap.hpp"
#include "tests/games/toy_link.hpp"

namespace shadowbox {
namespace {

/// One process of a trivial game, for this many seconds. The heap is measured while it runs.
void hunt_a_linked_game(benchmark::State& bench, const char* mode) {
  while (bench.KeepRunning()) {
    const double before = heap_megabytes();
    const std::clock_t began = std::clock();
    double most = 0;
    const HuntReport report =
        hunt(link_toy(mode), {.threads = 1},
             {.seconds = static_cast<double>(bench.range(0)),
              .meanwhile = [&](const HuntReport&) { most = std::max(most, heap_megabytes() - before); }});
    bench.counters["ticks_a_second"] = static_cast<double>(report.ticks_a_second());
    // What a game that took no time would give.
    bench.counters["ticks_a_second_of_our_cpu"] =
        static_cast<double>(report.ticks) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - began);
    bench.counters["cells"] = static_cast<double>(report.cells);
    bench.counters["heap_MB"] = most;
  }
}
BENCHMARK_CAPTURE(hunt_a_linked_game, played_again, "")
    ->Arg(5)
    ->Arg(20)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(hunt_a_linked_game, saved, "saves")
    ->Arg(5)
    ->Arg(20)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace shadowbox
