#include <benchmark/benchmark.h>

#include <set>

#include "editor/view/tiles/layers.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

struct TileStack {
  std::int64_t layers = 1;
  /// One cell in this many has the tile, or none if it is 0.
  std::size_t spacing = 1;
  std::int32_t tile_side = 16;
  std::uint8_t alpha = 255;
};

/// The first picture of 160 by 90 cells of 16 px, on a screen of half their size.
void draw_first_picture(benchmark::State& bench, const TileStack& stack) {
  const TempFolder folder;
  const Vec2 side{stack.tile_side, stack.tile_side};
  must(save_png(folder / "tile.png", {side, std::vector(static_cast<std::size_t>(side.x * side.y),
                                                        Color{90, 140, 60, stack.alpha})}));
  Layer layer{
      .cell_size = {16, 16}, .columns = 160, .cells = std::vector<std::uint32_t>(std::size_t{160} * 90)};
  for (std::size_t i = 0; stack.spacing > 0 && i < layer.cells.size(); i += stack.spacing)
    layer.cells.set(i, 1);
  const Field field{{2560, 1440},
                    "",
                    {std::make_shared<const Backdrop::Content>(Backdrop::Content{
                        .sheets = {{folder / "tile.png"}},
                        .tiles = {{.place = box_at({0, 16 - side.y}, side)}},
                        .layers = std::vector(static_cast<std::size_t>(stack.layers), layer)})}};
  const Camera camera{{{}, {1280, 720}}, {1280, 720}, 0.5};
  ImageStore images;
  while (bench.KeepRunning()) {
    TileBlocks blocks;
    DrawList list;
    list.clip = camera.viewport;
    draw_layers({list, camera, 1}, field, images, blocks);
    std::set<const Image*> pictures;
    double bytes = 0;
    for (const DrawList::Item& item : list.items()) {
      const Image* image = std::get<Fill>(item).texturing.image.get();
      if (pictures.insert(image).second) bytes += static_cast<double>(image->pixels.size() * sizeof(Color));
    }
    bench.counters["picture_MB"] = bytes / 1e6;
  }
}

void draw_many_layers(benchmark::State& bench, std::size_t spacing, std::uint8_t alpha) {
  draw_first_picture(bench, {.layers = bench.range(0), .spacing = spacing, .alpha = alpha});
}

void draw_large_tiles(benchmark::State& bench, std::uint8_t alpha) {
  draw_first_picture(bench, {.tile_side = static_cast<std::int32_t>(bench.range(0)), .alpha = alpha});
}

void by_layers(benchmark::internal::Benchmark* bench) {
  bench->RangeMultiplier(10)->Range(1, 1000)->Unit(benchmark::kMillisecond);
}

void by_tile_side(benchmark::internal::Benchmark* bench) {
  bench->Arg(32)->Arg(128)->Arg(512)->Arg(2048)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(draw_many_layers, empty, 0, 255)->Apply(by_layers);
BENCHMARK_CAPTURE(draw_many_layers, nearly_empty, 499, 255)->Apply(by_layers);
BENCHMARK_CAPTURE(draw_many_layers, opaque, 1, 255)->Apply(by_layers);
BENCHMARK_CAPTURE(draw_many_layers, faint, 1, 1)->Apply(by_layers);
BENCHMARK_CAPTURE(draw_large_tiles, opaque, 255)->Apply(by_tile_side);
BENCHMARK_CAPTURE(draw_large_tiles, faint, 1)->Apply(by_tile_side);

}  // namespace
}  // namespace shadowbox
