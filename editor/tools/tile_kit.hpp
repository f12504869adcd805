#pragma once

#include <limits>
#include "editor/document/layer_edits.hpp"
#include "editor/document/tile_patterns.hpp"

namespace shadowbox {

enum class TileMode : std::uint8_t { brush, rectangle, fill, eraser, eyedropper, select };

/// What the tile tools work with. The palette and the list of layers set it.
struct TileKit {
  /// Drops whatever the scene no longer has, as after an undo.
  void suit(const Backdrop::Content& content);
  void hold(Pattern tiles) {
    pattern = std::move(tiles);
    joins_terrain = false;
    if (mode > TileMode::fill) mode = TileMode::brush;
  }
  /// A tile of it, with each stroke choosing the edges and corners.
  void hold_terrain(const Backdrop::Content& content, std::uint32_t sheet, std::string_view terrain);

  /// Turns the selected tiles, or with none the pattern.
  Edit turn(const Scene& scene, Turn how);
  Edit erase_selection(const Scene& scene) const;

  TileMode mode = TileMode::brush;
  /// Past the end when there is none.
  std::size_t layer = std::numeric_limits<std::size_t>::max();
  Pattern pattern;
  bool joins_terrain = false;
  /// In the layer's cells.
  std::optional<Box> selection;
};

}  // namespace shadowbox
