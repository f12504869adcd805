#pragma once

// The parts of a Tiled map that may lie in other files: tilesets, and objects with their templates.

#include "core/formats/level/level.hpp"
#include "core/formats/level/map_element.hpp"
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/tiled_properties.hpp"
#include "core/geometry/rect.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

std::string_view class_of(const MapElement& node);

/// The members that a Tiled project gives each class. The project is the nearest one at or above the map.
class ClassDefaults {
 public:
  ClassDefaults(std::filesystem::path map, Notes& notes) : map_(std::move(map)), notes_(notes) {}

  /// The class's members, with these laid over them.
  std::vector<MapProperty> under(std::string_view name, const std::vector<MapProperty>& own);
  /// Empty if none has been read.
  const std::filesystem::path& source() const { return source_; }

 private:
  void read();

  std::filesystem::path map_;
  Notes& notes_;
  bool is_read_ = false;
  std::filesystem::path source_;
  std::map<std::string, std::vector<MapProperty>, std::less<>> classes_;
};

struct Tileset {
  /// What the file says of one tile.
  struct Entry : Traits {
    /// In a collection of images.
    std::optional<Sheet> sheet;
    Box source;
    /// For its sheet.
    TileTraits kept;
  };

  /// In quotes, and bare with its image's name after it.
  std::string name;
  std::string words;
  /// Absent for a collection of images.
  std::optional<Sheet> sheet;
  Vec2 tile_size{1, 1};
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  std::int32_t columns = 0;
  /// 0 if it is not known.
  std::int32_t count = 0;
  Point offset;
  /// Where a tile object's anchor is, as a fraction of its size.
  Point alignment{0, 1};
  bool fits_grid = false;
  bool keeps_aspect = false;
  std::map<std::uint32_t, Entry> entries;

  /// Of a tile on its one sheet.
  Vec2 corner_of(std::uint32_t id) const {
    const auto number = static_cast<std::int32_t>(id);
    const Point step = to_point(tile_size + Vec2{spacing, spacing});
    return to_pixel(scaled(to_point({number % std::max(columns, 1), number / std::max(columns, 1)}), step)) +
           Vec2{margin, margin};
  }
  const Entry* find(std::uint32_t id) const {
    const auto found = entries.find(id);
    return found == entries.end() ? nullptr : &found->second;
  }

  Vec2 size_of(std::uint32_t id) const {
    const Entry* entry = find(id);
    return entry != nullptr && entry->source != Box{} ? entry->source.size() : tile_size;
  }

  /// The corner and size of a picture that is to fill `room`.
  std::pair<Point, Point> fitted(Point picture, Point room) const {
    const Point size = keeps_aspect ? picture * std::min(room.x / picture.x, room.y / picture.y) : room;
    return {(room - size) * 0.5, size};
  }
};

/// A tile as a map names it.
struct TileChoice {
  /// Null if no tileset has it.
  const Tileset* tileset = nullptr;
  std::uint32_t id = 0;
  Flips flips = 0;
  /// The global id, less its flips.
  std::uint32_t number = 0;
};

/// Tilesets by their first global id. A map has one such list, and each template its own.
using TilesetList = std::map<std::uint32_t, const Tileset*>;

class TiledParts {
 public:
  /// Pictures and notes go to the level, whose cell size must be set.
  TiledParts(SourceFiles& files, Level& level, ClassDefaults& classes);
  ~TiledParts();

  TilesetList read_tilesets(const MapElement& owner);
  /// For a global id with its flip bits.
  CellKind read_cell(std::uint32_t gid, const TilesetList& tilesets);
  /// Fills in `kept`, if it is given, but for its number.
  MapObject read_object(const MapElement& node, const TilesetList& tilesets, Point offset,
                        KeptObject* kept = nullptr);
  /// Adds the sheets that no tile has used, so that they can be painted with, and notes each tile's number.
  void link_tilesets(const TilesetList& tilesets, MapLink& link);

 private:
  struct Fields;

  const Tileset* read_tileset(const MapElement& node);
  Tileset::Entry read_entry(const MapElement& tile, const Tileset& set);
  void keep_traits(const MapElement& node, Tileset& set);
  void keep_object(const MapElement& node, const Fields& fields, const Rect& picture, KeptObject& kept);
  TileChoice find_tile(std::uint32_t gid, const TilesetList& tilesets);
  /// A tile's class, own properties and collision shapes, when its picture is stretched over `size`.
  Traits traits_of(const TileChoice& tile, Point corner, Point size) const;
  std::uint32_t picture_of(const TileChoice& tile, const Box& place, std::int32_t opacity = 100);
  Fields read_fields(const MapElement& node, const TilesetList& tilesets);
  Fields read_template(const MapElement& instance);
  /// Returns where its picture is, from its anchor and before any rotation.
  Rect place_tile(const MapElement& node, const Fields& fields, MapObject& object);

  SourceFiles& files_;
  Level& level_;
  ClassDefaults& classes_;
  std::vector<std::unique_ptr<Tileset>> tilesets_;
  std::map<std::string, const Tileset*> external_tilesets_;
  /// Null while one is being read.
  std::map<std::string, std::unique_ptr<Fields>> templates_;
  std::size_t template_depth_ = 0;
};

/// An image layer's, a tileset's or a tile's image, and its size if the file gives it.
std::pair<Sheet, Vec2> read_image(const MapElement& owner, Notes& notes);

/// Sets the levels and the sources of the contents.
Result<Level> read_tiled_level(std::string bytes, const std::filesystem::path& path, MapContents& contents);

}  // namespace shadowbox
