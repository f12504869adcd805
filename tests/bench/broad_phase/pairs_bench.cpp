// Times the broad phase against other libraries, on the same frames, and fails if their pairs differ.

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

#include "tests/bench/broad_phase/contender.hpp"

namespace shadowbox {
namespace {

class Ours : public Contender {
 public:
  explicit Ours(const Workload& workload) : broad_phase_(workload.fixed) {}
  const BoxPairs& find_pairs(const Workload& workload) override {
    return broad_phase_.find_pairs(workload.moving);
  }

 private:
  BroadPhase broad_phase_;
};

const bool entered = enter<Ours>("shadowbox");

/// The same for any order of the pairs.
std::uint64_t checksum(const BoxPairs& pairs) {
  const auto mixed = [](std::uint64_t first, std::uint64_t second) {
    const std::uint64_t bits = (first << 32 | second) * 0x9E3779B97F4A7C15;
    return (bits ^ bits >> 29) * bits;
  };
  std::uint64_t sum = 0;
  for (const auto [a, b] : pairs.moving) sum += mixed(std::min(a, b), std::max(a, b));
  for (const auto [a, b] : pairs.fixed) sum += mixed(a, ~b);
  return sum;
}

bool all_agree = true;

/// Our checksum for each frame. It is taken apart from the timing, so as not to disturb a peer's cache.
std::vector<std::uint64_t> expected_checksums(Workload workload, std::size_t frames) {
  Ours ours(workload);
  std::vector<std::uint64_t> sums;
  while (sums.size() < frames) {
    workload.advance();
    sums.push_back(checksum(ours.find_pairs(workload)));
  }
  return sums;
}

void time_frames(benchmark::State& bench, BoxLayout layout, MakeContender make) {
  Workload workload(layout, static_cast<std::size_t>(bench.range(0)));
  const auto expected = expected_checksums(workload, static_cast<std::size_t>(bench.max_iterations) + 1);
  const auto contender = make(workload);
  workload.advance();
  contender->find_pairs(workload);  // Buffers grow, and trees pad their leaves.
  std::size_t pairs_found = 0;
  for (std::size_t frame = 0; bench.KeepRunning(); ++frame) {
    workload.advance();
    const auto start = std::chrono::steady_clock::now();
    const BoxPairs& pairs = contender->find_pairs(workload);
    bench.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    pairs_found += pairs.moving.size() + pairs.fixed.size();
    if (checksum(pairs) != expected[frame + 1]) {
      all_agree = false;
      bench.SkipWithError("its pairs differ from the broad phase's");
    }
  }
  bench.counters["pairs"] = {static_cast<double>(pairs_found), benchmark::Counter::kAvgIterations};
}

void register_all() {
  constexpr std::pair<const char*, BoxLayout> layouts[] = {{"uniform", BoxLayout::uniform},
                                                           {"clusters", BoxLayout::clusters},
                                                           {"walls", BoxLayout::walls},
                                                           {"column", BoxLayout::column},
                                                           {"tiles", BoxLayout::tiles}};
  constexpr std::pair<int, int> sizes[] = {{1000, 640}, {10'000, 128}, {100'000, 32}, {1'000'000, 4}};
  for (const auto& [layout_name, layout] : layouts) {
    for (const auto& [count, frames] : sizes) {
      for (const auto& [name, make] : contenders()) {
        const std::string title = std::string("pairs/") + layout_name + "/" + name;
        benchmark::RegisterBenchmark(title.c_str(), time_frames, layout, make)
            ->Arg(count)
            ->Iterations(name == "box2d" ? std::max(frames / 8, 1) : frames)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
}

}  // namespace
}  // namespace shadowbox

int main(int argc, char** argv) {
  shadowbox::register_all();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return shadowbox::all_agree ? 0 : 1;
}
