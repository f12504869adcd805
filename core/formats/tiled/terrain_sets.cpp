#include "core/formats/tiled/terrain_sets.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include "core/formats/tiled/cell_data.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/tiled_properties.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

namespace {

/// A colour for each side and corner, clockwise from the top. 0 is none.
using WangColors = std::array<std::uint32_t, neighbours.size()>;

TiledObject wang_tile(std::uint32_t id, const WangColors& colors) {
  return TiledObject()
      .number("tileid", id)
      .set("wangid", json_of(fmt::format("[{}]", fmt::join(colors, ","))));
}

std::optional<WangColors> wang_colors_of(const MapElement& tile) {
  const MapElement list = tile.is_xml() ? MapElement() : tile.child("wangid");
  const auto read =
      cells_from_csv(list ? json_text(*list.json()) : std::string(tile.text("wangid")), neighbours.size());
  if (!read) return std::nullopt;
  WangColors colors{};
  std::ranges::copy(*read, colors.begin());
  return colors;
}

/// What a set and a colour both have.
TiledObject wang_part(const MapElement& node) {
  TiledObject part;
  const auto tile = parse_whole(node.text("tile"), 0, max_coordinate);
  part.text("name", node.text("name")).number("tile", tile ? *tile : -1);
  if (!node.text("class").empty()) part.text("class", node.text("class"));
  keep_properties(map_properties_of(node), part);
  return part;
}

TiledObject wang_color(const MapElement& node) {
  const auto probability = parse_number(node.text("probability"));
  return wang_part(node)
      .text("color", node.text("color", "#ff0000"))
      .number("probability", probability ? *probability : 1);
}

/// Before version 1.5 a tileset had one list of terrains, and a tile named one for each corner.
void keep_old_terrains(const MapElement& tileset, TiledObject& kept) {
  TiledObject set;
  set.text("name", "Terrains").number("tile", -1).text("type", "corner");
  for (const MapElement& terrain :
       (tileset.is_xml() ? tileset.child("terraintypes") : tileset).children("terrain", "terrains"))
    set.add("colors", wang_color(terrain));
  if (!set.fields().child("colors")) return;
  for (const MapElement& tile : tileset.children("tile", "tiles")) {
    const Json* list = tile.child("terrain").json();
    const std::string text = list != nullptr ? json_text(*list) : fmt::format("[{}]", tile.text("terrain"));
    const auto id = parse_cell(tile.text("id", tile.is_xml() ? "" : std::string_view(tile.json()->key)));
    if (!id || std::ranges::count(text, ',') != 3) continue;
    WangColors colors{};
    std::size_t start = 1;
    for (const std::size_t corner : {7U, 1U, 5U, 3U}) {
      const std::size_t end = text.find_first_of(",]", start);
      const auto terrain = parse_whole(text.substr(start, end - start), 0, 253);
      colors[corner] = terrain ? static_cast<std::uint32_t>(*terrain + 1) : 0;
      start = std::min(end + 1, text.size() - 1);
    }
    set.add("wangtiles", wang_tile(*id, colors));
  }
  kept.add("wangsets", set);
}

}  // namespace

void keep_terrain_sets(const MapElement& tileset, TiledObject& kept) {
  keep_old_terrains(tileset, kept);
  for (const MapElement& node :
       (tileset.is_xml() ? tileset.child("wangsets") : tileset).children("wangset", "wangsets")) {
    if (!mark_of(node).json.items.empty()) continue;
    TiledObject set = wang_part(node).text("type", node.text("type", "mixed"));
    for (const MapElement& color : node.children("wangcolor", "colors")) set.add("colors", wang_color(color));
    for (const MapElement& tile : node.children("wangtile", "wangtiles")) {
      const auto id = parse_cell(tile.text("tileid"));
      if (const auto colors = wang_colors_of(tile); id && colors)
        set.add("wangtiles", wang_tile(*id, *colors));
    }
    if (set.fields().child("colors")) kept.add("wangsets", set);
  }
}

/// A tile is of a colour's terrain if it has that colour and no later one.
TerrainTiles terrains_in(const TiledObject& kept) {
  TerrainTiles tiles;
  for (const MapElement& set : kept.fields().items("wangsets")) {
    const std::vector<MapElement> colors = set.items("colors");
    for (const MapElement& tile : set.items("wangtiles")) {
      const auto slots = wang_colors_of(tile);
      const auto id = parse_cell(tile.text("tileid"));
      const std::uint32_t color = slots ? std::ranges::max(*slots) : 0;
      if (!id || color == 0 || color > colors.size()) continue;
      unsigned joins = 0;
      for (unsigned bit = 0; bit < neighbours.size(); ++bit) joins |= (*slots)[bit] == color ? 1U << bit : 0U;
      if (set.text("type") == "corner") joins |= (joins >> 1U | joins << 1U | joins >> 7U) & 0x55U;
      if (set.text("type") == "edge") joins |= 0xAAU;
      const std::string_view name = colors[color - 1].text("name");
      tiles.try_emplace(*id, (name.empty() ? set.text("name", "terrain") : name).substr(0, 100),
                        static_cast<std::uint8_t>(visible_joins(joins)));
    }
  }
  return tiles;
}

void add_terrain_sets(TiledObject& tileset, const Sheet& sheet, std::int32_t columns) {
  const TerrainTiles given = terrains_in(tileset);
  std::map<std::string, std::vector<TiledObject>> tiles;
  std::set<std::string> lacking;
  for (const auto& [corner, traits] : sheet.traits) {
    const auto place = sheet.place_of(box_at({corner.second, corner.first}, sheet.tile_size));
    if (traits.terrain.empty() || traits.joins == 0 || !place || place->x >= columns) continue;
    const auto id = static_cast<std::uint32_t>(place->y * columns + place->x);
    WangColors colors{};
    for (std::size_t bit = 0; bit < colors.size(); ++bit)
      colors[bit] = visible_joins(traits.joins) >> bit & 1U;
    tiles[traits.terrain].push_back(wang_tile(id, colors));
    if (const auto found = given.find(id);
        found == given.end() || found->second != std::pair{traits.terrain, traits.joins})
      lacking.insert(traits.terrain);
  }
  for (const std::string& name : lacking) {
    TiledObject set;
    set.text("name", name).text("type", "mixed").number("tile", -1);
    set.property(export_mark, TiledObject().flag("made", true).json);
    set.add("colors", TiledObject()
                          .text("name", name)
                          .text("color", "#ff0000")
                          .number("tile", -1)
                          .number("probability", 1));
    for (const TiledObject& tile : tiles[name]) set.add("wangtiles", tile);
    tileset.add("wangsets", set);
  }
}

}  // namespace shadowbox
