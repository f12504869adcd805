// A level of an LDtk project.

#include <fmt/core.h>
#include <unordered_map>

#include "core/formats/guess/summary.hpp"
#include "core/formats/ldtk/definitions.hpp"
#include "core/formats/level/level.hpp"
#include "core/formats/level/map_element.hpp"
#include "core/formats/readers.hpp"
#include "core/formats/tiled/cell_data.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// Tiles may be stacked in a cell. Those above this many are placed one by one.
constexpr std::size_t most_grids_a_layer = 4;

class LdtkReader {
 public:
  Result<Level> read(std::string bytes, const fs::path& path, std::string_view wanted,
                     MapContents& contents) && {
    const MapElement project = files_.parse(std::move(bytes), path);
    const std::vector<MapElement> levels = list_levels(project, contents.levels);
    if (files_.error) return *files_.error;
    const auto picked = pick_level(contents.levels, wanted);
    if (!picked) return picked.error();
    contents.level = *picked;
    level_.name = levels[*picked].text("identifier");
    level_.clues = {path.stem().string(), level_.name};
    definitions_ = LdtkDefinitions(project.child("defs"), level_);
    level_.cell_size = Vec2{1, 1} * project.whole("defaultGridSize", 1, max_coordinate, 16);
    if (levels.size() > 1) read_samples(levels);
    read_level(levels[*picked]);
    if (is_empty()) level_.fuller_levels = fuller_levels(levels, contents);
    if (files_.error) return *files_.error;
    contents.sources = std::move(files_.paths);
    contents.named = std::move(files_.named);
    return std::move(level_);
  }

 private:
  std::vector<MapElement> list_levels(const MapElement& project, std::vector<std::string>& names) {
    std::vector<MapElement> levels;
    const auto add = [&](const MapElement& world, const std::string& prefix) {
      for (const MapElement& level : world.items("levels")) {
        if (!files_.spend(prefix.size(), level)) return;
        levels.push_back(level);
        names.push_back(prefix + std::string(level.text("identifier")));
      }
    };
    add(project, "");
    const std::vector<MapElement> worlds = project.items("worlds");
    for (const MapElement& world : worlds)
      add(world, worlds.size() > 1 ? std::string(world.text("identifier")) + "/" : "");
    if (project.child("layerInstances"))
      project.refuse("this is one level of a project; open the project's .ldtk file");
    if (levels.empty()) project.refuse("found no levels, expected an LDtk project with at least one");
    return levels;
  }

  /// Names a few of the levels that have anything in them, or may have in a file of their own.
  static std::string fuller_levels(const std::vector<MapElement>& levels, const MapContents& contents) {
    const auto has_content = [](const MapElement& layer) {
      const auto has = [&](const char* key, const char* letters) {
        return layer.text(key).find_first_of(letters) != std::string_view::npos;
      };
      return !layer.items("entityInstances").empty() || has("intGridCsv", "123456789") ||
             has("gridTiles", "{") || has("autoLayerTiles", "{");
    };
    std::vector<std::string> names;
    for (std::size_t i = 0; i < levels.size() && names.size() < 4; ++i) {
      if (i != contents.level && (!levels[i].child("layerInstances") ||
                                  std::ranges::any_of(levels[i].items("layerInstances"), has_content)))
        names.push_back(contents.levels[i]);
    }
    if (names.empty()) return "";
    const std::string first = for_a_shell(names[0]);
    std::ranges::transform(names, names.begin(), in_quotes);
    return fmt::format(" Try {}, with --level {}",
                       listed(std::vector<std::string_view>(names.begin(), names.end())), first);
  }

