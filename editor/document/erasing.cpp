#include "editor/document/erasing.hpp"

#include <algorithm>
#include <set>
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/middle.hpp"
#include "editor/document/body_tiles.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/tile_patterns.hpp"

namespace shadowbox {

namespace {

class Eraser {
 public:
  /// `going` are the bodies that the same edit cuts or removes.
  Eraser(const Scene& scene, std::vector<const Body*> going)
      : scene_(scene),
        content_(layers_of(scene.field)),
        stacks_(stacks_of(content_)),
        tiles_(scene),
        bodies_(std::move(going)) {
    std::vector<Box> boxes;
    for (const Body* body : bodies_) boxes.push_back(at_start(*body).bounds());
    body_index_.assign(boxes);
  }

  void erase(const Box& spot) {
    bool has_art = false;
    std::set<std::size_t> pictures;
    const auto add_pictures = [&](Role role) {
      if (const LayerStack stack = tiles_.pictures_of(role); stack.end != stack.first)
        pictures.insert(stack.first);
    };
    body_index_.search(spot, [&](std::uint32_t i) {
      has_art = has_art || bodies_[i]->art.image != no_art;
      if (is_bare(content_, *bodies_[i])) add_pictures(role_of(*bodies_[i]));
    });
    for (const Layer& layer : content_.layers) {
      const std::uint32_t number =
          layer.hidden && !layer.locked ? tile_number_at(layer, layer.cell_at(middle_of(spot))) : 0;
      if (number != 0) add_pictures(role_in(content_, layer, content_.tiles[number - 1]));
    }
    bool is_covered = false;
    for (auto stack = stacks_.rbegin(); stack != stacks_.rend(); ++stack) {
      is_covered = is_covered || (has_art && !content_.layers[stack->first].in_front);
      const bool goes = !is_covered || pictures.contains(stack->first);
      for (std::size_t layer = stack->first; layer < stack->end; ++layer)
        is_covered = erase_in(layer, spot, goes) || is_covered;
    }
  }

  void finish(bool collides, Edit& edit) {
    if (!stamps_.empty()) {
      Backdrop::Content content = content_;
      remove_stamps(content, stamps_);
      edit.field = with_layers(scene_.field, std::move(content));
    }
    for (auto& [layer, stroke] : strokes_) {
      if (terrains_.contains(layer)) stroke.join_terrains();
      paint_tiles(scene_, layer, stroke.cells, {.collides = collides}, edit);
    }
  }

 private:
  /// Scenery stays unless it `goes`. Returns whether the layer shows anything there.
  bool erase_in(std::size_t index, const Box& spot, bool goes) {
    const Layer& layer = content_.layers[index];
    if (layer.locked) return false;
    goes = goes && !layer.hidden;
    bool has_any = false;
    Box cells = lattice_of(layer).cells_in(spot);
    if (!has_area(cells)) cells = box_at(layer.cell_at(middle_of(spot)), {1, 1});
    each_cell(common_part(cells, all_cells_of(layer)), [&](Vec2 cell) {
      const std::uint32_t number = tile_number_at(layer, cell);
      if (number == 0) return;
      has_any = true;
      const Tile& tile = content_.tiles[number - 1];
      if (!goes && (layer.id == 0 || role_in(content_, layer, tile) == Role::ignore)) return;
      strokes_.try_emplace(index, content_, index).first->second.put(cell, std::nullopt);
      if (!content_.traits_of(tile).terrain.empty()) terrains_.insert(index);
    });
    for (const TilePlace& loose : tiles_.loose_tiles_in(index, spot)) {
      has_any = true;
      if (goes) stamps_.insert(loose);
    }
    return has_any && !layer.hidden;
  }

  const Scene& scene_;
  const Backdrop::Content& content_;
  std::vector<LayerStack> stacks_;
  BodyTiles tiles_;
  std::vector<const Body*> bodies_;
  BoxIndex body_index_;
  std::map<std::size_t, LayerStroke> strokes_;
  /// The layers that lose a part of a terrain.
  std::set<std::size_t> terrains_;
  std::set<TilePlace> stamps_;
};

/// Such as coins, which are painted as tiles but have left their cells.
void remove_worn_tiles(const Scene& scene, const std::vector<Box>& areas, Edit& edit) {
  const Backdrop::Content& content = layers_of(scene.field);
  BoxIndex stroke;
  stroke.assign(areas);
  for (const Body& body : scene.bodies) {
    if (!is_of_tiles(body) || !is_worn(role_of(body)) || body.kind == Kind::player || body.locked ||
        body.hidden)
      continue;
    bool is_hit = false;
    stroke.search(box_at(middle_of(at_start(body).bounds()), {1, 1}), [&](std::uint32_t) { is_hit = true; });
    const auto layer = is_hit ? content.find_layer(body.from_layer) : std::nullopt;
    if (layer && !content.layers[*layer].locked) edit.removed.push_back(body.id);
  }
}

}  // namespace

Edit erase_cells(const Scene& scene, const Lattice& lattice, const std::vector<Box>& cells, bool collides) {
  std::vector<Box> areas;
  for (const Box& each : cells) areas.push_back(lattice.area_of(each));
  Edit edit = erase_walls(scene, areas);
  if (layers_of(scene.field).layers.empty()) return edit;
  remove_worn_tiles(scene, areas, edit);
  Selection going(edit.removed);
  for (const Body& body : edit.changed) going.add(body.id);
  Eraser eraser(scene, going.bodies(scene));
  Box tiled;
  for (const Layer& layer : layers_of(scene.field).layers) tiled = united(tiled, area_of(layer));
  for (const Box& each : cells) {
    each_cell(common_part(each, lattice.cells_over(tiled)), [&](Vec2 cell) {
      eraser.erase(lattice.area_of(box_at(cell, {1, 1})));
    });
  }
  eraser.finish(collides, edit);
  return edit;
}

}  // namespace shadowbox
