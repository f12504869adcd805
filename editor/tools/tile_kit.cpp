#include "editor/tools/tile_kit.hpp"

#include <algorithm>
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

void TileKit::hold_terrain(const Backdrop::Content& content, std::uint32_t sheet, std::string_view terrain) {
  hold({{1, 1},
        {Swatch{sheet,
                box_at(terrain_tile(content.sheets[sheet], terrain, 0), content.sheets[sheet].tile_size)}}});
  joins_terrain = true;
}

Edit TileKit::turn(const Scene& scene, Turn how) {
  suit(layers_of(scene.field));
  Edit edit;
  if (!selection) {
    pattern = pattern.turned(how);
    return edit;
  }
  const Pattern turned = pattern_in(scene, layer, *selection).turned(how);
  const Layer& grid = layers_of(scene.field).layers[layer];
  Box area = box_at(selection->min, turned.size);
  area = shifted(area, {std::min(grid.columns - area.max.x, 0), std::min(grid.rows() - area.max.y, 0)});
  if (!grid.has_cell(area.min)) return edit;  // It would lose tiles.
  LayerStroke stroke(layers_of(scene.field), layer);
  stroke.clear(*std::exchange(selection, area));
  stroke.lay(turned, area.min, area);
  paint_tiles(scene, layer, stroke.cells, {}, edit);
  return edit;
}

Edit TileKit::erase_selection(const Scene& scene) const {
  LayerStroke stroke(layers_of(scene.field), layer);
  stroke.clear(*selection);
  Edit edit;
  paint_tiles(scene, layer, stroke.cells, {}, edit);
  return edit;
}

}  // namespace shadowbox
