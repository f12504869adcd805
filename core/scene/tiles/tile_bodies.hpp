// The bodies that tiles make.
#pragma once

#include <functional>
#include <map>
#include "core/scene/edit.hpp"
#include "core/scene/models.hpp"

namespace shadowbox {

/// Whether a layer's tiles made it. It is then their collision, unless it wears one.
inline bool is_of_tiles(const Body& body) { return body.from_layer != 0 && body.from_object == 0; }

/// A tile that moves or goes in play is a body that wears the picture, and its cell is left empty.
constexpr bool is_worn(Role role) {
  return role != Role::ignore && (is_mover(kind_of(role)) || role == Role::pickup || role == Role::door);
}

inline Role role_in(const Backdrop::Content& content, const Layer& layer, const Tile& tile) {
  return layer.role.value_or(content.traits_of(tile).role);
}

/// Gives a body a tile's picture, to be drawn at this place on the field.
void dress(Body& body, const Backdrop::Content& content, const Tile& tile, const Box& place);

struct WornTile {
  Tile tile;
  const Body* body = nullptr;
};
/// By cell: the tiles that a layer's bodies wear, as far as those are still exactly in a cell.
std::map<std::size_t, WornTile> worn_tiles(const Scene& scene, const Backdrop::Content& content,
                                           const Layer& layer);

/// The layers as a map has them, with each of those back in its cell.
Backdrop::Content with_worn_tiles(const Scene& scene);

/// By cell, what to put there.
using CellTiles = std::map<std::size_t, std::optional<Tile>>;

struct PaintOptions {
  /// Without it only the pictures change, which is quicker.
  bool collides = true;
  /// Whether a cell's bodies are made afresh even if its tile stays.
  bool renews = false;
  /// Bodies of the layer that the same edit moves along with their tiles, as it leaves them.
  std::vector<Body> carried;
};

/// Adds to an edit the painting of a layer and what that does to its bodies. The edit may have a new field,
/// and may have painted other layers. Only a layer with an id has bodies.
void paint_tiles(const Scene& scene, std::size_t layer, const CellTiles& cells, const PaintOptions& options,
                 Edit& edit);

/// Adds to an edit what makes a layer's bodies agree with its tiles again, for the tiles that pass the test.
void renew_tile_bodies(const Scene& scene, std::size_t layer, const std::function<bool(const Tile&)>& test,
                       Edit& edit);

}  // namespace shadowbox
