#include <benchmark/benchmark.h>
#include "core/formats/open_scene.hpp"
#include "core/run/timeline.hpp"
#include "core/scene/settings.hpp"
#include "core/search/proofs.hpp"
#include "core/sources/script/load_script.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {

namespace {

/// `check` of the demo's rules in Lua, on one thread. Each state is played with no key and with each arrow.
void check_script(benchmark::State& bench) {
  Scene scene = must(open_scene("builtin:lua-football")).file.scene;
  must(apply_settings(std::vector<std::string>{"step=10"}, scene));
  const World world(scene);
  std::size_t states = 0;
  while (bench.KeepRunning()) states = check(world, {.threads = 1}).states;
  bench.counters["ticks_a_second"] = {5.0 * static_cast<double>(states), benchmark::Counter::kIsRate};
}
BENCHMARK(check_script)->Unit(benchmark::kSecond)->Iterations(1)->UseRealTime();

/// A tick of a script that uses `near`, with this many more walls far away.
void script_among_walls(benchmark::State& bench) {
  Scene scene = must(open_scene("builtin:lua-corners")).file.scene;
  for (std::int32_t i = 0; i < bench.range(0); ++i) {
    scene.bodies.push_back({.id = static_cast<BodyId>(1000 + i),
                            .name = "far" + std::to_string(i),
                            .kind = Kind::wall,
                            .position = {1000 + i % 100 * 20, i / 100 * 20},
                            .shape = Shape::box({16, 16})});
  }
  Timeline run(std::make_shared<const World>(scene));
  for (bool right = true; bench.KeepRunning(); right = !right) {
    run.append({.left = !right, .right = right});
    run.compute_to(run.length());
  }
}
BENCHMARK(script_among_walls)->Arg(0)->Arg(10'000);

/// A tick that reads one object and changes another, among this many.
void script_among_objects(benchmark::State& bench) {
  const TempFolder folder;
  Scene scene = must(open_scene("builtin:lua-corners")).file.scene;
  scene.rules.script =
      load_script(folder
                      .write("many.lua", "local count = " + std::to_string(bench.range(0)) + R"(
    local Thing, things = {}, {}
    Thing.__index = Thing
    for i = 1, count do things[i] = setmetatable({x = i, lit = false}, Thing) end
    function tick(game) things[count].lit = things[count - 1].x > 0 and game.keys.right end)")
                      .string());
  Timeline run(std::make_shared<const World>(scene));
  for (bool right = true; bench.KeepRunning(); right = !right) {
    run.append({.right = right});
    run.compute_to(run.length());
  }
}
BENCHMARK(script_among_objects)->Arg(100)->Arg(100'000)->Iterations(200'000);

}  // namespace

}  // namespace shadowbox
