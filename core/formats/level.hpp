#pragma once

// A level as Tiled and LDtk both describe it: layers of cells and objects, with nothing said of what is
// solid.

#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "core/formats/import.hpp"
#include "core/formats/outlines.hpp"
#include "core/scene/backdrop.hpp"

namespace shadowbox {

/// In bytes. It is part of many subjects' names.
inline constexpr std::size_t max_layer_name = 1000;

/// What an object or a cell answers to, and its shapes.
struct Traits {
  /// An object's name. For a cell, its IntGrid value, and then `type` is the value's name.
  std::string name;
  /// A class or an entity identifier.
  std::string type;
  /// The property that says how it collides, as in `solid:true`.
  std::string property;
  /// A cell's are from its top left, and without any it is filled.
  std::vector<Outline> outlines;

  /// Roughly the memory that it takes.
  std::size_t bytes() const;
};

struct CellKind : Traits {
  /// Its picture, in `Level::pictures`.
  std::optional<std::uint32_t> tile;
};

struct MapObject : Traits {
  /// For notes.
  std::int32_t id = 0;
  Point anchor;
  std::optional<Stamp> stamp;
  bool is_text = false;
  /// All but the name, kind, place and shape of its body, if the map says more than those.
  std::shared_ptr<const Body> details;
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
  /// Whether its cells are only pictures, in a format that has other layers for collision.
  bool decorative = false;
  std::vector<Grid> grids;
  std::vector<MapObject> objects;
  /// What is drawn besides the tiles of its cells and objects.
  std::vector<Layer> pictures;
};

class Pictures {
 public:
  /// The tile's index, which is new only if the tile is. Its `sheet` is filled in.
  std::uint32_t add(const Sheet& sheet, Tile tile);

  /// With no layers.
  Backdrop::Content content;

 private:
  std::map<std::pair<std::string, std::string>, std::uint32_t> sheets_;
  std::map<std::array<std::int64_t, 11>, std::uint32_t> tiles_;
};

struct Level {
  std::string name;
  /// Words that may say how it is played, such as the file's name.
  std::string clues;
  /// The part of the map's own coordinates that becomes the field.
  Box area;
  Vec2 cell_size;
  std::vector<CellKind> kinds;
  /// The lowest first.
  std::vector<MapLayer> layers;
  Pictures pictures;
  /// The scene less its bodies, if the map is an export.
  std::optional<Scene> exported;
  Notes notes;
};

/// How many cells of a layer hold each value but 0.
std::map<std::uint32_t, std::size_t> count_cells(const MapLayer& layer);

/// The subjects that a layer's cell or object belongs to, the most particular first. The layer's own follow
/// them.
std::vector<Subject> subjects_of(const MapLayer& layer, const CellKind& kind);
std::vector<Subject> subjects_of(const MapLayer& layer, const MapObject& object);

/// Everything in a level that has cells or objects, layer by layer from the top.
std::vector<Subject> list_subjects(const Level& level);

/// Gives the parts of a level their roles, and adds those and its subjects to the contents.
Result<Import> assemble(Level level, MapContents contents, const ImportOptions& options);

}  // namespace shadowbox
