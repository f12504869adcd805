#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "core/sources/recording/recorded_run.hpp"

namespace shadowbox {
namespace {

/// Feeds ticks of 100 bodies that go round among 200 walls, and times only that.
void feed_ticks(benchmark::State& bench, RecordingSource& source, bool as_json) {
  const auto row = [&](std::string& text, int tick, const std::string& name, Point at, const char* kind) {
    text += as_json ? fmt::format(R"({{"tick":{},"name":"{}","x":{:.4f},"y":{:.4f},"w":8,"h":6,"kind":"{}"}})"
                                  "\n",
                                  tick, name, at.x, at.y, kind)
                    : fmt::format("{},{},{:.4f},{:.4f},8,6,{}\n", tick, name, at.x, at.y, kind);
  };
  std::string text = as_json ? "" : "tick,name,x,y,w,h,kind\n";
  for (int wall = 0; wall < 200; ++wall)
    row(text, 0, fmt::format("wall{}", wall), Point{wall % 20 * 30.0 + 16, std::floor(wall / 20.0) * 60 + 28},
        "wall");
  for (int tick = 0; tick < bench.range(0); text.clear()) {
    bench.PauseTiming();
    for (const int end = tick + 100; tick < end; ++tick) {
      for (int body = 0; body < 100; ++body)
        row(text, tick, fmt::format("body{}", body),
            Point{body % 10 * 60.0, std::floor(body / 10.0) * 60} + rotated({20, 0}, tick * 3 + body),
            "crate");
    }
    bench.ResumeTiming();
    if (!source.feed(text)) bench.SkipWithError("refused");
  }
  bench.counters["rows_a_second"] = {static_cast<double>(bench.range(0)) * 100, benchmark::Counter::kIsRate};
}

void recording_open(benchmark::State& bench, bool as_json) {
  RecordedRun run("recording", {});
  while (bench.KeepRunning()) feed_ticks(bench, run.source(), as_json);
  bench.counters["held_MB"] = static_cast<double>(run.memory()) / 1e6;
  const auto began = std::chrono::steady_clock::now();
  for (Tick seek = 1; seek <= 1000; ++seek) benchmark::DoNotOptimize(run.at(seek * 7919 % run.length()));
  bench.counters["seek_ms"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}
BENCHMARK_CAPTURE(recording_open, csv, false)->Arg(216'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(recording_open, json, true)->Arg(21'600)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace shadowbox
