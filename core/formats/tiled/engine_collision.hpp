// What an export tells a game engine about collision.
#pragma once

#include <map>
#include <set>
#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {

// The boolean properties that Phaser's examples and LÖVE's STI look for, and one for the game's own code.
inline constexpr std::string_view phaser_flag = "collides";
inline constexpr std::string_view sti_flag = "collidable";
inline constexpr std::string_view one_way_flag = "one_way";

enum class EngineSolidity : std::uint8_t { none, solid, one_way };

/// Walls of every variety and crates are solid. A player or a ball is for the game to move.
EngineSolidity solidity_of(Role role);

/// An engine takes a tile to collide alike wherever it lies, while here a layer can overrule its tiles.
struct EngineCollision {
  /// By sheet, and then as `Sheet::traits`: what each tile that lies in a cell is there.
  std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t>, EngineSolidity> tiles;
  /// The sheets that were added as copies of others, and what their tiles are.
  std::map<std::uint32_t, EngineSolidity> copies;
  /// The solid bodies that an engine gets from the tiles. Any other must be marked as an object.
  std::set<BodyId> in_tiles;
};

/// Goes by the bodies that are really there. Where one tile collides in two ways, some of its cells are
/// changed to a copy of it on a copy of its sheet. Only layers with cells of `cell_size` count.
EngineCollision settle_collision(const Scene& scene, Backdrop::Content& content, Vec2 cell_size);

/// Shapes as the object group of a tile.
TiledObject shapes_group(const std::vector<Piece>& shapes);

/// Whether its own map gave it one of the flags, as a game does for lava that kills when it is bumped into.
bool is_declared_solid(const TileTraits& traits);

/// Gives a tile its collision shapes and flags, or takes them away if it is not solid. `cell` is where its
/// cell is on its picture. What is needed to undo this goes into the mark.
void write_collision(TiledObject& tile, TiledObject& mark, const TileTraits& traits, EngineSolidity solidity,
                     const Box& cell, Vec2 picture_size);
/// Undoes that for a tile that has been read, unless its shapes have since been changed in Tiled.
void undo_collision(const TiledObject& mark, Traits& traits, TiledObject& tile);

}  // namespace shadowbox
