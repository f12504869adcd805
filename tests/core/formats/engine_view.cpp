#include "tests/core/formats/engine_view.hpp"

#include <gtest/gtest.h>
#include "core/io/scene_file.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/tiles/tile_bodies.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

constexpr int engine_cell = 16;

void cover(SolidPixels& pixels, const Placed& shape, bool is_one_way) {
  const Shape dot = Shape::box({1, 1});
  const Box box = shape.bounds();
  for (int y = box.min.y; y < box.max.y; ++y) {
    for (int x = box.min.x; x < box.max.x; ++x) {
      if (overlap(shape, {&dot, {x, y}})) (is_one_way ? pixels.one_way : pixels.solid).emplace(x, y);
    }
  }
}

bool has_flag(const MapElement& owner, std::string_view name) {
  return std::ranges::any_of(owner.items("properties"), [&](const MapElement& property) {
    return property.text("name") == name && property.text("type") == "bool" &&
           property.text("value") == "true";
  });
}

/// `flips` are the top three bits of a global id.
void cover_object(SolidPixels& pixels, const MapElement& object, Vec2 corner, unsigned flips,
                  bool is_one_way) {
  const auto pair = [](const MapElement& node, const char* x, const char* y) {
    return Vec2{static_cast<int>(node.number(x)), static_cast<int>(node.number(y))};
  };
  const Vec2 size = pair(object, "width", "height");
  std::vector<Vec2> points;
  for (const MapElement& point : object.items("polygon")) points.push_back(pair(point, "x", "y"));
  if (points.empty()) points = {{}, {size.x, 0}, size, {0, size.y}};
  for (Vec2& point : points) {
    point = point + pair(object, "x", "y");
    if ((flips & 1U) != 0) std::swap(point.x, point.y);
    if ((flips & 4U) != 0) point.x = engine_cell - point.x;
    if ((flips & 2U) != 0) point.y = engine_cell - point.y;
  }
  const Shape shape = must(Shape::polygon(points));
  cover(pixels, {&shape, corner}, is_one_way);
}

SolidPixels solids_in_engine(const std::string& json, bool is_sti) {
  const Json root = must(parse_json(json)).root;
  const MapElement map(nullptr, nullptr, &root);
  std::map<std::uint64_t, MapElement> tiles;
  for (const MapElement& tileset : map.items("tilesets")) {
    for (const MapElement& tile : tileset.items("tiles"))
      tiles[static_cast<std::uint64_t>(tileset.number("firstgid") + tile.number("id"))] = tile;
  }
  SolidPixels pixels;
  for (const MapElement& layer : map.items("layers")) {
    for (const MapElement& object : layer.items("objects")) {
      if (has_flag(object, is_sti ? "collidable" : "collides"))
        cover_object(pixels, object, {}, 0, object.text("type", object.text("class")) == "one_way");
    }
    const auto width = static_cast<int>(layer.number("width"));
    int index = 0;
    for (const MapElement& cell : layer.items("data")) {
      const std::uint64_t gid = std::stoull(std::string(cell.content()));
      const auto flips = static_cast<unsigned>(gid >> 29U);
      const Vec2 corner = Vec2{index % width, index / width} * engine_cell;
      ++index;
      const MapElement tile = tiles[gid & 0x0FFF'FFFFU];
      const std::vector<MapElement> shapes = tile.child("objectgroup").items("objects");
      EXPECT_EQ(has_flag(tile, "collides"), !shapes.empty()) << gid;
      const Shape whole = Shape::box({engine_cell, engine_cell});
      if (is_sti && flips == 0 && has_flag(tile, "collidable"))
        cover(pixels, {&whole, corner}, has_flag(tile, "one_way"));
      for (const MapElement& shape : shapes) {
        if (!is_sti || (flips == 0 && has_flag(shape, "collidable")))
          cover_object(pixels, shape, corner, flips, has_flag(tile, "one_way"));
      }
    }
  }
  return pixels;
}

}  // namespace

SolidPixels solids_in_scene(const Scene& scene) {
  SolidPixels pixels;
  for (const Body& body : scene.bodies) {
    if (body.kind == Kind::wall || body.kind == Kind::crate) cover(pixels, at_start(body), body.one_way);
  }
  return pixels;
}

SolidPixels solids_in_phaser(const std::string& json) { return solids_in_engine(json, false); }
SolidPixels solids_in_sti(const std::string& json) { return solids_in_engine(json, true); }

Scene painted_scene(Random& random) {
  constexpr Vec2 grid{5, 3};
  constexpr std::size_t cell_count = 15;
  Scene scene =
      must(parse_scene(
               R"({"field": {"size": [80, 48]}, "rules": {"model": "platformer", "step": 2}, "bodies": [
      {"kind": "player", "position": [0, 0], "size": [8, 8]}, {"kind": "wall", "position": [3, 40], "size": [9, 3]},
      {"kind": "hazard", "position": [30, 5], "size": [9, 3]}, {"kind": "crate", "position": [60, 2], "size": [4, 4]}]})"))
          .scene;
  Backdrop::Content content{.color = Color{1, 2, 3}, .sheets = {builtin_sheet()}};
  const std::array<std::optional<Role>, 6> roles{std::nullopt, std::nullopt,  Role::ignore,
                                                 Role::wall,   Role::one_way, Role::hazard};
  for (int id = 1; id <= 3; ++id)
    content.layers.push_back({.name = "layer " + std::to_string(id),
                              .cell_size = {engine_cell, engine_cell},
                              .columns = grid.x,
                              .cells = TileCells(cell_count),
                              .id = id,
                              .role = roles[random.below(roles.size())]});
  scene.field = with_layers(scene.field, content);
  for (std::size_t layer = 0; layer < 3; ++layer) {
    CellTiles cells;
    for (int i = 0; i < 6; ++i) {
      const Box source = builtin_sheet().source_at({random.between(0, 11), random.one_in(5) ? 1 : 0});
      const auto flips = static_cast<Flips>(random.one_in(4) ? random.below(8) : 0);
      cells[random.below(cell_count)] = tile_in_cell(content, 0, source, flips, {engine_cell, engine_cell});
    }
    Edit edit;
    paint_tiles(scene, layer, cells, {}, edit);
    apply(edit, scene);
  }
  // Resizing a wall leaves its tiles as they are.
  Body& resized = scene.bodies[random.below(scene.bodies.size())];
  if (resized.kind == Kind::wall && resized.shape.is_box() &&
      at_start(resized).bounds().max.x % engine_cell == 0)
    resized.shape = Shape::box(resized.shape.bounds().size() + Vec2{engine_cell, 0});
  return must(parse_scene(scene_json(scene))).scene;
}

}  // namespace shadowbox
