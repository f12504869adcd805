#include "core/formats/tiled/tileset_export.hpp"

#include <algorithm>
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/terrain_sets.hpp"
#include "core/io/scene_writer.hpp"
#include "core/io/tiled_fields.hpp"

namespace shadowbox {

TilesetExport::TilesetExport(const Backdrop::Content& content, std::filesystem::path folder, Vec2 cell_size,
                             const MapLink* link)
    : content_(content),
      folder_(std::move(folder)),
      cell_size_(cell_size),
      link_(link),
      extents_(content.sheets.size()),
      next_id_(link != nullptr ? link->next_id : 1) {
  const auto reach = [this](std::size_t sheet, Vec2 corner) {
    extents_[sheet] = united({{}, extents_[sheet]}, {{}, corner}).max;
  };
  for (const Tile& tile : content.tiles) {
    reach(tile.sheet, tile.source.max);
    ++room_[content.sheets[tile.sheet].name];
  }
  for (std::size_t i = 0; i < content.sheets.size(); ++i) {
    const Sheet& sheet = content.sheets[i];
    ++room_[sheet.name];
    if (sheet.image == builtin_tiles) reach(i, builtin_tiles_size);
    for (const auto& [corner, traits] : sheet.traits)
      reach(i, Vec2{corner.second, corner.first} + sheet.tile_size);
  }
}

Vec2 TilesetExport::size_of(std::uint32_t sheet) {
  return sizes_(content_.sheets[sheet].image).value_or(extents_[sheet]);
}

void TilesetExport::add_named_sheets() {
  // Collections of pictures go last, since they leave gaps in the ids and STI expects none before a sheet.
  for (const bool is_picture : {false, true}) {
    for (std::uint32_t i = 0; i < content_.sheets.size(); ++i) {
      const Sheet& sheet = content_.sheets[i];
      const Box whole{{}, size_of(i)};
      if (!sheet.name.empty() && contains(whole, sheet.source_at({})) &&
          (whole == sheet.source_at({})) == is_picture)
        id_of(tile_in_cell(content_, i, sheet.source_at({}), 0, cell_size_), true);
    }
  }
}

std::optional<std::uint32_t> TilesetExport::linked_id(const Tile& tile) const {
  if (link_ == nullptr) return std::nullopt;
  if (const auto found = link_->pictures.find({tile.sheet, tile.source.min.x, tile.source.min.y});
      found != link_->pictures.end())
    return found->second;
  const auto found = link_->sheets.find(tile.sheet);
  const auto place = content_.sheets[tile.sheet].place_of(tile.source);
  if (found == link_->sheets.end() || !place ||
      found->second.second_tile != content_.sheets[tile.sheet].source_at({1, 1}))
    return std::nullopt;
  return found->second.first_id + static_cast<std::uint32_t>(place->y * found->second.columns + place->x);
}

Sheet TilesetExport::sliced(const Set& set) const {
  const Sheet& sheet = content_.sheets[set.sheet];
  return set.tile_size == sheet.tile_size
             ? Sheet{.tile_size = sheet.tile_size, .margin = sheet.margin, .spacing = sheet.spacing}
             : Sheet{.tile_size = set.tile_size};
}

std::uint32_t TilesetExport::id_of(const Tile& tile, bool in_cell) {
  const auto bit = [&](Flips flip, unsigned place) { return (tile.flips & flip) != 0 ? 1U << place : 0U; };
  const std::uint32_t flips = bit(flip_x, 31) | bit(flip_y, 30) | bit(flip_diagonal, 29);
  if (const auto id = linked_id(tile)) return *id | flips;
  const Sheet& sheet = content_.sheets[tile.sheet];
  const Box whole{{}, size_of(tile.sheet)};
  const Box source = tile.source == Box{} ? whole : tile.source;
  if (sheet.image.empty() || source.size().x == 0 || source.size().y == 0) {
    notes.emplace("Tiles that have no image are left out");
    return 0;
  }
  if (in_cell && tile.opacity != Tile{}.opacity) notes.emplace("A tile cannot have an opacity of its own");

  Set wanted{tile.sheet, source == whole ? Vec2{} : source.size()};
  const auto place = sliced(wanted).place_of(source);
  if (!place || !contains(whole, source)) wanted.tile_size = {};
  const Box natural =
      shifted(tile_in_cell(content_, tile.sheet, source, tile.flips, cell_size_).place, sheet.offset * -1);
  wanted.fits_grid = in_cell && natural.size() != tile.place.size();
  if (in_cell && !wanted.fits_grid) wanted.offset = tile.place.min - natural.min;
  const bool is_collection = wanted.tile_size == Vec2{};
  const auto [known, is_new] = places_.try_emplace(
      fmt::format("{} {} {} {} {} {}", wanted.tile_size.x, wanted.tile_size.y, wanted.offset.x,
                  wanted.offset.y, wanted.fits_grid,
                  is_collection ? sheet.name + copy_suffix(tile.sheet) : std::to_string(tile.sheet)),
      sets_.size());
  const Vec2 count = sliced(wanted).count_in(whole.max);
  if (is_new) {
    wanted.first_id =
        std::exchange(next_id_, next_id_ + (is_collection ? room_[sheet.name]
                                                          : static_cast<std::uint32_t>(count.x) *
                                                                static_cast<std::uint32_t>(count.y)));
    sets_.push_back(wanted);
  }
  Set& set = sets_[known->second];
  if (!is_collection)
    return (set.first_id + static_cast<std::uint32_t>(place->y * count.x + place->x)) | flips;
  if (source != whole) notes.emplace("Tiles that are off their sheet's grid need Tiled 1.9 or later");
  const Tile plain{tile.sheet, source};
  return (set.first_id +
          set.pictures.try_emplace(key_of(plain), plain, set.pictures.size()).first->second.second) |
         flips;
}

void TilesetExport::add_image(TiledObject& owner, const Sheet& sheet) {
  uses_builtin_tiles = uses_builtin_tiles || sheet.image == builtin_tiles;
  owner.text("image", sheet.image == builtin_tiles ? std::string(builtin_tiles_file)
                                                   : written_path(sheet.image, folder_));
  if (sheet.color_key) owner.text("transparentcolor", color_text(*sheet.color_key).substr(0, 7));
  const Vec2 size = size_of(static_cast<std::uint32_t>(&sheet - content_.sheets.data()));
  if (size != Vec2{}) owner.number("imagewidth", size.x).number("imageheight", size.y);
}

std::string TilesetExport::copy_suffix(std::uint32_t sheet) const {
  static constexpr std::array suffixes{" (scenery)", " (solid)", " (one-way)"};
  const auto found = collision_.copies.find(sheet);
  return found == collision_.copies.end() ? "" : suffixes.at(static_cast<std::size_t>(found->second));
}

/// The tile has its id already. It is left out if that is all that there is to say of it.
void TilesetExport::add_tile(TiledObject& tileset, TiledObject tile, const Set& set, std::uint32_t index,
                             const Box& source, std::int32_t columns) const {
  const Sheet& sheet = content_.sheets[index];
  const TileTraits& traits = sheet.traits_at(source.min);
  for (const Json& member : TiledObject(traits.tiled).json.items) {
    if (member.key == "type" || member.key == "probability" || member.key == "properties")
      tile.set(member.key, member);
  }
  TiledObject mark;
  // An engine, and an import with no mark, go by the class.
  const bool is_bare = traits.role != Role::ignore && traits.tiled.empty();
  if (is_bare) tile.text("type", name_of(traits.role));
  if (link_ == nullptr) {
    if (traits.role != Role::ignore) mark.text("role", name_of(traits.role));
    if (is_bare) mark.flag("bare", true);
    if (!traits.terrain.empty()) mark.text("terrain", traits.terrain).number("joins", unsigned{traits.joins});
  }
  const auto used = collision_.tiles.find({index, source.min.y, source.min.x});
  const bool is_used = used != collision_.tiles.end();
  const EngineSolidity solidity = is_used ? used->second : solidity_of(traits.role);
  const bool is_left_alone =
      solidity == EngineSolidity::none && ((!is_used && traits.role == Role::ignore) ||
                                           (is_declared_solid(traits) && !collision_.copies.contains(index)));
  if (is_left_alone) {
    if (!traits.shapes.empty()) tile.set("objectgroup", shapes_group(traits.shapes).json);
  } else {
    const Box cell = set.fits_grid ? Box{{}, source.size()}
                                   : box_at(Vec2{0, source.size().y - cell_size_.y} - set.offset, cell_size_);
    write_collision(tile, mark, traits, solidity, cell, source.size());
  }
  if (!mark.json.items.empty()) tile.property(export_mark, mark.json);
  for (const TileFrame& frame : traits.frames) {
    if (const auto place = columns > 0 ? sheet.place_of(box_at(frame.corner, sheet.tile_size)) : std::nullopt)
      tile.add("animation", TiledObject()
                                .number("tileid", place->y * columns + place->x)
                                .number("duration", frame.milliseconds));
  }
  if (tile.json.items.size() > 1) tileset.add("tiles", tile);
}

TiledObject TilesetExport::tileset_of(const Set& set) {
  const Sheet& sheet = content_.sheets[set.sheet];
  const Sheet grid = sliced(set);
  const Vec2 count = set.pictures.empty() ? grid.count_in(size_of(set.sheet)) : Vec2{};
  Vec2 size = set.tile_size;
  for (const auto& [key, picture] : set.pictures)
    size = united({{}, size}, {{}, picture.first.source.size()}).max;
  const std::string name =
      sheet.name.empty() ? std::filesystem::path(sheet.image).stem().string() : sheet.name;
  TiledObject tileset;
  // Phaser finds a tileset by its name.
  std::string own_name = name + copy_suffix(set.sheet);
  if (const int uses = ++name_counts_[own_name]; uses > 1) own_name += fmt::format(" ({})", uses);
  tileset.number("firstgid", set.first_id).text("name", own_name);
  const TiledObject kept(sheet.tiled);
  // A terrain set names tiles by their ids, which hold only while the image is sliced as it was.
  const bool is_sliced_alike =
      set.tile_size == sheet.tile_size && kept.fields().text("columns") == std::to_string(count.x);
  for (const Json& member : kept.json.items) {
    if (member.key == "class" || member.key == "properties" || (member.key == "wangsets" && is_sliced_alike))
      tileset.set(member.key, member);
  }
  TiledObject mark;
  if (own_name != name) mark.text("copy_of", name);
  if (sheet.image == builtin_tiles && link_ == nullptr && set.pictures.empty())
    mark.text("image", builtin_tiles);
  if (!mark.json.items.empty()) tileset.property(export_mark, mark.json);
  tileset.number("tilewidth", size.x)
      .number("tileheight", size.y)
      .number("spacing", grid.spacing)
      .number("margin", grid.margin);
  tileset.number("tilecount", std::int64_t{count.x} * count.y + std::ssize(set.pictures))
      .number("columns", count.x);
  if (set.fits_grid) tileset.text("tilerendersize", "grid");
  if (set.offset != Vec2{})
    tileset.set("tileoffset", TiledObject().number("x", set.offset.x).number("y", set.offset.y).json);
  for (const auto& [key, picture] : set.pictures) {
    const auto& [tile, id] = picture;
    TiledObject entry;
    entry.number("id", id);
    if (tile.source != Box{{}, size_of(tile.sheet)})
      entry.number("x", tile.source.min.x)
          .number("y", tile.source.min.y)
          .number("width", tile.source.size().x)
          .number("height", tile.source.size().y);
    add_image(entry, content_.sheets[tile.sheet]);
    add_tile(tileset, entry, set, tile.sheet, tile.source, 0);
  }
  if (!set.pictures.empty()) return tileset;
  add_image(tileset, sheet);
  for (const auto& [corner, traits] : sheet.traits) {
    const Vec2 at{corner.second, corner.first};
    const auto place = grid.place_of(box_at(at, size));
    if (place && place->x < count.x && place->y < count.y)
      add_tile(tileset, TiledObject().number("id", place->y * count.x + place->x), set, set.sheet,
               box_at(at, size), count.x);
  }
  if (set.tile_size == sheet.tile_size) add_terrain_sets(tileset, sheet, count.x);
  return tileset;
}

std::vector<TiledObject> TilesetExport::tilesets() {
  std::vector<TiledObject> all;
  name_counts_.clear();
  for (const Set& set : sets_) make_files_relative(all.emplace_back(tileset_of(set)).json, folder_);
  return all;
}

}  // namespace shadowbox
