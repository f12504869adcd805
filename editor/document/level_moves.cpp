#include "editor/document/level_moves.hpp"

#include <algorithm>
#include "core/scene/tiles/tile_bodies.hpp"
#include "core/scene/words.hpp"
#include "editor/document/layer_grids.hpp"

namespace shadowbox {

namespace {

/// Calls `visit(index)` for each cell that has a tile and does not touch the field.
template <class Visit>
void each_tile_outside(const Layer& layer, Vec2 field, Visit visit) {
  const Box all = all_cells_of(layer);
  const Box in = lattice_of(layer).cells_over({{}, field});
  for (const Box& side : {Box{{0, 0}, {all.max.x, in.min.y}}, Box{{0, in.min.y}, {in.min.x, in.max.y}},
                          Box{{in.max.x, in.min.y}, {all.max.x, in.max.y}}, Box{{0, in.max.y}, all.max}}) {
    each_cell(common_part(side, all), [&](Vec2 cell) {
      if (tile_number_at(layer, cell) != 0) visit(layer.index_of(cell));
    });
  }
}

/// A tile's own body is counted as the tile. A wall that touches the field's edge is its frame.
bool is_stray(const Scene& scene, const Body& body) {
  return (!is_of_tiles(body) || is_worn(role_of(body))) &&
         !overlap(grown(at_start(body).bounds(), body.kind == Kind::wall || body.kind == Kind::label ? 1 : 0),
                  {{}, scene.field.size});
}

}  // namespace

bool is_whole_level(const Scene& scene, const Selection& selection) {
  const auto is_player = [&](const Body& body) {
    return body.kind == Kind::player && selection.contains(body.id);
  };
  return selection.size() > 1 && !layers_of(scene.field).layers.empty() &&
         std::ranges::all_of(scene.bodies,
                             [&](const Body& body) {
                               // Tiles could not leave a locked body of theirs behind.
                               return body.locked ? !is_of_tiles(body)
                                                  : body.hidden || selection.contains(body.id);
                             }) &&
         std::ranges::any_of(scene.bodies, is_player);
}

Result<Edit> move_level(const Scene& scene, Vec2 by) {
  if (by == Vec2{}) return Edit{};
  bool fits = true;
  const auto moved = [&](Vec2 point) {
    fits = fits && within_limits(point + by) == point + by;
    return point + by;
  };
  Edit edit{.changed = scene.bodies};
  for (Body& body : edit.changed) body.position = moved(body.position);
  Backdrop::Content content = layers_of(scene.field);
  for (Layer& layer : content.layers) {
    if (holds_tiles(layer)) layer.position = moved(layer.position);
    for (Stamp& stamp : layer.stamps) stamp.place = box_at(moved(stamp.place.min), stamp.place.size());
    for (KeptObject& object : layer.objects) {
      moved(to_pixel(object.position));
      object.position = object.position + to_point(by);
      if (object.bodies) object.bodies = shifted(*object.bodies, by);
    }
  }
  // A far layer would otherwise slide against the rest.
  if (std::ranges::any_of(content.layers,
                          [](const Layer& layer) { return layer.parallax != Layer{}.parallax; }))
    content.parallax_origin = moved(content.parallax_origin);
  if (!fits) return Error{"A part of the level would be beyond the limit of ±1,000,000 pixels"};
  edit.field = with_layers(scene.field, std::move(content));
  return edit;
}

Result<Edit> resize_field(const Scene& scene, Vec2 size, Vec2 anchor) {
  const Vec2 cell = level_cell_size(scene.field).value_or(Vec2{1, 1});
  Vec2 by;
  for (const Axis axis : both_axes)
    by[axis] = (size[axis] - scene.field.size[axis]) * anchor[axis] / 2 / cell[axis] * cell[axis];
  auto edit = move_level(scene, by);
  if (!edit) return edit;
  if (!edit->field) edit->field = scene.field;
  edit->field->size = size;
  return edit;
}

std::string Strays::text() const {
  std::string text = bodies > 0 ? counted(static_cast<std::size_t>(bodies), "body", "bodies") : "";
  if (tiles > 0) text += (bodies > 0 ? " and " : "") + counted(static_cast<std::size_t>(tiles), "tile");
  return text;
}

Strays strays_of(const Scene& scene) {
  Strays strays;
  for (const Body& body : scene.bodies) strays.bodies += is_stray(scene, body) ? 1 : 0;
  for (const Layer& layer : layers_of(scene.field).layers)
    each_tile_outside(layer, scene.field.size, [&](std::size_t) { ++strays.tiles; });
  return strays;
}

Edit delete_outside(const Scene& scene) {
  Edit edit;
  for (const Body& body : scene.bodies) {
    if (is_stray(scene, body) && body.kind != Kind::player && !body.locked) edit.removed.push_back(body.id);
  }
  const std::vector<Layer>& layers = layers_of(scene.field).layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    CellTiles cells;
    each_tile_outside(layers[i], scene.field.size, [&](std::size_t index) { cells[index]; });
    if (!cells.empty()) paint_tiles(scene, i, cells, {}, edit);
  }
  return edit;
}

}  // namespace shadowbox
