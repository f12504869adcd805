#include "editor/document/clips.hpp"

#include <fmt/format.h>
#include "core/io/scene_file.hpp"
#include "core/scene/words.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/tile_moves.hpp"

namespace shadowbox {

namespace {

/// Gathers tiles into layers and tilesets that hold no more than they need.
class ClipLayers {
 public:
  explicit ClipLayers(const Backdrop::Content& source) : source_(source) {}

  void add(const TilePlace& place) {
    const Layer& layer = source_.layers[place.layer];
    if (!place.is_stamp) return add(place.layer, place.index, source_.tiles[layer.cells[place.index] - 1]);
    Stamp& stamp = parts_[place.layer].stamps.emplace_back(layer.stamps[place.index]);
    stamp.tile = number_of(source_.tiles[stamp.tile]);
  }
  void add(std::size_t layer, std::size_t index, const Tile& tile) {
    parts_[layer].cells.emplace_back(source_.layers[layer].cell_box(index), number_of(tile) + 1);
  }

  Backdrop::Content finish() && {
    for (auto& [index, part] : parts_) {
      const Layer& from = source_.layers[index];
      Layer& layer = clip_.layers.emplace_back(Layer{.name = from.name,
                                                     .stamps = std::move(part.stamps),
                                                     .tint = from.tint,
                                                     .id = from.id,
                                                     .hidden = from.hidden,
                                                     .in_front = from.in_front,
                                                     .parallax = from.parallax,
                                                     .role = from.role});
      if (part.cells.empty()) continue;
      Box area = part.cells[0].first;
      for (const auto& [cell, number] : part.cells) area = united(area, cell);
      layer.position = area.min;
      layer.cell_size = from.cell_size;
      const Vec2 count = layer.cell_at(area.max);
      layer.columns = count.x;
      layer.cells = TileCells(layer.index_of({0, count.y}));
      for (const auto& [cell, number] : part.cells)
        layer.cells.set(layer.index_of(layer.cell_at(cell.min)), number);
    }
    return std::move(clip_);
  }

 private:
  struct Part {
    std::vector<std::pair<Box, std::uint32_t>> cells;
    std::vector<Stamp> stamps;
  };

  std::uint32_t number_of(const Tile& tile) {
    const auto [known, is_new] = tiles_.try_emplace(key_of(tile), static_cast<std::uint32_t>(tiles_.size()));
    if (!is_new) return known->second;
    const auto [sheet, is_new_sheet] =
        sheets_.try_emplace(tile.sheet, static_cast<std::uint32_t>(sheets_.size()));
    if (is_new_sheet) clip_.sheets.push_back(source_.sheets[tile.sheet]);
    clip_.tiles.emplace_back(tile).sheet = sheet->second;
    return known->second;
  }

  const Backdrop::Content& source_;
  Backdrop::Content clip_;
  std::map<std::size_t, Part> parts_;
  std::map<TileKey, std::uint32_t> tiles_;
  std::map<std::uint32_t, std::uint32_t> sheets_;
};

Scene clip_with(const Scene& scene, ClipLayers layers, std::vector<Body> bodies) {
  std::unordered_set<std::string> used;
  for (const Body& body : bodies) used.insert(body.type);
  std::vector<BodyType> types = scene.types;
  std::erase_if(types, [&](const BodyType& type) { return !used.contains(type.name); });
  return {.field = with_layers({scene.field.size}, std::move(layers).finish()),
          .rules = scene.rules,
          .bodies = std::move(bodies),
          .types = std::move(types)};
}

}  // namespace

Scene clip_of(const Scene& scene, const Selection& selection) {
  BodyTiles tiles(scene);
  std::set<TilePlace> places;
  std::vector<Body> bodies = copies_of(scene, selection);
  for (Body& body : bodies) {
    const std::vector<TilePlace> own = tiles.of(body);
    places.insert(own.begin(), own.end());
    // Its copy would not be seen.
    if (own.empty() && is_of_tiles(body) && body.art.image == no_art) {
      body.art = {};
      body.from_layer = 0;
    }
  }
  const Backdrop::Content& content = layers_of(scene.field);
  const bool takes_scenery = is_whole_level(scene, selection);
  for (std::size_t i = 0; takes_scenery && i < content.layers.size(); ++i) {
    if (content.layers[i].locked) continue;
    content.layers[i].cells.each([&](std::size_t index, std::uint32_t) { places.insert({i, index}); });
    for (const TilePlace& loose : tiles.loose_tiles_in(i, {{}, scene.field.size})) places.insert(loose);
  }
  ClipLayers layers(content);
  for (const TilePlace& place : places) layers.add(place);
  return clip_with(scene, std::move(layers), std::move(bodies));
}

Scene clip_of_tiles(const Scene& scene, std::size_t layer, const Box& area) {
  const Backdrop::Content& content = layers_of(scene.field);
  const Layer& grid = content.layers[layer];
  const auto worn = worn_tiles(scene, content, grid);
  ClipLayers layers(content);
  each_cell(common_part(lattice_of(grid).cells_in(area), all_cells_of(grid)), [&](Vec2 cell) {
    const std::size_t index = grid.index_of(cell);
    if (worn.contains(index)) layers.add(layer, index, worn.at(index).tile);
    if (grid.cells[index] != 0) layers.add({layer, index});
  });
  return clip_with(scene, std::move(layers), {});
}

Result<Scene> parse_clip(std::string_view text, const std::string& folder, std::span<const BodyType> types) {
  auto whole = parse_scene(std::string(text), folder);
  if (whole) {
    Backdrop::Content content = layers_of(whole->scene.field);
    std::erase_if(content.layers,
                  [](const Layer& layer) { return layer.cells.is_blank() && layer.stamps.empty(); });
    whole->scene.field = with_layers(whole->scene.field, std::move(content));
    return std::move(whole->scene);
  }
  if (text.find("\"bodies\"") != std::string_view::npos) return whole.error();
  const bool listed_already = trimmed(text).starts_with('[');
  auto wrapped = parse_scene(
      fmt::format(
          R"({{{}"field": {{"size": [1, 1]}}, "rules": {{"model": "swept", "step": 1}}, "bodies": {}{}{}}})",
          types.empty() ? "" : fmt::format(R"("version": 3, "types": {}, )", types_json(types, {})),
          listed_already ? "" : "[", text, listed_already ? "" : "\n]"),
      folder);
  if (wrapped) return std::move(wrapped->scene);
  return wrapped.error().message.starts_with("bodies") ? wrapped.error()
                                                       : Error{"it holds no scene or bodies as JSON"};
}

std::optional<Box> tiled_area_of(const Scene& clip) {
  std::optional<Box> area;
  for (const Layer& layer : layers_of(clip.field).layers) {
    if (holds_tiles(layer)) area = united(area.value_or(area_of(layer)), area_of(layer));
  }
  return area;
}

}  // namespace shadowbox
