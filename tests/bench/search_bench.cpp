#include <benchmark/benchmark.h>

#include <malloc.h>
#include <deque>
#include <fstream>
#include <unordered_set>

#include "core/search/exact/successors.hpp"
#include "core/search/proofs.hpp"
#include "core/sim/state_code.hpp"
#include "tests/support/cases.hpp"

namespace shadowbox {
namespace {

/// The most memory that the process has held since the last call.
double take_peak_megabytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  status >> kilobytes;
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return kilobytes * 1024 / 1e6;
}

/// Runs a search of the demo at the benchmark's step, and holds it to the recorded count.
template <class Search>
void search_demo(benchmark::State& bench, Search search) {
  const World world(demo_scene({"step=" + std::to_string(bench.range(0))}));
  take_peak_megabytes();
  const double held_before = take_peak_megabytes();  // By whichever benchmarks ran earlier.
  std::size_t states = 0;
  while (bench.KeepRunning()) states = search(world);
  bench.counters["states_a_second"] = {static_cast<double>(states), benchmark::Counter::kIsRate};
  bench.counters["peak_MB"] = take_peak_megabytes() - held_before;
  const auto agrees = [&](const Json& example) {
    return scene_of(example).rules.step == world.rules().step &&
           member(example, "positions").text == std::to_string(states);
  };
  if (std::ranges::none_of(read_cases("explore"), agrees)) bench.SkipWithError("not the recorded answer");
}

void check_demo(benchmark::State& bench, std::size_t threads) {
  search_demo(bench, [threads](const World& world) {
    const Findings findings = check(world, {.threads = threads});
    return findings.complete() && findings.faults.empty() ? findings.positions : 0;
  });
}
BENCHMARK_CAPTURE(check_demo, all_cores, 0)
    ->Arg(35)
    ->Arg(10)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(check_demo, one_thread, 1)
    ->Arg(35)
    ->Arg(10)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

void whole_states_demo(benchmark::State& bench) {
  search_demo(bench, [](const World& world) {
    return search_whole_states(world, Aim::everything, {.threads = 1}).positions;
  });
}
BENCHMARK(whole_states_demo)->Arg(10)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

/// All of `check`'s answers for one ball among walls, and for a platformer with nothing to push.
void check_level(benchmark::State& bench, const char* rules, const std::string& more) {
  const World world(make_scene(
      rules,
      R"({"kind": "player", "position": [0, 0], "size": [20, 30]}, {"kind": "wall", "position": [300, 0], "size": [20, 180]},
    {"kind": "wall", "position": [300, 300], "size": [20, 180]}, {"kind": "wall", "position": [100, 300], "size": [100, 20]})" +
          more));
  take_peak_megabytes();
  const double held_before = take_peak_megabytes();
  while (bench.KeepRunning())
    bench.counters["states"] = static_cast<double>(check(world, {.threads = 1}).states);
  bench.counters["peak_MB"] = take_peak_megabytes() - held_before;
}
BENCHMARK_CAPTURE(check_level, pitch, R"("model": "swept", "step": 10)",
                  R"(, {"kind": "ball", "position": [150, 150], "size": [20, 20]},
  {"kind": "goal", "position": [600, 200], "size": [40, 80]})")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(
    check_level, patrol, R"("model": "swept", "step": 2)",
    R"(, {"kind": "hazard", "position": [400, 0], "size": [20, 20], "path": [[0, 400]], "speed": 2},
  {"kind": "goal", "position": [600, 200], "size": [40, 80], "accepts": "player"})")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

/// The same tick and the same code for a state, in a standard set and queue.
void plain_search(benchmark::State& bench, bool skips_keys) {
  search_demo(bench, [skips_keys](const World& world) {
    const StateCoder coder(world, StateCoder::Twins::told_apart);
    std::unordered_set<Word> seen;
    std::deque<Word> queue;
    const auto visit = [&](KeySet /*keys*/, State& state, const TickLog& /*log*/) {
      Word code = 0;
      coder.encode(state, &code);
      if (seen.insert(code).second) queue.push_back(code);
    };
    State from = world.start();
    State next = from;
    Ticker ticker;
    TickLog log;
    Successors successors(world, true);
    for (visit(0, next, log); !queue.empty(); queue.pop_front()) {
      coder.decode(&queue.front(), from);
      if (skips_keys) successors.each(from, visit);
      for (KeySet keys = 0; !skips_keys && keys < key_sets; ++keys) {
        next = from;
        ticker.tick(world, next, keys_in(keys), &log);
        visit(keys, next, log);
      }
    }
    return seen.size();
  });
}
BENCHMARK_CAPTURE(plain_search, all_16_key_sets, false)
    ->Arg(35)
    ->Arg(10)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(plain_search, our_key_sets, true)
    ->Arg(35)
    ->Arg(10)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace shadowbox
