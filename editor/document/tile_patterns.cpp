#include "editor/document/tile_patterns.hpp"

#include <algorithm>
#include <set>
#include "core/scene/models.hpp"
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

const std::optional<Swatch>& Pattern::at(Vec2 cell) const {
  const auto wrapped = [&](Axis axis) {
    return cell[axis] - floor_divide(cell[axis], size[axis]) * size[axis];
  };
  return swatches[static_cast<std::size_t>(wrapped(Axis::y) * size.x + wrapped(Axis::x))];
}

const Swatch* Pattern::first() const {
  const auto found = std::ranges::find_if(swatches, [](const auto& swatch) { return swatch.has_value(); });
  return found == swatches.end() ? nullptr : &**found;
}

Pattern Pattern::turned(Turn turn) const {
  // A quarter turn swaps X and Y, and then mirrors one of them.
  const bool swaps = turn >= Turn::clockwise;
  const Flips mirror = turn == Turn::flip_across || turn == Turn::clockwise ? flip_x : flip_y;
  Pattern result{swaps ? Vec2{size.y, size.x} : size};
  for (Vec2 cell; cell.y < result.size.y; ++cell.y) {
    for (cell.x = 0; cell.x < result.size.x; ++cell.x) {
      const Vec2 from = mirror == flip_x ? Vec2{-1 - cell.x, cell.y} : Vec2{cell.x, -1 - cell.y};
      std::optional<Swatch>& swatch = result.swatches.emplace_back(at(swaps ? Vec2{from.y, from.x} : from));
      if (!swatch) continue;
      const Flips old = swatch->flips;
      swatch->flips = static_cast<Flips>(
          (swaps ? (~old & flip_diagonal) | (old & flip_x) << 1 | (old & flip_y) >> 1 : old) ^ mirror);
    }
  }
  return result;
}

Pattern pattern_in(const Scene& scene, std::size_t layer, const Box& cells) {
  const Backdrop::Content& content = layers_of(scene.field);
  const Layer& grid = content.layers[layer];
  const auto worn = worn_tiles(scene, content, grid);
  Pattern pattern{cells.size()};
  for (Vec2 cell = cells.min; cell.y < cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x < cells.max.x; ++cell.x) {
      std::optional<Swatch>& swatch = pattern.swatches.emplace_back();
      if (!grid.has_cell(cell)) continue;
      const std::size_t index = grid.index_of(cell);
      const Tile* tile = worn.contains(index)
                             ? &worn.at(index).tile
                             : (grid.cells[index] != 0 ? &content.tiles[grid.cells[index] - 1] : nullptr);
      if (tile != nullptr) swatch = {tile->sheet, tile->source, tile->flips};
    }
  }
  return pattern;
}

const Tile* LayerStroke::tile_at(Vec2 cell) const {
  const std::size_t index = layer_.index_of(cell);
  if (const auto found = cells.find(index); found != cells.end())
    return found->second ? &*found->second : nullptr;
  return layer_.cells[index] == 0 ? nullptr : &content_.tiles[layer_.cells[index] - 1];
}

void LayerStroke::put(Vec2 cell, const std::optional<Swatch>& swatch) {
  if (!layer_.has_cell(cell)) return;
  cells.insert_or_assign(cells.end(), layer_.index_of(cell),
                         swatch ? std::optional{tile_in_cell(content_, swatch->sheet, swatch->source,
                                                             swatch->flips, layer_.cell_size)}
                                : std::nullopt);
}

void LayerStroke::lay(const Pattern& pattern, Vec2 corner, const Box& area) {
  for (Vec2 cell{0, std::max(area.min.y, 0)}; cell.y < std::min(area.max.y, layer_.rows()); ++cell.y) {
    for (cell.x = std::max(area.min.x, 0); cell.x < std::min(area.max.x, layer_.columns); ++cell.x) {
      if (pattern.swatches.empty() || pattern.at(cell - corner))
        put(cell, pattern.swatches.empty() ? std::nullopt : pattern.at(cell - corner));
    }
  }
}

void LayerStroke::clear(const Box& area) { lay({}, {}, area); }

void LayerStroke::join_terrains() {
  std::vector<std::size_t> near;
  for (const auto& [index, tile] : cells) {
    const Vec2 cell = layer_.cell_at(layer_.cell_box(index).min);
    near.push_back(index);
    for (const Vec2 step : neighbours) {
      if (layer_.has_cell(cell + step) && !cells.contains(layer_.index_of(cell + step)))
        near.push_back(layer_.index_of(cell + step));
    }
  }
  std::map<std::tuple<std::uint32_t, std::string_view, unsigned>, Vec2> known;
  for (const std::size_t index : near) {
    const Vec2 cell = layer_.cell_at(layer_.cell_box(index).min);
    const Tile* tile = tile_at(cell);
    const std::string_view terrain =
        tile != nullptr ? std::string_view(content_.traits_of(*tile).terrain) : "";
    if (terrain.empty()) continue;
    unsigned joins = 0;
    for (std::size_t bit = 0; bit < neighbours.size(); ++bit) {
      // It runs on past the layer's edge, as it is there.
      const Vec2 beside = cell + neighbours[bit];
      const Tile* other =
          tile_at({std::clamp(beside.x, 0, layer_.columns - 1), std::clamp(beside.y, 0, layer_.rows() - 1)});
      if (other != nullptr && other->sheet == tile->sheet && content_.traits_of(*other).terrain == terrain)
        joins |= 1U << bit;
    }
    const auto [best, is_new] = known.try_emplace({tile->sheet, terrain, joins});
    if (is_new) best->second = terrain_tile(content_.sheets[tile->sheet], terrain, joins);
    put(cell, Swatch{tile->sheet, box_at(best->second, tile->source.size())});
  }
}

std::vector<Vec2> LayerStroke::region_round(Vec2 cell) const {
  if (!layer_.has_cell(cell)) return {};
  const Tile* first = tile_at(cell);
  const std::string terrain = first != nullptr ? content_.traits_of(*first).terrain : "";
  std::vector<bool> seen(layer_.cells.size());
  seen[layer_.index_of(cell)] = true;
  std::vector<Vec2> region{cell};
  for (std::size_t done = 0; done < region.size(); ++done) {
    for (std::size_t side = 0; side < neighbours.size(); side += 2) {
      const Vec2 next = region[done] + neighbours[side];
      if (!layer_.has_cell(next) || seen[layer_.index_of(next)]) continue;
      seen[layer_.index_of(next)] = true;
      const Tile* tile = tile_at(next);
      if (tile == first ||
          (tile != nullptr && !terrain.empty() && content_.traits_of(*tile).terrain == terrain))
        region.push_back(next);
    }
  }
  return region;
}

}  // namespace shadowbox