  /// The first few levels that are small, sound and have anything in them.
  void read_samples(const std::vector<MapElement>& levels) {
    constexpr std::size_t most_tries = 8;
    constexpr double most_cells = 20'000;
    if (files_.error) return;
    const Level blank = level_;
    std::vector<Level> samples;
    is_sampling_ = true;
    for (const MapElement& level : std::span(levels).first(std::min(levels.size(), most_tries))) {
      if (samples.size() == (level.child("layerInstances") ? 6U : 3U)) break;
      if (level.number("pxWid") * level.number("pxHei") / blank.cell_size.x / blank.cell_size.y <= most_cells)
        read_level(level);
      std::erase(level_.clues, blank.name);
      if (!std::exchange(files_.error, std::nullopt) && !is_empty()) samples.push_back(std::move(level_));
      level_ = blank;
    }
    is_sampling_ = false;
    stamps_ = 0;
    level_.samples = std::move(samples);
  }

  bool is_empty() const {
    return std::ranges::all_of(level_.layers, [](const MapLayer& layer) {
      return layer.objects.empty() && count_cells(layer).empty();
    });
  }

  void read_level(const MapElement& summary) {
    const std::string external = summary.child("layerInstances") ? "" : summary.path("externalRelPath");
    const MapElement level = external.empty() ? summary : files_.open(external, summary);
    if (!level.child("layerInstances"))
      return level.refuse("layerInstances: found nothing, expected the level's layers");
    level_.area.max = {level.whole("pxWid", 1, max_coordinate), level.whole("pxHei", 1, max_coordinate)};
    level_.pictures.content.color = level.color("__bgColor");
    read_background(summary);
    const std::vector<MapElement> layers = level.items("layerInstances");
    if (layers.size() > max_layers) level.refuse("the level is over the limit of 10,000 layers");
    for (auto layer = layers.rbegin(); layer != layers.rend() && !files_.error; ++layer) read_layer(*layer);
  }

  /// From the project's own entry for the level, since the image's path starts at the project.
  void read_background(const MapElement& level) {
    const MapElement place = level.child("__bgPos");
    const std::string image = level.path("bgRelPath");
    if (image.empty() || !place) return;
    const std::vector<double> crop = place.numbers("cropRect", 4);
    const Box source = box_at(to_pixel({crop[0], crop[1]}), to_pixel({crop[2], crop[3]}));
    const Box target = box_at(to_pixel(point_at(place, "topLeftPx")),
                              to_pixel(scaled({crop[2], crop[3]}, point_at(place, "scale"))));
    if (!fits_an_image(source) || target.size().x < 1 || target.size().y < 1)
      return level_.notes.add("The background image is not drawn, since its size is out of range");
    const bool repeats = level.text("bgPos") == "Repeat";
    const Point pivot{level.number("bgPivotX"), level.number("bgPivotY")};
    const Box first =
        repeats ? box_at(to_pixel(scaled(to_point(level_.area.size() - target.size()), pivot)), target.size())
                : target;
    level_.layers.push_back({.names = {"background"},
                             .pictures = {{.stamps = {{level_.pictures.add({image}, {0, source}), first}},
                                           .repeat_x = repeats,
                                           .repeat_y = repeats}}});
  }

