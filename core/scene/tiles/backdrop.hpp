#pragma once

// Tilesets, and the layers that are made of them.

#include <shadowbox/scene.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "core/geometry/point.hpp"
#include "core/scene/models.hpp"
#include "core/scene/tiles/role.hpp"
#include "core/scene/tiles/tile_cells.hpp"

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
inline constexpr std::int32_t max_parallax = 1'000'000;
inline constexpr std::size_t max_layers = 10'000;

/// The art of a body whose picture is part of the backdrop. Only its shape is drawn.
inline constexpr std::string_view no_art = "builtin:none";
/// Of a recorded body, which is drawn in its `color`.
inline constexpr std::string_view plain_art = "builtin:plain";

/// A convex shape and where it is.
struct Piece {
  Vec2 position;
  Shape shape;

  Box bounds() const { return Placed{&shape, position}.bounds(); }
  bool operator==(const Piece&) const = default;
};

struct TileFrame {
  /// On the same sheet.
  Vec2 corner;
  std::int32_t milliseconds = 100;

  bool operator==(const TileFrame&) const = default;
};

/// What a tileset says of one of its tiles, whichever way round that is painted.
struct TileTraits {
  Role role = Role::ignore;
  /// From the tile's top left. With none it fills its cell.
  std::vector<Piece> shapes;
  std::vector<TileFrame> frames;
  /// Empty if it is of none.
  std::string terrain;
  /// The neighbours that its terrain runs on into: a bit each, clockwise from the one above.
  std::uint8_t joins = 0;
  /// Its class and properties in Tiled's JSON, kept for an export. Empty for none.
  std::string tiled;
  UnknownKeys unknown;

  bool operator==(const TileTraits&) const = default;
};

/// An image: a tileset, or a single picture.
struct Sheet {
  /// An absolute path, or empty if the map names none.
  std::string image;
  std::optional<Color> color_key;
  UnknownKeys unknown;
  /// Of its tileset, which single pictures may share. With none it is not in the palette.
  std::string name;
  /// Of a single picture, its whole size.
  Vec2 tile_size;
  std::int32_t margin = 0;
  std::int32_t spacing = 0;
  /// Where its tiles are drawn, from where they would be.
  Vec2 offset;
  /// By each tile's top and left on the image.
  std::map<std::pair<std::int32_t, std::int32_t>, TileTraits> traits;
  /// Its tileset's class, properties and terrain sets in Tiled's JSON, kept for an export. Empty for none.
  std::string tiled;

  const TileTraits& traits_at(Vec2 corner) const;
  TileTraits& traits_for(Vec2 corner) { return traits[{corner.y, corner.x}]; }
  /// How many tiles fit across and down an image of this size.
  Vec2 count_in(Vec2 image_size) const;
  Box source_at(Vec2 column_and_row) const {
    return box_at({margin + column_and_row.x * (tile_size.x + spacing),
                   margin + column_and_row.y * (tile_size.y + spacing)},
                  tile_size);
  }
  /// The reverse, if the box is one of its tiles.
  std::optional<Vec2> place_of(const Box& source) const;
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

/// Tiles that look alike have the same.
using TileKey = std::array<std::int64_t, 11>;
inline TileKey key_of(const Tile& tile) {
  const Box& from = tile.source;
  const Box& to = tile.place;
  return {tile.sheet, tile.flips, tile.opacity, from.min.x, from.min.y, from.max.x,
          from.max.y, to.min.x,   to.min.y,     to.max.x,   to.max.y};
}

/// A tile that keeps to no grid.
struct Stamp {
  std::uint32_t tile = 0;
  /// With no size, the picture's own.
  Box place;
  /// In hundredths of a degree, clockwise about the top left of `place`.
  std::int32_t rotation = 0;

  bool operator==(const Stamp&) const = default;
};

/// An object of a Tiled map. It is not drawn, and is kept so that an export has it too.
struct KeptObject {
  /// As its bodies' `from_object`.
  std::int32_t number = 0;
  /// In Tiled's JSON, less the two below.
  std::string tiled;
  Point position;
  std::optional<std::uint32_t> tile;
  /// Round the bodies that it made, as they then were.
  std::optional<Box> bodies;

  bool operator==(const KeptObject&) const = default;
};

/// A grid of tiles, and then stamps over it. Either may be empty.
struct Layer {
  std::string name;
  /// Of the grid's top left.
  Vec2 position;
  Vec2 cell_size{1, 1};
  std::int32_t columns = 0;
  /// Row by row: 0 for nothing, and otherwise a tile's index plus 1.
  TileCells cells;
  std::vector<Stamp> stamps;
  /// Multiplies every pixel. Its alpha is the layer's opacity.
  Color tint{255, 255, 255};
  /// Whether the stamps repeat across and down the field.
  bool repeat_x = false;
  bool repeat_y = false;
  UnknownKeys unknown;
  /// As its bodies' `from_layer`. It may be 0 if it has none.
  std::int32_t id = 0;
  bool hidden = false;
  bool locked = false;
  /// Of the bodies. Such layers come last.
  bool in_front = false;
  /// How fast it moves with the view, in ten-thousandths.
  Vec2 parallax{10'000, 10'000};
  /// What all its tiles are, in place of their own roles.
  std::optional<Role> role;
  std::vector<KeptObject> objects;
  /// What else Tiled says of it, in its JSON, kept for an export.
  std::string tiled;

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
  /// The column and row of the cell that has this pixel, which may be outside the grid.
  Vec2 cell_at(Vec2 pixel) const {
    return {static_cast<std::int32_t>(floor_divide(pixel.x - position.x, cell_size.x)),
            static_cast<std::int32_t>(floor_divide(pixel.y - position.y, cell_size.y))};
  }
  bool has_cell(Vec2 cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows(); }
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
  /// When the view is centred here, layers with parallax are where they were painted.
  Vec2 parallax_origin;
  /// The map's own class and properties in Tiled's JSON, kept for an export. Empty for none.
  std::string tiled;

  const TileTraits& traits_of(const Tile& tile) const {
    return sheets[tile.sheet].traits_at(tile.source.min);
  }
  /// Absent if none has this id.
  std::optional<std::size_t> find_layer(std::int32_t id) const;
  bool operator==(const Content&) const = default;
};

/// Empty for a field that has none.
const Backdrop::Content& layers_of(const Field& field);
/// The field with this content, or with none if that is empty.
Field with_layers(Field field, Backdrop::Content content);

/// A part of a sheet as it lies in a cell: on the cell's bottom left, as in Tiled.
Tile tile_in_cell(const Backdrop::Content& content, std::uint32_t sheet, const Box& source, Flips flips,
                  Vec2 cell_size);

/// The tileset that comes with the program.
inline constexpr std::string_view builtin_tiles = "builtin:tiles";
inline constexpr Vec2 builtin_tiles_size{192, 208};
const Sheet& builtin_sheet();

}  // namespace shadowbox
