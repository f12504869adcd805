#include "app/platform/fonts.hpp"
#include "core/io/key_script.hpp"
#include "editor/document/operations.hpp"
#include "editor/shell/editor.hpp"
#include "editor/view/overlays/rulers.hpp"
#include "tests/bench/heap.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <memory>

namespace shadowbox {
namespace {

constexpr Tick hour = Tick{60} * 60 * 60;

/// A player and 99 drifting balls on the demo's field, with an hour of random keys.
Timeline busy_hour(Model model) {
  Random random(1);
  Scene scene{.rules = {.model = model, .step = hundredths(300), .tick_rate = 60}};
  std::vector<Body> bodies;
  for (std::int32_t i = 0; i < 100; ++i) {
    Body& body =
        bodies.emplace_back(new_body(i == 0 ? Kind::player : Kind::ball, {i % 10 * 60, i / 10 * 45}));
    if (i > 0) body.velocity = hundredths(Vec2{random.between(100, 400), random.between(-400, -100)});
  }
  apply(add_bodies(scene, bodies), scene);
  return Timeline(std::make_shared<const World>(scene), {random.keys(hour)});
}

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The time is that of a seek to a random tick. The dearest seek is to the tick just before a checkpoint.
void seek_in_an_hour(benchmark::State& bench) {
  const double before = heap_megabytes();
  Timeline timeline = busy_hour(static_cast<Model>(bench.range(0)));
  const double tick_seconds = seconds_for([&] { timeline.compute_to(hour); }) / hour;
  bench.counters["held_MB"] = heap_megabytes() - before;
  Random random(2);
  constexpr Tick spacing = Timeline::checkpoint_spacing;
  constexpr int samples = 200;
  const double dearest = seconds_for([&] {
    for (int i = 0; i < samples; ++i) timeline.at((1 + random.below(hour / spacing)) * spacing - 1);
  });
  bench.counters["dearest_seek_in_ticks"] = dearest / samples / tick_seconds;
  while (bench.KeepRunning()) benchmark::DoNotOptimize(timeline.at(random.below(hour)));
  bench.SetLabel(std::string(name_of(static_cast<Model>(bench.range(0)))));
}
BENCHMARK(seek_in_an_hour)->DenseRange(0, 2)->Iterations(500)->Unit(benchmark::kMillisecond);

/// One move of a slider: the rerun, the comparison, both runs' paths, and the list of what to draw.
void what_if_1000_ticks(benchmark::State& bench, const char* level) {
  use_system_fonts();
  Editor editor({}, {});
  const Scene scene = must(open_scene(level)).file.scene;
  std::vector<Keys> keys = must(parse_key_script(scene.about.script));
  for (std::size_t i = 0; keys.size() < 1000; ++i) keys.push_back(Keys(keys[i]));
  editor.debugger.open(scene, {keys});
  editor.playback.catch_up(60);
  editor.playback.seek(1000);
  editor.what_if.begin();
  const Rect area{{}, {900, 650}};
  Camera camera{inside_rulers(area, 1)};
  camera.fit({{}, to_point(scene.field.size)}, 0);
  double frames = 0;
  for (int i = 0; bench.KeepRunning(); ++i) {
    editor.editing.adjust("step", [&](const Scene&) {
      return Edit{
          .rules = {{find_parameter("step"), scene.rules.step.fine() + (1 + i % 50) * FineSpeed{100}}}};
    });
    do {
      editor.debugger.update(0);
      ++frames;
    } while (editor.debugger.working());
    benchmark::DoNotOptimize(editor.painter.field_picture(camera, area, 1));
  }
  bench.counters["frames"] = {frames, benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(what_if_1000_ticks, traffic, "builtin:traffic")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(what_if_1000_ticks, warehouse, "builtin:warehouse")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(what_if_1000_ticks, long_way, "builtin:long-way")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shadowbox
