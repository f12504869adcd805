// What a scene keeps of a tileset, so that it can be painted with and exported.
#include <algorithm>
#include "core/formats/tiled/cell_data.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/tiles/terrain.hpp"

namespace shadowbox {

namespace {

/// A Wang tile has a colour at each side and corner. It is of a colour's terrain if it has that one and no
/// later one.
void read_terrains(const MapElement& tileset, Tileset& set) {
  for (const MapElement& wangs :
       (tileset.is_xml() ? tileset.child("wangsets") : tileset).children("wangset", "wangsets")) {
    const std::vector<MapElement> colors = wangs.children("wangcolor", "colors");
    for (const MapElement& tile : wangs.children("wangtile", "wangtiles")) {
      const MapElement list = tile.is_xml() ? MapElement() : tile.child("wangid");
      const auto slots = cells_from_csv(list ? json_text(*list.json()) : std::string(tile.text("wangid")),
                                        neighbours.size());
      const auto id = parse_cell(tile.text("tileid"));
      const std::uint32_t color = slots ? std::ranges::max(*slots) : 0;
      if (!id || color == 0 || color > colors.size() || *id >= static_cast<std::uint32_t>(set.count))
        continue;
      unsigned joins = 0;
      for (unsigned bit = 0; bit < neighbours.size(); ++bit) joins |= (*slots)[bit] == color ? 1U << bit : 0U;
      if (wangs.text("type") == "corner") joins |= (joins >> 1U | joins << 1U | joins >> 7U) & 0x55U;
      if (wangs.text("type") == "edge") joins |= 0xAAU;
      TileTraits& traits = set.entries[*id].kept;
      const std::string_view name = colors[color - 1].text("name");
      if (traits.terrain.empty())
        std::tie(traits.terrain, traits.joins) =
            std::pair{std::string((name.empty() ? wangs.text("name", "terrain") : name).substr(0, 100)),
                      static_cast<std::uint8_t>(visible_joins(joins))};
    }
  }
}

}  // namespace

void TiledParts::keep_traits(const MapElement& node, Tileset& set) {
  const auto name = [&](Sheet& sheet, Vec2 size) {
    if (sheet.image.empty() || size.x == 0) return;
    sheet.name = node.text("name").empty() ? "tiles" : node.text("name").substr(0, 100);
    sheet.tile_size = size;
    sheet.offset = within_limits(nearest_pixel(set.offset));
  };
  if (set.sheet) {
    read_terrains(node, set);
    name(*set.sheet, set.tile_size);
    std::tie(set.sheet->margin, set.sheet->spacing) = std::pair{set.margin, set.spacing};
  }
  Notes unheard;  // They are given for the tiles that become bodies.
  for (auto& [id, entry] : set.entries) {
    for (const Outline& outline : entry.outlines) {
      if (!files_.spend(outline.points.size() * outline.points.size() * 8, node)) return;
      for (Piece& piece : pieces_of(outline, "", unheard)) {
        if (within_limits(piece.position) == piece.position &&
            within_limits(piece.shape.bounds().size()) == piece.shape.bounds().size())
          entry.kept.shapes.push_back(std::move(piece));
      }
    }
    if (entry.sheet) name(*entry.sheet, entry.source.size());
    std::optional<Sheet>& sheet = entry.sheet ? entry.sheet : set.sheet;
    const Vec2 corner = entry.sheet ? entry.source.min : set.corner_of(id);
    if (sheet && entry.kept != TileTraits{} && within_limits(corner) == corner)
      sheet->traits_for(corner) = std::move(entry.kept);
  }
}

void TiledParts::link_tilesets(const TilesetList& tilesets, MapLink& link) {
  const auto is_there = [this](const Sheet& sheet) {
    return sheet.image == builtin_tiles || level_.image_sizes(sheet.image);
  };
  for (const auto& [first, set] : tilesets) {
    // A tileset that is missing may have any number of tiles.
    link.next_id = std::max(link.next_id,
                            first + static_cast<std::uint32_t>(
                                        set->count > 0 ? set->count : (set->entries.empty() ? 100'000 : 0)));
    if (set->sheet && is_there(*set->sheet))
      link.sheets.try_emplace(level_.pictures.add_sheet(*set->sheet),
                              MapLink::Tiles{first, set->columns, set->sheet->source_at({1, 1})});
    for (const auto& [id, entry] : set->entries) {
      link.next_id = std::max(link.next_id, first + id + 1);
      if (entry.sheet && is_there(*entry.sheet))
        link.pictures.try_emplace(
            {level_.pictures.add_sheet(*entry.sheet), entry.source.min.x, entry.source.min.y}, first + id);
    }
  }
}

}  // namespace shadowbox
