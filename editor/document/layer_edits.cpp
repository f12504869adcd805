#include "editor/document/layer_edits.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "core/geometry/point.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

namespace {

template <class Taken>
std::string free_name(const std::string& wanted, const Taken& taken) {
  std::string name = wanted;
  for (int number = 2; std::ranges::any_of(taken, [&](const auto& each) { return each.name == name; });
       ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

}  // namespace

Result<Field> with_new_layer(const Field& field, std::size_t place, Vec2 cell_size) {
  Backdrop::Content content = layers_of(field);
  if (content.layers.size() >= max_layers) return Error{"There are 10,000 layers, which is the limit"};
  Layer layer{.name = free_name("Tiles", content.layers),
              .cell_size = cell_size,
              .id = free_layer_id(content),
              .in_front = place > 0 && content.layers[place - 1].in_front};
  content.layers.insert(content.layers.begin() + static_cast<std::ptrdiff_t>(place), std::move(layer));
  if (const auto covered = grow_layer(content, place, {{}, field.size}); !covered) return covered.error();
  return with_layers(field, std::move(content));
}

Result<void> check_paintable(const Layer& layer) {
  if (!holds_tiles(layer)) return Error{"This layer holds no tiles. Choose another, or add one"};
  if (layer.hidden || layer.locked)
    return Error{layer.hidden ? "This layer is hidden" : "This layer is locked"};
  return {};
}

Result<Field> ready_to_paint(const Field& field, std::size_t layer, Vec2 tile_size) {
  Backdrop::Content content = layers_of(field);
  Layer& grid = content.layers[layer];
  if (const auto open = check_paintable(grid); !open) return open.error();
  const auto is_own_and_blank = [](const Layer& each) {
    return each.id > static_cast<std::int32_t>(max_layers) && each.cells.is_blank();
  };
  if (tile_size.x > 0 && tile_size != grid.cell_size && is_own_and_blank(grid))
    std::tie(grid.position, grid.cell_size, grid.columns, grid.cells) =
        std::tuple{Vec2{}, tile_size, 0, TileCells()};
  if (grid.id == 0) grid.id = free_layer_id(content);
  if (const auto covered = grow_layer(content, layer, {{}, field.size}); !covered) return covered.error();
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

std::string free_sheet_name(const Backdrop::Content& content, const std::string& wanted) {
  return free_name(wanted, content.sheets);
}

Edit add_sheet(const Scene& scene, Sheet sheet) {
  Backdrop::Content content = layers_of(scene.field);
  sheet.name = free_sheet_name(content, sheet.name);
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

}  // namespace shadowbox
