#pragma once

#include <limits>
#include "editor/document/layer_edits.hpp"
#include "editor/document/tile_patterns.hpp"

namespace shadowbox {

/// What the tool that paints does with a drag.
enum class TileMode : std::uint8_t { brush, rectangle, fill, eraser, eyedropper, select };

/// What Paint and Erase work with. The palette and the list of layers set it.
struct TileKit {
  /// Drops whatever the scene no longer has, as after an undo.
  void suit(const Backdrop::Content& content);
  /// The first time, takes up the tile or the terrain that most of the level's walls are made of.
  void take_up(const Backdrop::Content& content);
  /// With no tiles it holds plain walls.
  void hold(Pattern tiles) {
    pattern = std::move(tiles);
    joins_terrain = false;
    is_taken_up = true;
    if (mode > TileMode::fill) mode = TileMode::brush;
  }
  /// A tile of it, with each stroke choosing the edges and corners.
  void hold_terrain(const Backdrop::Content& content, std::uint32_t sheet, std::string_view terrain);
  bool holds_plain_walls() const { return pattern.first() == nullptr; }
  /// The cells that a stroke covers: the layer's, or else the held tile's, or else those of the grid.
  Lattice lattice(const Backdrop::Content& content, std::int32_t grid) const;

  /// Turns the selected tiles, or with none the pattern.
  Edit turn(const Scene& scene, Turn how);
  Pattern selected_tiles(const Scene& scene) const;
  /// Clears one part of the field, and lays tiles in another. The layer grows to take them.
  Result<Edit> move_tiles(const Scene& scene, const Box& from, const Pattern& tiles, const Box& to,
                          bool collides = true) const;
  Edit erase_selection(const Scene& scene) const;

  TileMode mode = TileMode::brush;
  /// Past the end when there is none.
  std::size_t layer = std::numeric_limits<std::size_t>::max();
  Pattern pattern;
  bool joins_terrain = false;
  bool is_taken_up = false;
  /// Some of the layer's cells, in the field's pixels.
  std::optional<Box> selection;
};

}  // namespace shadowbox
