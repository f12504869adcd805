// Where a layer's cells are, and how it gains more.
#pragma once

#include <span>
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

/// Whether it is a grid, and not a picture or objects.
inline bool holds_tiles(const Layer& layer) { return !layer.cells.empty(); }

/// Cells that go on in every direction.
struct Lattice {
  /// Of the cell (0, 0).
  Vec2 origin;
  Vec2 cell_size{1, 1};

  Vec2 cell_at(Vec2 pixel) const;
  /// Those that an area touches.
  Box cells_over(const Box& area) const;
  /// Those whose middles are in an area.
  Box cells_in(const Box& area) const;
  Box area_of(const Box& cells) const;
};

inline Lattice lattice_of(const Layer& layer) { return {layer.position, layer.cell_size}; }
inline Box all_cells_of(const Layer& layer) { return {{}, {layer.columns, layer.rows()}}; }
inline Box area_of(const Layer& layer) { return lattice_of(layer).area_of(all_cells_of(layer)); }

inline bool has_area(const Box& box) { return box.size().x > 0 && box.size().y > 0; }
/// It has no area if they do not overlap.
Box common_part(const Box& a, const Box& b);

template <class Visit>
void each_cell(const Box& cells, Visit&& visit) {
  for (Vec2 cell = cells.min; cell.y < cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x < cells.max.x; ++cell.x) visit(cell);
  }
}

/// As a cell holds it: 0 for none, as outside the grid.
inline std::uint32_t tile_number_at(const Layer& layer, Vec2 cell) {
  return layer.has_cell(cell) ? layer.cells[layer.index_of(cell)] : 0;
}

/// The size of the level's own cells. Absent if it has no layer of tiles.
std::optional<Vec2> level_cell_size(const Field& field);
/// The least step that is whole cells of both sizes.
Vec2 common_step(Vec2 a, Vec2 b);
/// The nearest move that is whole steps.
Vec2 whole_steps(Vec2 by, Vec2 step);

/// Gives a layer more cells until it has this part of the field. Its tiles stay where they are.
Result<void> grow_layer(Backdrop::Content& content, std::size_t layer, const Box& area);

/// Above any that a map's layer can have.
std::int32_t free_layer_id(const Backdrop::Content& content);

/// Layers, from `first` up to `end`, that are one to the user. LDtk piles tiles up in a cell, and an import
/// makes a layer of each height, all with one name.
struct LayerStack {
  std::size_t first = 0;
  std::size_t end = 0;
};
/// The lowest first.
std::vector<LayerStack> stacks_of(const Backdrop::Content& content);

}  // namespace shadowbox
