#include "editor/tools/tile_kit.hpp"

#include <algorithm>
#include <unordered_map>
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

void TileKit::suit(const Backdrop::Content& content) {
  if (std::ranges::any_of(pattern.swatches, [&](const auto& swatch) {
        return swatch && swatch->sheet >= content.sheets.size();
      }))
    pattern = {};
  if (layer >= content.layers.size()) {
    // The topmost that can be painted.
    for (std::size_t i = 0; i < content.layers.size(); ++i) {
      if (holds_tiles(content.layers[i]) && !content.layers[i].hidden && !content.layers[i].locked) layer = i;
    }
    selection.reset();
  }
  if (mode != TileMode::select || layer >= content.layers.size() || !holds_tiles(content.layers[layer]) ||
      content.layers[layer].locked)
    selection.reset();
}

void TileKit::take_up(const Backdrop::Content& content) {
  if (std::exchange(is_taken_up, true)) return;
  std::size_t most = 0;
  const Tile* commonest = nullptr;
  for (std::size_t i = 0; i < content.layers.size(); ++i) {
    const Layer& grid = content.layers[i];
    if (grid.hidden || grid.locked || grid.id == 0) continue;
    std::unordered_map<std::uint32_t, std::size_t> counts;
    grid.cells.each([&](std::size_t, std::uint32_t number) {
      if (++counts[number] <= most || role_in(content, grid, content.tiles[number - 1]) != Role::wall) return;
      most = counts[number];
      commonest = &content.tiles[number - 1];
      layer = i;
    });
  }
  if (commonest == nullptr) return;
  const std::string& terrain = content.traits_of(*commonest).terrain;
  if (!terrain.empty()) return hold_terrain(content, commonest->sheet, terrain);
  hold({{1, 1}, {Swatch{commonest->sheet, commonest->source}}});
}

Lattice TileKit::lattice(const Backdrop::Content& content, std::int32_t grid) const {
  if (layer < content.layers.size() && holds_tiles(content.layers[layer]))
    return lattice_of(content.layers[layer]);
  const Swatch* held = pattern.first();
  return {{}, held != nullptr && has_area(held->source) ? held->source.size() : Vec2{grid, grid}};
}

void TileKit::hold_terrain(const Backdrop::Content& content, std::uint32_t sheet, std::string_view terrain) {
  hold({{1, 1},
        {Swatch{sheet,
                box_at(terrain_tile(content.sheets[sheet], terrain, 0), content.sheets[sheet].tile_size)}}});
  joins_terrain = true;
}

Edit TileKit::turn(const Scene& scene, Turn how) {
  suit(layers_of(scene.field));
  if (!selection) {
    pattern = pattern.turned(how);
    return {};
  }
  const Pattern turned = selected_tiles(scene).turned(how);
  const Box area =
      Lattice{selection->min, layers_of(scene.field).layers[layer].cell_size}.area_of({{}, turned.size});
  auto edit = move_tiles(scene, *selection, turned, area);
  if (!edit) return {};
  selection = area;
  return *std::move(edit);
}

Pattern TileKit::selected_tiles(const Scene& scene) const {
  return pattern_in(scene, layer, lattice_of(layers_of(scene.field).layers[layer]).cells_in(*selection));
}

Result<Edit> TileKit::move_tiles(const Scene& scene, const Box& from, const Pattern& tiles, const Box& to,
                                 bool collides) const {
  Backdrop::Content content = layers_of(scene.field);
  if (const auto grown = grow_layer(content, layer, to); !grown) return grown.error();
  const Lattice cells = lattice_of(content.layers[layer]);
  LayerStroke stroke(content, layer);
  stroke.clear(cells.cells_in(from));
  stroke.lay(tiles, cells.cells_in(to).min, cells.cells_in(to));
  Edit edit;
  if (content != layers_of(scene.field)) edit.field = with_layers(scene.field, content);
  paint_tiles(scene, layer, stroke.cells, {.collides = collides}, edit);
  return edit;
}

Edit TileKit::erase_selection(const Scene& scene) const {
  LayerStroke stroke(layers_of(scene.field), layer);
  stroke.clear(lattice_of(layers_of(scene.field).layers[layer]).cells_in(*selection));
  Edit edit;
  paint_tiles(scene, layer, stroke.cells, {}, edit);
  return edit;
}

}  // namespace shadowbox
