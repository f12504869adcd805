// A level of an LDtk project.

#include <unordered_map>

#include "core/formats/level.hpp"
#include "core/formats/map_element.hpp"
#include "core/formats/readers.hpp"
#include "core/formats/tiled/cell_data.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// Tiles may be stacked in a cell. Those above this many are placed one by one.
constexpr std::size_t most_grids_a_layer = 4;

Point point_at(const MapElement& node, const char* key) {
  const std::vector<double> pair = node.numbers(key, 2);
  return {pair[0], pair[1]};
}

std::int32_t uid_at(const MapElement& node, const char* key) {
  return node.whole(key, -1, std::numeric_limits<std::int32_t>::max(), -1);
}

bool fits_an_image(const Box& source) {
  return contains(box_at({}, {max_image_side, max_image_side}), source) && source.size().x > 0 &&
         source.size().y > 0;
}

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
    level_.clues = path.stem().string() + " " + level_.name;
    read_definitions(project.child("defs"));
    level_.cell_size = Vec2{1, 1} * project.whole("defaultGridSize", 1, max_coordinate, 16);
    read_level(levels[*picked]);
    if (files_.error) return *files_.error;
    contents.sources = std::move(files_.paths);
    contents.named = std::move(files_.named);
    return std::move(level_);
  }

 private:
  struct Tileset {
    /// With no image for LDtk's own icons, which are not in the project.
    Sheet sheet;
    std::int32_t tile_size = 1;
  };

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

  void read_definitions(const MapElement& definitions) {
    for (const MapElement& node : definitions.items("tilesets"))
      tilesets_[uid_at(node, "uid")] = {{node.path("relPath")},
                                        node.whole("tileGridSize", 1, max_image_side, 16)};
    for (const MapElement& layer : definitions.items("layers")) {
      const std::int32_t uid = uid_at(layer, "uid");
      std::int32_t place = 0;  // Before version 0.9, a value was its place in the list.
      for (const MapElement& value : layer.items("intGridValues")) {
        const std::int32_t number =
            value.whole("value", 0, std::numeric_limits<std::int32_t>::max(), ++place);
        value_names_[{uid, static_cast<std::uint32_t>(number)}] =
            value.text("identifier").substr(0, max_layer_name);
      }
    }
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
    level_.layers.push_back(
        {.names = {"background"},
         .pictures = {{.stamps = {{level_.pictures.add({image}, {0, source}), target}}}}});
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
    if (node.text("__type") == "IntGrid") read_values(node, empty, size.y, layer);
    read_tiles(node, empty, size.y, layer);
    for (const MapElement& entity : node.items("entityInstances"))
      layer.objects.push_back(read_entity(entity, empty));
    level_.layers.push_back(std::move(layer));
  }

  void read_values(const MapElement& node, Grid grid, std::int32_t rows, MapLayer& layer) {
    if (!node.child("intGridCsv"))
      node.refuse("intGridCsv: found nothing; save the project with LDtk 0.8 or later");
    if (!files_.spend_cells(grid.columns, rows, node)) return;
    grid.cells = node.take(cells_from_csv(node.text("intGridCsv"), static_cast<std::size_t>(grid.columns) *
                                                                       static_cast<std::size_t>(rows)),
                           "intGridCsv");
    const std::int32_t uid = uid_at(node, "layerDefUid");
    // In order of value, so that the list of subjects is too.
    std::map<std::uint32_t, std::uint32_t> kinds;
    for (const std::uint32_t value : grid.cells) {
      if (value != 0) kinds.try_emplace(value);
      if (level_.kinds.size() + kinds.size() > max_tiles)
        return node.refuse("the level is over the limit of 100,000 different values");
    }
    for (auto& [value, kind] : kinds) {
      level_.kinds.push_back({{std::to_string(value), value_names_[{uid, value}]}});
      kind = static_cast<std::uint32_t>(level_.kinds.size());
    }
    for (std::uint32_t& cell : grid.cells) cell = cell == 0 ? 0 : kinds[cell];
    layer.grids.push_back(std::move(grid));
  }

  /// Null if the budget has no room for it.
  Grid* add_grid(std::vector<Grid>& grids, const Grid& empty, std::int32_t rows, const MapElement& cause) {
    if (!files_.spend_cells(empty.columns, rows, cause)) return nullptr;
    grids.push_back(empty);
    grids.back().cells.resize(static_cast<std::size_t>(empty.columns) * static_cast<std::size_t>(rows));
    return &grids.back();
  }

  /// Later tiles go over earlier ones.
  void read_tiles(const MapElement& node, const Grid& empty, std::int32_t rows, MapLayer& layer) {
    const auto found = tilesets_.find(uid_at(node, "__tilesetDefUid"));
    const Tileset set =
        found != tilesets_.end() ? found->second : Tileset{{}, std::min(empty.cell_size.x, max_image_side)};
    const Vec2 size{set.tile_size, set.tile_size};
    const bool takes_role = layer.grids.empty();
    Layer loose;
    const auto add = [&](const MapElement& item) {
      const Vec2 corner = to_pixel(point_at(item, "px"));
      const Box source = box_at(to_pixel(point_at(item, "src")), size);
      if (!fits_an_image(source))
        return item.refuse("src: the tile is beyond the limit of 16,384 pixels a side");
      const auto opacity =
          static_cast<std::int32_t>(std::lround(std::clamp(item.number("a", 1), 0.0, 1.0) * 100));
      const std::uint32_t tile = level_.pictures.add(
          set.sheet, {0, source, static_cast<Flips>(item.whole("f", 0, 3, 0)), {{}, size}, opacity});
      if (tile >= max_tiles || stamps_ > max_stamps)
        return item.refuse("the level is over the limit of 100,000 different tiles, or 1,000,000 loose ones");
      const Vec2 cell{corner.x / empty.cell_size.x, corner.y / empty.cell_size.y};
      const bool inside = corner.x >= 0 && corner.y >= 0 && cell.x < empty.columns && cell.y < rows;
      const auto index = inside ? empty.index_of(cell) : 0;
      if (inside && takes_role &&
          (!layer.grids.empty() || add_grid(layer.grids, empty, rows, node) != nullptr))
        layer.grids[0].cells[index] = 1;
      if (inside && cell * empty.cell_size.x == corner) {
        const auto free =
            std::ranges::find(layer.pictures, 0U, [&](const Grid& grid) { return grid.cells[index]; });
        Grid* grid = free != layer.pictures.end() ? &*free : nullptr;
        if (grid == nullptr && layer.pictures.size() < most_grids_a_layer)
          grid = add_grid(layer.pictures, empty, rows, node);
        if (grid != nullptr) return void(grid->cells[index] = tile + 1);
      }
      ++stamps_;
      loose.stamps.push_back({tile, box_at(corner + empty.position, size)});
    };
    node.each_item("autoLayerTiles", add);
    node.each_item("gridTiles", add);
    if (!loose.stamps.empty()) layer.pictures.push_back(std::move(loose));
    layer.decorative = takes_role && !layer.grids.empty() && !value_names_.empty();
  }

  MapObject read_entity(const MapElement& node, const Grid& layer) {
    const Point size{node.number("width", layer.cell_size.x), node.number("height", layer.cell_size.y)};
    const Point corner =
        point_at(node, "px") + to_point(layer.position) - scaled(size, point_at(node, "__pivot"));
    MapObject entity{{"", std::string(node.text("__identifier")), "", {box_outline(size)}}, 0, corner};
    entity.outlines[0].transform([&](Point point) { return point + corner; });
    files_.spend(entity.bytes(), node);

    const MapElement tile = node.child("__tile");
    const auto set = tilesets_.find(uid_at(tile, "tilesetUid"));
    if (!tile || set == tilesets_.end()) return entity;
    const Box source = box_at(to_pixel({tile.number("x"), tile.number("y")}),
                              to_pixel({tile.number("w"), tile.number("h")}));
    const Box place = box_at(within_limits(nearest_pixel(corner)), to_pixel(size));
    if (set->second.sheet.image.empty()) {
      level_.notes.add("LDtk's own icons are not in the project, so these have no picture",
                       in_quotes(entity.type));
    } else if (fits_an_image(source) && place.size().x > 0 && place.size().y > 0) {
      entity.stamp = {level_.pictures.add(set->second.sheet, {0, source}), place};
    }
    return entity;
  }

  SourceFiles files_;
  /// Its first kind of cell is that of every tile.
  Level level_{.kinds = {CellKind{}}};
  std::unordered_map<std::int32_t, Tileset> tilesets_;
  /// By the layer's uid and the value.
  std::map<std::pair<std::int32_t, std::uint32_t>, std::string> value_names_;
  std::size_t stamps_ = 0;
};

}  // namespace

Result<Import> read_ldtk(std::string bytes, const fs::path& path, const ImportOptions& options) {
  MapContents contents;
  auto level = LdtkReader().read(std::move(bytes), path, options.level, contents);
  if (!level) return level.error();
  return assemble(*std::move(level), std::move(contents), options);
}

}  // namespace shadowbox
