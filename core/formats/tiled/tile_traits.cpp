// What a scene keeps of a tileset, so that it can be painted with and exported.
#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/terrain_sets.hpp"
#include "core/formats/tiled/tiled_parts.hpp"

namespace shadowbox {

void TiledParts::keep_traits(const MapElement& node, Tileset& set) {
  TiledObject kept;
  if (!node.text("class").empty()) kept.text("class", node.text("class"));
  keep_properties(map_properties_of(node), kept);
  if (set.sheet) keep_terrain_sets(node, kept);
  if (kept.fields().child("wangsets")) kept.number("columns", set.columns);
  const std::string kept_text = kept.text();
  // An export's copy of a tileset comes back as the one that it is a copy of.
  const std::string title(mark_of(node).fields().text("copy_of", node.text("name")).substr(0, 100));
  const auto name = [&](Sheet& sheet, Vec2 size) {
    if (sheet.image.empty() || size.x == 0 || !files_.spend(kept_text.size(), node)) return;
    sheet.name = title.empty() ? "tiles" : title;
    sheet.tile_size = size;
    sheet.offset = within_limits(nearest_pixel(set.offset));
    sheet.tiled = kept_text;
  };
  if (set.sheet) {
    for (const auto& [id, terrain] : terrains_in(kept)) {
      if (id >= static_cast<std::uint32_t>(set.count)) break;
      TileTraits& traits = set.entries[id].kept;
      if (traits.terrain.empty()) std::tie(traits.terrain, traits.joins) = terrain;
    }
    name(*set.sheet, set.tile_size);
    std::tie(set.sheet->margin, set.sheet->spacing) = std::pair{set.margin, set.spacing};
  }
  Notes unheard;  // They are given for the tiles that become bodies.
  for (auto& [id, entry] : set.entries) {
    for (const Outline& outline : entry.outlines) {
      if (!files_.spend(std::uint64_t{outline.points.size()} * outline.points.size() * 8, node)) return;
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
    link.hangings[first] = {set->alignment, set->offset};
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
