#pragma once

// The pictures that an imported map is drawn with.

#include <shadowbox/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace shadowbox {

/// How a picture is mirrored, a bit each. The diagonal swaps X and Y, and comes first.
using Flips = std::uint8_t;
inline constexpr Flips flip_x = 1;
inline constexpr Flips flip_y = 2;
inline constexpr Flips flip_diagonal = 4;

/// The most cells in all the layers of one scene.
inline constexpr std::size_t max_cells = std::size_t{1} << 26U;
/// The most tiles, and the most stamps.
inline constexpr std::size_t max_stamps = 4'000'000;

struct Sheet {
  /// An absolute path.
  std::string image;
  std::optional<Color> color_key;

  bool operator==(const Sheet&) const = default;
};

/// A part of a sheet, one way round.
struct Tile {
  std::uint32_t sheet = 0;
  /// Empty for the whole sheet.
  Box source;
  Flips flips = 0;
  /// Where it is drawn in a grid, in pixels from its cell's top left.
  Box place;

  bool operator==(const Tile&) const = default;
};

/// A tile that keeps to no grid.
struct Stamp {
  std::uint32_t tile = 0;
  /// With no size, the picture's own.
  Box place;
  /// In hundredths of a degree, clockwise about the top left of `place`.
  std::int32_t rotation = 0;

  bool operator==(const Stamp&) const = default;
};

/// A grid of tiles, and then stamps over it. Either may be empty.
struct Layer {
  std::string name;
  /// Of the grid's top left.
  Vec2 position;
  Vec2 cell_size{1, 1};
  std::int32_t columns = 0;
  /// Row by row: 0 for nothing, and otherwise a tile's index plus 1.
  std::vector<std::uint32_t> cells;
  std::vector<Stamp> stamps;
  /// Multiplies every pixel. Its alpha is the layer's opacity.
  Color tint{255, 255, 255};
  /// Whether the stamps repeat across and down the field.
  bool repeat_x = false;
  bool repeat_y = false;

  std::int32_t rows() const { return columns == 0 ? 0 : static_cast<std::int32_t>(cells.size()) / columns; }
  bool operator==(const Layer&) const = default;
};

struct Backdrop::Content {
  /// Under every layer.
  std::optional<Color> color;
  std::vector<Sheet> sheets;
  std::vector<Tile> tiles;
  /// The lowest first.
  std::vector<Layer> layers;

  bool operator==(const Content&) const = default;
};

}  // namespace shadowbox
