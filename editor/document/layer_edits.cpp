#include "editor/document/layer_edits.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>
#include "core/geometry/point.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

namespace {

/// Above any that a map's layer can have.
std::int32_t free_layer_id(const Backdrop::Content& content) {
  auto id = static_cast<std::int32_t>(max_layers) + 1;
  while (content.find_layer(id)) ++id;
  return id;
}

/// Gives the layer more cells, until it has as many as the field has room for.
Result<void> cover_field(Layer& layer, const Backdrop::Content& content, Vec2 field) {
  Vec2 before;
  Vec2 count{layer.columns, layer.rows()};
  for (const Axis axis : both_axes) {
    before[axis] = std::max(layer.position[axis], 0) / layer.cell_size[axis];
    count[axis] = std::max(count[axis] + before[axis], (field[axis] - 1) / layer.cell_size[axis] + 1);
  }
  if (count == Vec2{layer.columns, layer.rows()}) return {};
  const std::size_t wanted = static_cast<std::size_t>(count.x) * static_cast<std::size_t>(count.y);
  std::size_t all = wanted - layer.cells.size();
  for (const Layer& each : content.layers) all += each.cells.size();
  const Vec2 side{count.x * layer.cell_size.x, count.y * layer.cell_size.y};
  if (all > max_cells || within_limits(side) != side)
    return Error{"The layers would be over the limit of 67,108,864 cells, or 1,000,000 pixels a side"};
  const Layer old = layer;
  layer.position = old.position - Vec2{before.x * old.cell_size.x, before.y * old.cell_size.y};
  layer.columns = count.x;
  layer.cells = TileCells(wanted);
  old.cells.each([&](std::size_t index, std::uint32_t value) {
    layer.cells.set(layer.index_of(layer.cell_at(old.cell_box(index).min)), value);
  });
  return {};
}

template <class Taken>
std::string free_name(const std::string& wanted, const Taken& taken) {
  std::string name = wanted;
  for (int number = 2; std::ranges::any_of(taken, [&](const auto& each) { return each.name == name; });
       ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

/// The layer whose tiles it takes along.
std::optional<std::size_t> layer_under(const Scene& scene, const Body& body) {
  const auto layer = is_of_tiles(body) && !is_worn(role_of(body))
                         ? layers_of(scene.field).find_layer(body.from_layer)
                         : std::nullopt;
  return layer && holds_tiles(layers_of(scene.field).layers[*layer]) ? layer : std::nullopt;
}

Box cells_under(const Layer& layer, const Box& area) {
  const Vec2 first = layer.cell_at(area.min);
  const Vec2 last = layer.cell_at(area.max - Vec2{1, 1});
  return {{std::max(first.x, 0), std::max(first.y, 0)},
          {std::min(last.x + 1, layer.columns), std::min(last.y + 1, layer.rows())}};
}

template <class Visit>
void each_tile_in(const Backdrop::Content& content, const Layer& layer, const Box& cells, Visit visit) {
  for (Vec2 cell = cells.min; cell.y < cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x < cells.max.x; ++cell.x) {
      if (const std::uint32_t value = layer.cells[layer.index_of(cell)]; value != 0)
        visit(cell, content.tiles[value - 1]);
    }
  }
}

}  // namespace

Result<Field> with_new_layer(const Field& field, std::size_t place, Vec2 cell_size) {
  Backdrop::Content content = layers_of(field);
  if (content.layers.size() >= max_layers) return Error{"There are 10,000 layers, which is the limit"};
  Layer layer{.name = free_name("Tiles", content.layers),
              .cell_size = cell_size,
              .id = free_layer_id(content),
              .in_front = place > 0 && content.layers[place - 1].in_front};
  if (const auto covered = cover_field(layer, content, field.size); !covered) return covered.error();
  content.layers.insert(content.layers.begin() + static_cast<std::ptrdiff_t>(place), std::move(layer));
  return with_layers(field, std::move(content));
}

Result<Field> ready_to_paint(const Field& field, std::size_t layer, Vec2 tile_size) {
  Backdrop::Content content = layers_of(field);
  Layer& grid = content.layers[layer];
  if (!holds_tiles(grid)) return Error{"This layer holds no tiles. Choose another, or add one"};
  if (grid.hidden || grid.locked) return Error{grid.hidden ? "This layer is hidden" : "This layer is locked"};
  const auto is_own_and_blank = [](const Layer& each) {
    return each.id > static_cast<std::int32_t>(max_layers) && each.cells.is_blank();
  };
  if (tile_size.x > 0 && tile_size != grid.cell_size && is_own_and_blank(grid))
    std::tie(grid.position, grid.cell_size, grid.columns, grid.cells) =
        std::tuple{Vec2{}, tile_size, 0, TileCells()};
  if (grid.id == 0) grid.id = free_layer_id(content);
  if (const auto covered = cover_field(grid, content, field.size); !covered) return covered.error();
  return with_layers(field, std::move(content));
}

Edit change_layer(const Scene& scene, std::size_t layer, const std::function<void(Layer&)>& change) {
  Backdrop::Content content = layers_of(scene.field);
  Layer& changed = content.layers[layer];
  const std::optional<Role> role = changed.role;
  change(changed);
  const bool recasts = changed.role != role;
  if (recasts && changed.id == 0) changed.id = free_layer_id(content);
  Edit edit{.field = with_layers(scene.field, std::move(content))};
  if (recasts)
    renew_tile_bodies(
        scene, layer, [](const Tile&) { return true; }, edit);
  return edit;
}

Edit remove_layer(const Scene& scene, std::size_t layer) {
  Backdrop::Content content = layers_of(scene.field);
  const std::int32_t id = content.layers[layer].id;
  content.layers.erase(content.layers.begin() + static_cast<std::ptrdiff_t>(layer));
  Edit edit{.field = with_layers(scene.field, std::move(content))};
  for (const Body& body : scene.bodies) {
    if (id != 0 && body.from_layer == id) edit.removed.push_back(body.id);
  }
  return edit;
}

Edit move_layer(const Scene& scene, std::size_t& layer, bool forward) {
  Backdrop::Content content = layers_of(scene.field);
  Layer& moved = content.layers[layer];
  const std::size_t other = forward ? layer + 1 : layer - 1;
  if (other >= content.layers.size() || content.layers[other].in_front != moved.in_front) {
    moved.in_front = forward;
  } else {
    std::swap(moved, content.layers[layer = other]);
  }
  return {.field = with_layers(scene.field, std::move(content))};
}

Edit add_sheet(const Scene& scene, Sheet sheet) {
  Backdrop::Content content = layers_of(scene.field);
  sheet.name = free_name(sheet.name, content.sheets);
  content.sheets.push_back(std::move(sheet));
  return {.field = with_layers(scene.field, std::move(content))};
}

Edit change_sheet(const Scene& scene, std::uint32_t sheet, const std::function<void(Sheet&)>& change) {
  const Backdrop::Content& old = layers_of(scene.field);
  Backdrop::Content content = old;
  change(content.sheets[sheet]);
  std::erase_if(content.sheets[sheet].traits, [](const auto& entry) { return entry.second == TileTraits{}; });
  Edit edit{.field = with_layers(scene.field, content)};
  const auto differs = [&](const Tile& tile) {
    const TileTraits& before = old.traits_of(tile);
    const TileTraits& after = content.traits_of(tile);
    return tile.sheet == sheet && (before.role != after.role || before.shapes != after.shapes);
  };
  for (std::size_t i = 0; i < content.layers.size(); ++i) {
    if (content.layers[i].id != 0 && holds_tiles(content.layers[i]))
      renew_tile_bodies(scene, i, differs, edit);
  }
  return edit;
}

std::optional<Vec2> cell_size_for(const Scene& scene, const Selection& selection) {
  for (const Body* body :
       scene.field.backdrop.content ? selection.bodies(scene) : std::vector<const Body*>{}) {
    if (const auto layer = layer_under(scene, *body)) return layers_of(scene.field).layers[*layer].cell_size;
  }
  return std::nullopt;
}

Edit with_tiles_following(const Scene& scene, Edit edit) {
  const Backdrop::Content& content = layers_of(scene.field);
  if (content.layers.empty()) return edit;
  struct Move {
    CellTiles lifted;
    CellTiles dropped;
    PaintOptions options;
  };
  std::map<std::size_t, Move> moves;
  const auto follow = [&](const Body& old, Body* body) {
    const auto layer = layer_under(scene, old);
    if (!layer || (body != nullptr && (body->position == old.position || body->shape != old.shape))) return;
    const Layer& grid = content.layers[*layer];
    const Box cells = cells_under(grid, at_start(old).bounds());
    if (cells.size().x <= 0 || cells.size().y <= 0) return;
    Vec2 by;
    for (const Axis axis : both_axes) {
      const auto wanted =
          body != nullptr ? floor_divide(body->position[axis] - old.position[axis] + grid.cell_size[axis] / 2,
                                         grid.cell_size[axis])
                          : 0;
      by[axis] = std::clamp(static_cast<std::int32_t>(wanted), -cells.min[axis],
                            Vec2{grid.columns, grid.rows()}[axis] - cells.max[axis]);
      if (body != nullptr) body->position[axis] = old.position[axis] + by[axis] * grid.cell_size[axis];
    }
    Move& move = moves[*layer];
    move.options.carried.push_back(body != nullptr ? *body : old);
    each_tile_in(content, grid, cells, [&](Vec2 cell, const Tile& tile) {
      if (role_in(content, grid, tile) != role_of(old)) return;
      move.lifted[grid.index_of(cell)];
      if (body != nullptr) move.dropped[grid.index_of(cell + by)] = tile;
    });
  };
  const std::vector<BodyIndex> changed = find_bodies(scene, edit.changed);
  for (std::size_t i = 0; i < changed.size(); ++i) follow(scene.bodies[changed[i]], &edit.changed[i]);
  for (const BodyIndex removed : find_bodies(scene, edit.removed)) follow(scene.bodies[removed], nullptr);
  for (auto& [layer, move] : moves) {
    move.dropped.merge(move.lifted);
    move.options.renews = true;
    paint_tiles(scene, layer, move.dropped, move.options, edit);
  }
  return edit;
}

void erase_wall_tiles(const Scene& scene, const std::vector<Box>& areas, Edit& edit) {
  const Backdrop::Content& content = layers_of(scene.field);
  for (std::size_t i = 0; i < content.layers.size(); ++i) {
    const Layer& grid = content.layers[i];
    if (grid.id == 0 || grid.locked || !holds_tiles(grid)) continue;
    CellTiles erased;
    for (const Box& area : areas) {
      each_tile_in(content, grid, cells_under(grid, area), [&](Vec2 cell, const Tile& tile) {
        if (const Role role = role_in(content, grid, tile);
            role != Role::ignore && kind_of(role) == Kind::wall)
          erased[grid.index_of(cell)];
      });
    }
    if (!erased.empty()) paint_tiles(scene, i, erased, {}, edit);
  }
}

}  // namespace shadowbox
