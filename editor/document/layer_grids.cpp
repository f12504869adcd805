#include "editor/document/layer_grids.hpp"

#include <algorithm>
#include <numeric>

#include "core/geometry/middle.hpp"

namespace shadowbox {

Vec2 Lattice::cell_at(Vec2 pixel) const {
  return {static_cast<std::int32_t>(floor_divide(pixel.x - origin.x, cell_size.x)),
          static_cast<std::int32_t>(floor_divide(pixel.y - origin.y, cell_size.y))};
}

Box Lattice::cells_over(const Box& area) const {
  return {cell_at(area.min), cell_at(area.max + cell_size - Vec2{1, 1})};
}

Box Lattice::cells_in(const Box& area) const {
  const Vec2 reach = cell_size - middle_of(Box{{}, cell_size}) - Vec2{1, 1};
  return {cell_at(area.min + reach), cell_at(area.max + reach)};
}

Box Lattice::area_of(const Box& cells) const {
  const auto corner = [this](Vec2 cell) { return origin + Vec2{cell.x * cell_size.x, cell.y * cell_size.y}; };
  return {corner(cells.min), corner(cells.max)};
}

Box common_part(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

std::optional<Vec2> level_cell_size(const Field& field) {
  std::optional<Vec2> size;
  for (const Layer& layer : layers_of(field).layers) {
    // A far sky may have cells of its own.
    if (holds_tiles(layer) && (!size || (layer.parallax == Layer{}.parallax && layer.role != Role::ignore)))
      size = layer.cell_size;
  }
  return size;
}

Vec2 common_step(Vec2 a, Vec2 b) {
  const auto part = [&](Axis axis) {
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(std::lcm<std::int64_t, std::int64_t>(a[axis], b[axis]), max_coordinate));
  };
  return {part(Axis::x), part(Axis::y)};
}

Vec2 whole_steps(Vec2 by, Vec2 step) {
  const Lattice steps{{}, step};
  return steps.area_of({steps.cell_at(by + middle_of(Box{{}, step})), {}}).min;
}

Result<void> grow_layer(Backdrop::Content& content, std::size_t layer, const Box& area) {
  Layer& grid = content.layers[layer];
  Box cells = lattice_of(grid).cells_over(area);
  if (holds_tiles(grid)) cells = united(cells, all_cells_of(grid));
  if (cells == all_cells_of(grid)) return {};
  const std::size_t wanted =
      static_cast<std::size_t>(cells.size().x) * static_cast<std::size_t>(cells.size().y);
  std::size_t all = wanted - grid.cells.size();
  for (const Layer& each : content.layers) all += each.cells.size();
  const Box covered = lattice_of(grid).area_of(cells);
  if (all > max_cells || within_limits(covered.size()) != covered.size() ||
      within_limits(covered.min) != covered.min)
    return Error{"The layers would be over the limit of 67,108,864 cells, or 1,000,000 pixels a side"};
  const TileCells old = std::exchange(grid.cells, TileCells(wanted));
  const std::int32_t old_columns = std::exchange(grid.columns, cells.size().x);
  grid.position = covered.min;
  old.each([&](std::size_t index, std::uint32_t value) {
    const auto at = static_cast<std::int32_t>(index);
    grid.cells.set(grid.index_of(Vec2{at % old_columns, at / old_columns} - cells.min), value);
  });
  return {};
}

std::int32_t free_layer_id(const Backdrop::Content& content) {
  auto id = static_cast<std::int32_t>(max_layers) + 1;
  while (content.find_layer(id)) ++id;
  return id;
}

std::vector<LayerStack> stacks_of(const Backdrop::Content& content) {
  std::vector<LayerStack> stacks;
  for (std::size_t i = 0; i < content.layers.size(); ++i) {
    const Layer& layer = content.layers[i];
    // Each layer of a Tiled map stands alone, whatever its name.
    const bool is_of_tiled = layer.id != 0 && layer.id <= static_cast<std::int32_t>(max_layers);
    if (i == 0 || is_of_tiled || layer.name != content.layers[i - 1].name) stacks.push_back({i, i});
    ++stacks.back().end;
  }
  return stacks;
}

}  // namespace shadowbox
