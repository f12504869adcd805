#pragma once

// The pictures that an imported map is drawn with.

#include <shadowbox/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// How a picture is mirrored, a bit each. The diagonal swaps X and Y, and comes first.
using Flips = std::uint8_t;
inline constexpr Flips flip_x = 1;
inline constexpr Flips flip_y = 2;
inline constexpr Flips flip_diagonal = 4;

// The most in one scene. Cells and stamps are counted over all its layers.
inline constexpr std::size_t max_cells = std::size_t{1} << 26U;
inline constexpr std::size_t max_stamps = 1'000'000;
inline constexpr std::size_t max_tiles = 100'000;
inline constexpr std::size_t max_layers = 10'000;

/// The art of a body whose picture is part of the backdrop. Only its shape is drawn.
inline constexpr std::string_view no_art = "builtin:none";
/// Of a recorded body, which is drawn in its `color`.
inline constexpr std::string_view plain_art = "builtin:plain";

struct Sheet {
  /// An absolute path, or empty if the map names none.
  std::string image;
  std::optional<Color> color_key;
  UnknownKeys unknown;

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
  /// In hundredths.
  std::int32_t opacity = 100;
  UnknownKeys unknown;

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
  UnknownKeys unknown;

  std::int32_t rows() const { return columns == 0 ? 0 : static_cast<std::int32_t>(cells.size()) / columns; }
  std::size_t index_of(Vec2 cell) const {
    return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(cell.x);
  }
  Box cell_box(std::size_t index) const {
    const auto at = static_cast<std::int32_t>(index);
    const Vec2 corner = position + Vec2{at % columns * cell_size.x, at / columns * cell_size.y};
    return {corner, corner + cell_size};
  }
  bool operator==(const Layer&) const = default;
};

struct Backdrop::Content {
  /// Under every layer.
  std::optional<Color> color;
  std::vector<Sheet> sheets;
  std::vector<Tile> tiles;
  /// The lowest first.
  std::vector<Layer> layers;
  UnknownKeys unknown;

  bool operator==(const Content&) const = default;
};

}  // namespace shadowbox
