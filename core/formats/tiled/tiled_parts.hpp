#pragma once

// The parts of a Tiled map that may lie in other files: tilesets, and objects with their templates.

#include "core/formats/level.hpp"
#include "core/formats/map_element.hpp"

namespace shadowbox {

struct Property {
  std::string_view name;
  std::string_view type;
  std::string_view value;
};

std::vector<Property> properties_of(const MapElement& node);
/// The one that says most about how it collides.
std::string collision_property(const MapElement& node);
std::string_view class_of(const MapElement& node);

struct Tileset {
  /// What the file says of one tile.
  struct Entry : Traits {
    /// In a collection of images.
    std::optional<Sheet> sheet;
    Box source;
    bool animated = false;
  };

  std::string name;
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
};

/// Tilesets by their first global id. A map has one such list, and each template its own.
using TilesetList = std::map<std::uint32_t, const Tileset*>;

class TiledParts {
 public:
  /// Pictures and notes go to the level, whose cell size must be set.
  TiledParts(SourceFiles& files, Level& level);
  ~TiledParts();

  TilesetList read_tilesets(const MapElement& owner);
  /// For a global id with its flip bits.
  CellKind read_cell(std::uint32_t gid, const TilesetList& tilesets);
  MapObject read_object(const MapElement& node, const TilesetList& tilesets, Point offset);

 private:
  struct Fields;

  const Tileset* read_tileset(const MapElement& node);
  TileChoice find_tile(std::uint32_t gid, const TilesetList& tilesets);
  /// A tile's class, property and collision shapes, when its picture is stretched over `size`.
  Traits traits_of(const TileChoice& tile, Point corner, Point size) const;
  std::uint32_t picture_of(const TileChoice& tile, const Box& place);
  Fields read_fields(const MapElement& node, const TilesetList& tilesets);
  Fields read_template(const MapElement& instance);
  void place_tile(const MapElement& node, const Fields& fields, MapObject& object);

  SourceFiles& files_;
  Level& level_;
  std::vector<std::unique_ptr<Tileset>> tilesets_;
  std::map<std::string, const Tileset*> external_tilesets_;
  /// Null while one is being read.
  std::map<std::string, std::unique_ptr<Fields>> templates_;
  std::size_t template_depth_ = 0;
};

/// An image layer's, a tileset's or a tile's image, and its size if the file gives it.
std::pair<Sheet, Vec2> read_image(const MapElement& owner, Notes& notes);

}  // namespace shadowbox