  void read_layer(const MapElement& node) {
    MapLayer layer{{std::string(node.text("__identifier", "unnamed"))}, node.flag("visible", true)};
    if (layer.names[0].size() > max_layer_name) node.refuse("the name is over the limit of 1,000 bytes");
    layer.tint.a =
        static_cast<std::uint8_t>(std::lround(std::clamp(node.number("__opacity", 1), 0.0, 1.0) * 255));
    const std::int32_t side = node.whole("__gridSize", 1, max_coordinate);
    const Vec2 size{node.whole("__cWid", 0, max_coordinate), node.whole("__cHei", 0, max_coordinate)};
    if (std::int64_t{side} * std::max(size.x, size.y) > max_coordinate)
      node.refuse("the layer is over the limit of 1,000,000 pixels a side");
    const Grid empty{.position = to_pixel({node.number("__pxTotalOffsetX"), node.number("__pxTotalOffsetY")}),
                     .cell_size = {side, side},
                     .columns = size.x};
    if (files_.error) return;
    if (definitions_.layers[uid_at(node, "layerDefUid")].has_parallax) {
      level_.notes.add("Parallax is not drawn, so these layers stay where the map has them",
                       in_quotes(layer.names[0]));
      level_.clues.emplace_back("parallax");
    }
    layer.draws_itself = true;
    if (node.text("__type") == "IntGrid") read_values(node, empty, size.y, layer);
    if (!is_sampling_ || node.text("__type") == "Tiles") read_tiles(node, empty, size.y, layer);
    for (const MapElement& entity : node.items("entityInstances")) {
      const MapObject& object = layer.objects.emplace_back(read_entity(entity, empty, definitions_, level_));
      if ((stamps_ += object.stamps.size()) > max_stamps)
        entity.refuse("the level is over the limit of 1,000,000 loose pictures");
      if (!files_.spend(object.bytes(), entity)) return;
    }
    level_.layers.push_back(std::move(layer));
  }

  void read_values(const MapElement& node, Grid grid, std::int32_t rows, MapLayer& layer) {
    if (!node.child("intGridCsv"))
      node.refuse("intGridCsv: found nothing; save the project with LDtk 0.8 or later");
    if (!files_.spend_cells(grid.columns, rows, node)) return;
    CellData cells =
        node.take(cells_from_csv(node.text("intGridCsv"),
                                 static_cast<std::size_t>(grid.columns) * static_cast<std::size_t>(rows)),
                  "intGridCsv");
    const std::int32_t uid = uid_at(node, "layerDefUid");
    // In order of value, so that the list of subjects is too.
    std::map<std::uint32_t, std::uint32_t> kinds;
    for (const std::uint32_t value : cells) {
      if (value != 0) kinds.try_emplace(value);
      if (level_.kinds.size() + kinds.size() > max_tiles)
        return node.refuse("the level is over the limit of 100,000 different values");
    }
    for (auto& [value, kind] : kinds) {
      CellKind& added = level_.kinds.emplace_back(CellKind{definitions_.layers[uid].values[value]});
      added.name = std::to_string(value);
      added.is_value = true;
      kind = static_cast<std::uint32_t>(level_.kinds.size());
    }
    for (std::uint32_t& cell : cells) cell = cell == 0 ? 0 : kinds[cell];
    grid.cells = cells;
    layer.grids.push_back(std::move(grid));
  }

  /// Null if the budget has no room for it.
  Grid* add_grid(std::vector<Grid>& grids, const Grid& empty, std::int32_t rows, const MapElement& cause) {
    if (!files_.spend_cells(empty.columns, rows, cause)) return nullptr;
    grids.push_back(empty);
    grids.back().cells = TileCells(static_cast<std::size_t>(empty.columns) * static_cast<std::size_t>(rows));
    return &grids.back();
  }

