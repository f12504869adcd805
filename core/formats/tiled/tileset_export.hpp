#pragma once

#include <filesystem>
#include <map>
#include <set>
#include "core/formats/image_size.hpp"
#include "core/formats/tiled/engine_collision.hpp"
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {

/// The name of the file that stands for `builtin_tiles`, beside a map that uses it.
inline constexpr std::string_view builtin_tiles_file = "shadowbox-tiles.png";

/// Sorts a scene's tiles into Tiled's tilesets, and gives each its global id.
class TilesetExport {
 public:
  /// A tile that `collision` does not list collides as its own role says.
  TilesetExport(const Backdrop::Content& content, std::filesystem::path folder, Vec2 cell_size,
                EngineCollision collision)
      : TilesetExport(content, std::move(folder), cell_size) {
    collision_ = std::move(collision);
  }
  /// With a link, the map's own tilesets serve where they can. Paths are from the folder.
  TilesetExport(const Backdrop::Content& content, std::filesystem::path folder, Vec2 cell_size,
                const MapLink* link = nullptr);

  /// Adds a tileset for each sheet that has a name, used or not.
  void add_named_sheets();
  /// With the bits of its flips. It is 0 for a tile with no image.
  std::uint32_t id_of(const Tile& tile, bool in_cell);
  /// Those that are not the map's own.
  std::vector<TiledObject> tilesets();

  void add_image(TiledObject& owner, const Sheet& sheet);
  Vec2 size_of(std::uint32_t sheet);

  bool uses_builtin_tiles = false;
  /// What not every reader will show as it is here.
  std::set<std::string> notes;

 private:
  struct Set {
    /// A sliced sheet's, or that of a collection's first picture.
    std::uint32_t sheet = 0;
    /// 0 for a collection.
    Vec2 tile_size;
    Vec2 offset;
    bool fits_grid = false;
    std::uint32_t first_id = 0;
    /// Of a collection: each picture's sheet and source, and its id there.
    std::map<TileKey, std::pair<Tile, std::uint32_t>> pictures;
  };

  std::optional<std::uint32_t> linked_id(const Tile& tile) const;
  Sheet sliced(const Set& set) const;
  /// What follows the name of a sheet that is a copy of another. Empty for any other.
  std::string copy_suffix(std::uint32_t sheet) const;
  void add_tile(TiledObject& tileset, TiledObject tile, const Set& set, std::uint32_t index,
                const Box& source, std::int32_t columns) const;
  TiledObject tileset_of(const Set& set);

  const Backdrop::Content& content_;
  std::filesystem::path folder_;
  Vec2 cell_size_;
  const MapLink* link_;
  EngineCollision collision_;
  ImageSizes sizes_;
  /// By sheet: how far its tiles reach, for an image that cannot be measured.
  std::vector<Vec2> extents_;
  /// By a tileset's name: how many pictures it may have.
  std::map<std::string, std::uint32_t> room_;
  std::vector<Set> sets_;
  std::map<std::string, std::size_t> places_;
  std::map<std::string, int> name_counts_;
  std::uint32_t next_id_;
};

}  // namespace shadowbox
