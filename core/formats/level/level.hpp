#pragma once

// A level as Tiled and LDtk both describe it: layers of cells and objects, with nothing said of what is
// solid.

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>

#include <set>
#include "core/formats/image_size.hpp"
#include "core/formats/import.hpp"
#include "core/formats/level/outlines.hpp"
#include "core/formats/readers.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

/// In bytes. It is part of many subjects' names.
inline constexpr std::size_t max_layer_name = 1000;

/// A custom property of Tiled's, or a field of LDtk's.
struct MapProperty {
  std::string name;
  /// A string's content, or any other value as JSON.
  std::string value;
  bool is_text = true;
  /// It is a member of another one, and is listed only so that a role can name it.
  bool is_member = false;
  /// The whole property in Tiled's JSON, if its value alone does not tell its type.
  std::string typed;
};

/// Each of `over` replaces any of the same name.
void lay_over(std::vector<MapProperty>& properties, std::span<const MapProperty> over);

/// What an object, a cell or a collision shape answers to, and its shapes.
struct Traits {
  /// An object's name. For a cell, its IntGrid value, and then `type` is the value's name.
  std::string name;
  /// A class or an entity identifier.
  std::string type;
  std::vector<MapProperty> properties;
  /// A cell's are from its top left, and without any it is filled.
  std::vector<Outline> outlines;
  /// LDtk's tags, and an IntGrid value's group.
  std::vector<std::string> tags;

  /// The tile that it shows: Tiled's global id, or LDtk's id.
  std::optional<std::uint32_t> number;
  /// The name of that tile's own image if it has one, and of its tileset and their sheet.
  std::string image_name;
  std::string sheet_name;
  /// Whether its outlines are a tile's collision shapes.
  bool has_shapes = false;
  bool is_value = false;

  /// Roughly the memory that it takes.
  std::size_t bytes() const;
};

/// Its properties, as a body has them.
Properties own_values_of(const Traits& traits);

struct CellKind : Traits {
  /// Its picture, in `Level::pictures`.
  std::optional<std::uint32_t> tile;
};

struct MapObject : Traits {
  /// For notes.
  std::int32_t id = 0;
  Point anchor;
  /// Its picture, which may be in several parts.
  std::vector<Stamp> stamps;
  bool is_text = false;
  /// All but the name, kind, place and shape of its body, if the map says more than those.
  std::shared_ptr<const Body> details;
  /// What other objects refer to it by, and those that it refers to.
  std::string key;
  std::vector<std::string> references;
  /// Offsets from where it is, to travel through.
  std::vector<Vec2> path;
  /// As `KeptObject::number`, or 0.
  std::int32_t kept = 0;
  /// Of its template's file, less the extension. Empty with none.
  std::string template_name;
  /// The type that its bodies have. Empty for none.
  std::string type_name;
  /// Clockwise about its anchor. Its outlines and its picture have been turned by this already.
  double degrees = 0;
  /// Where its tile is from the anchor, before it is turned.
  Rect upright_picture;

  /// Round its outlines, or its anchor.
  Box bounds() const;
};

/// Cells hold 0, or an index into `Level::kinds` plus 1.
using Grid = Layer;

struct MapLayer {
  /// Its own name, then its class and the names of the groups round it from the inside out.
  std::vector<std::string> names;
  bool visible = true;
  Color tint{255, 255, 255};
  /// Whether objects lower on the map are drawn later.
  bool sorted_by_y = false;
  /// Whether `pictures` holds its cells' tiles already.
  bool draws_itself = false;
  std::vector<Grid> grids;
  std::vector<MapObject> objects;
  /// What is drawn besides the tiles of its cells and objects.
  std::vector<Layer> pictures;
  /// Its own, over those of the groups round it.
  std::vector<MapProperty> properties;
  /// All that its layer in the scene has besides its pictures. With an id, it is kept even if it is empty or
  /// hidden.
  Layer kept;
};

class Pictures {
 public:
  /// The sheet's index, which is new only if the sheet is.
  std::uint32_t add_sheet(const Sheet& sheet);
  /// The tile's index, which is new only if the tile is. Its `sheet` is filled in.
  std::uint32_t add(const Sheet& sheet, Tile tile);

  /// With no layers.
  Backdrop::Content content;

 private:
  std::map<std::string, std::uint32_t> sheets_;
  std::map<TileKey, std::uint32_t> tiles_;
};

struct Level {
  std::string name;
  /// Other words that may say how it is played, such as the file's name.
  std::vector<std::string> clues;
  /// The part of the map's own coordinates that becomes the field.
  Box area;
  Vec2 cell_size;
  std::vector<CellKind> kinds;
  /// The lowest first.
  std::vector<MapLayer> layers;
  Pictures pictures;
  ImageSizes image_sizes;
  /// The scene less its bodies, if the map is an export.
  std::optional<Scene> exported;
  /// The version of the scene format that the export was made in.
  int export_version = 0;
  /// Of an export: how far each kept object has been moved since, and the layers that have been painted on.
  std::map<std::int32_t, Vec2> moved_objects;
  std::set<std::int32_t> repainted_layers;
  /// One of each kind of object that any level of the game may have, at (0, 0). Its `details` have its art.
  std::vector<MapObject> entities;
  /// If it is empty, a sentence on those of its file that are not.
  std::string fuller_levels;
  Notes notes;
  /// A few levels of its file, with no pictures. They are the same for each, so that all get one model.
  std::vector<Level> samples;
};

/// How many cells of a layer hold each value but 0.
std::map<std::uint32_t, std::size_t> count_cells(const MapLayer& layer);

/// Gives the parts of a level their roles, and adds those and its subjects to the contents.
Result<Import> assemble(Level level, MapContents contents, const MapPath& path, const ImportOptions& options);

}  // namespace shadowbox