  /// Later tiles go over earlier ones.
  void read_tiles(const MapElement& node, const Grid& empty, std::int32_t rows, MapLayer& layer) {
    const auto found = definitions_.tilesets.find(uid_at(node, "__tilesetDefUid"));
    const LdtkTileset none{{}, std::min(empty.cell_size.x, max_image_side)};
    const LdtkTileset& set = found != definitions_.tilesets.end() ? found->second : none;
    const Vec2 size{set.tile_size, set.tile_size};
    const Vec2 inset = to_pixel(scaled(to_point(empty.cell_size - size),
                                       definitions_.layers[uid_at(node, "layerDefUid")].tile_pivot));
    std::unordered_map<std::uint32_t, std::uint32_t> kinds;
    const bool takes_role = layer.grids.empty();
    Layer loose;
    const auto add = [&](const MapElement& item) {
      const Vec2 corner = to_pixel(point_at(item, "px"));
      if (&set == &none)
        level_.notes.add("Layers with no tileset have no pictures", in_quotes(layer.names[0]));
      const Box source = box_at(&set == &none ? Vec2{} : to_pixel(point_at(item, "src")), size);
      if (!fits_an_image(source))
        return item.refuse("src: the tile is beyond the limit of 16,384 pixels a side");
      const auto opacity =
          static_cast<std::int32_t>(std::lround(std::clamp(item.number("a", 1), 0.0, 1.0) * 100));
      const std::uint32_t tile = level_.pictures.add(
          set.sheet, {0, source, static_cast<Flips>(item.whole("f", 0, 3, 0)), box_at(inset, size), opacity});
      if (tile >= max_tiles || stamps_ > max_stamps)
        return item.refuse("the level is over the limit of 100,000 different tiles, or 1,000,000 loose ones");
      const Vec2 cell{corner.x / empty.cell_size.x, corner.y / empty.cell_size.y};
      const bool inside = corner.x >= 0 && corner.y >= 0 && cell.x < empty.columns && cell.y < rows;
      const auto index = inside ? empty.index_of(cell) : 0;
      if (inside && takes_role &&
          (!layer.grids.empty() || add_grid(layer.grids, empty, rows, node) != nullptr))
        take_cell(layer.grids[0].cells, index, item, set, kinds, tile);
      if (inside && cell * empty.cell_size.x == corner) {
        const auto free =
            std::ranges::find(layer.pictures, 0U, [&](const Grid& grid) { return grid.cells[index]; });
        Grid* grid = free != layer.pictures.end() ? &*free : nullptr;
        if (grid == nullptr && layer.pictures.size() < most_grids_a_layer)
          grid = add_grid(layer.pictures, empty, rows, node);
        if (grid != nullptr) return grid->cells.set(index, tile + 1);
      }
      ++stamps_;
      loose.stamps.push_back({tile, box_at(corner + empty.position + inset, size)});
    };
    node.each_item("autoLayerTiles", add);
    node.each_item("gridTiles", add);
    if (!loose.stamps.empty()) layer.pictures.push_back(std::move(loose));
  }

  /// Of tiles that are stacked in a cell, the top one that has tags says what the cell is. `kinds` is by id.
  void take_cell(TileCells& cells, std::size_t index, const MapElement& item, const LdtkTileset& set,
                 std::unordered_map<std::uint32_t, std::uint32_t>& kinds, std::uint32_t picture) {
    const auto id = static_cast<std::uint32_t>(item.whole("t", -1, 0x0FFF'FFFF, 0)) & 0x0FFF'FFFFU;
    const auto [known, fresh] = kinds.try_emplace(id, level_.kinds.size() + 1);
    if (fresh) {
      if (level_.kinds.size() == max_tiles)
        item.refuse("the level is over the limit of 100,000 different tiles");
      CellKind& kind = level_.kinds.emplace_back(CellKind{{.number = id, .sheet_name = set.name}, picture});
      if (const auto tags = set.tags.find(id); tags != set.tags.end()) kind.tags = tags->second;
      if (const auto data = set.custom_data.find(id); data != set.custom_data.end())
        kind.properties = {{"data", data->second}};
      files_.spend(kind.bytes(), item);
    }
    const std::uint32_t cell = cells[index];
    if (cell == 0 || !level_.kinds[known->second - 1].tags.empty() || level_.kinds[cell - 1].tags.empty())
      cells.set(index, known->second);
  }

  SourceFiles files_;
  Level level_;
  LdtkDefinitions definitions_;
  std::size_t stamps_ = 0;
  bool is_sampling_ = false;
};

}  // namespace

Result<Import> read_ldtk(std::string bytes, const MapPath& path, const ImportOptions& options) {
  MapContents contents;
  auto level = LdtkReader().read(std::move(bytes), path.real, options.level, contents);
  if (!level) return level.error();
  return assemble(*std::move(level), std::move(contents), path, options);
}

}  // namespace shadowbox
