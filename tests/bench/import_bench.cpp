#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "core/formats/import.hpp"
#include "core/io/scene_file.hpp"
#include "editor/view/tiles/layers.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

/// A square map with a floor of random tiles, and a wall on one cell in five. Few of those can merge.
std::filesystem::path write_map(const TempFolder& folder, std::int64_t side) {
  Random random(1);
  std::string floor;
  std::string walls;
  for (std::int64_t i = 0; i < side * side; ++i) {
    floor += fmt::format("{},", random.between(1, 16));
    walls += random.one_in(5) ? "1," : "0,";
  }
  must(save_png(folder / "tiles.png", {{64, 64}, std::vector<Color>(std::size_t{64} * 64, {90, 140, 60})}));
  return folder.write(
      "map.tmx",
      fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png" width="64" height="64"/></tileset>
    <layer name="Floor"><data encoding="csv">{1}</data></layer><layer name="Walls"><data encoding="csv">{2}</data></layer></map>)",
                  side, floor, walls));
}

void import_tiled(benchmark::State& bench) {
  const TempFolder folder;
  const std::filesystem::path path = write_map(folder, bench.range(0));
  while (bench.KeepRunning())
    bench.counters["bodies"] = static_cast<double>(must(import_map(path)).scene.bodies.size());
}
BENCHMARK(import_tiled)->Arg(250)->Arg(500)->Arg(1000)->Arg(2000)->Unit(benchmark::kMillisecond);

/// The list of what to draw for both layers of the 1000x1000 map, at a zoom of `bench.range(0)` percent.
void draw_tile_layers(benchmark::State& bench, bool first_frame) {
  const TempFolder folder;
  const Field field = must(import_map(write_map(folder, 1000))).scene.field;
  const Camera camera{
      {{}, {1280, 720}}, to_point(field.size) * 0.5, static_cast<double>(bench.range(0)) / 100};
  ImageStore images;
  TileBlocks blocks;
  const auto draw = [&] {
    DrawList list;
    list.clip = camera.viewport;
    draw_layers({list, camera, 1}, field, images, blocks);
    bench.counters["pictures"] = static_cast<double>(list.items().size());
  };
  draw();
  while (bench.KeepRunning()) {
    if (first_frame) blocks = {};
    draw();
  }
}
BENCHMARK_CAPTURE(draw_tile_layers, first_frame, true)
    ->Arg(4)
    ->Arg(25)
    ->Arg(100)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_tile_layers, later_frames, false)
    ->Arg(4)
    ->Arg(25)
    ->Arg(100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shadowbox
