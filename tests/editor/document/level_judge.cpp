#include "tests/editor/document/level_judge.hpp"

#include <fmt/ranges.h>
#include "core/formats/write_guard.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/images.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {

std::map<Spot, std::vector<std::string>> pictures_in(const Scene& scene, Vec2 by) {
  const Backdrop::Content& content = layers_of(scene.field);
  std::map<Spot, std::vector<std::string>> pictures;
  const auto draw = [&](const Tile& tile, Vec2 corner) {
    pictures[{corner.x + by.x, corner.y + by.y}].push_back(fmt::format(
        "{} {} {} {}", content.sheets[tile.sheet].image, tile.source.min.x, tile.source.min.y, tile.flips));
  };
  for (const Layer& layer : content.layers) {
    for (std::size_t i = 0; i < layer.cells.size(); ++i) {
      if (layer.cells[i] == 0) continue;
      const Tile& tile = content.tiles[layer.cells[i] - 1];
      draw(tile, layer.cell_box(i).min + tile.place.min);
    }
    for (const Stamp& stamp : layer.stamps) draw(content.tiles[stamp.tile], stamp.place.min);
  }
  return pictures;
}

std::set<std::pair<Spot, std::string>> pixels_in(const Scene& scene, Vec2 by) {
  std::set<std::pair<Spot, std::string>> pixels;
  const Shape pixel = Shape::box({1, 1});
  for (const Body& body : scene.bodies) {
    const Box box = at_start(body).bounds();
    for (Vec2 at = box.min; at.y < box.max.y; at.y += 2) {
      for (at.x = box.min.x; at.x < box.max.x; at.x += 2) {
        if (body.shape.is_box() || overlap(at_start(body), {&pixel, at}))
          pixels.emplace(Spot{at.x + by.x, at.y + by.y}, name_of(role_of(body)));
      }
    }
  }
  return pixels;
}

std::string write_ldtk_level(const TempFolder& folder) {
  must(save_png(folder / "set.png", {{32, 32}, std::vector<Color>(1024)}));
  const auto tile = [](int x, int y, int number) {
    return fmt::format(R"({{"px": [{}, {}], "src": [{}, 0], "t": {}}})", x, y, 8 * number, number);
  };
  std::vector<int> values;
  std::vector<std::string> sky;
  std::vector<std::string> walls;
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 12; ++x) {
      values.push_back(y == 7 || (x == 6 && y >= 4) ? 1 : 0);
      sky.push_back(tile(8 * x, 8 * y, 0));
      if (values.back() != 0) walls.push_back(tile(8 * x, 8 * y, 1));
    }
  }
  walls.insert(walls.end(), {tile(48, 32, 2), tile(49, 33, 3)});
  constexpr std::string_view grid = R"("__gridSize": 8, "__cWid": 12, "__cHei": 8, "__tilesetDefUid": 1)";
  return folder
      .write("cave.ldtk",
             fmt::format(R"({{"jsonVersion": "1.5.3", "defaultGridSize": 8,
 "defs": {{"tilesets": [{{"uid": 1, "identifier": "Set", "relPath": "set.png", "tileGridSize": 8}}],
  "layers": [{{"uid": 2, "intGridValues": [{{"value": 1, "identifier": "wall"}}]}}]}},
 "levels": [{{"identifier": "Cave", "pxWid": 96, "pxHei": 64, "layerInstances": [
  {{"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 2, {0}, "intGridCsv": [{1}], "autoLayerTiles": [{2}]}},
  {{"__identifier": "Background", "__type": "AutoLayer", "layerDefUid": 3, {0}, "autoLayerTiles": [{3}]}}]}}]}})",
                         grid, fmt::join(values, ","), fmt::join(walls, ","), fmt::join(sky, ",")))
      .string();
}

}  // namespace shadowbox
