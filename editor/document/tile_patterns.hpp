#pragma once

#include "core/scene/tiles/tile_bodies.hpp"

namespace shadowbox {

/// A tile of a sheet, one way round, and in no layer yet.
struct Swatch {
  std::uint32_t sheet = 0;
  Box source;
  Flips flips = 0;

  bool operator==(const Swatch&) const = default;
};

enum class Turn : std::uint8_t { flip_across, flip_down, clockwise, anticlockwise };

/// What a brush holds: a block of tiles, row by row.
struct Pattern {
  Vec2 size;
  std::vector<std::optional<Swatch>> swatches;

  /// It repeats in every direction.
  const std::optional<Swatch>& at(Vec2 cell) const;
  /// Null if it has none.
  const Swatch* first() const;
  Pattern turned(Turn turn) const;
};

/// What a layer has in these cells, the tiles that its bodies wear included.
Pattern pattern_in(const Scene& scene, std::size_t layer, const Box& cells);

/// A layer as it is about to be painted.
class LayerStroke {
 public:
  LayerStroke(const Backdrop::Content& content, std::size_t layer)
      : content_(content), layer_(content.layers[layer]) {}

  // Cells outside the layer are left out.
  void put(Vec2 cell, const std::optional<Swatch>& swatch);
  /// Where the pattern has no tile, the layer keeps its own.
  void lay(const Pattern& pattern, Vec2 corner, const Box& area);
  void clear(const Box& area);
  /// Gives each tile of a terrain, in or beside a cell that has been put, the picture that suits its
  /// neighbours.
  void join_terrains();
  /// The cells that can be reached from one without crossing another tile. A terrain counts as one tile.
  std::vector<Vec2> region_round(Vec2 cell) const;

  CellTiles cells;

 private:
  /// Null for none.
  const Tile* tile_at(Vec2 cell) const;

  const Backdrop::Content& content_;
  const Layer& layer_;
};

}  // namespace shadowbox
