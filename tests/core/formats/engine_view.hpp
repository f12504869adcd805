// What a game engine makes of a map in Tiled's JSON, worked out from the JSON alone.
#pragma once

#include <set>
#include "core/formats/level/map_element.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {

/// The pixels of a field that are solid, and of those the ones that can be jumped through.
struct SolidPixels {
  std::set<std::pair<int, int>> solid;
  std::set<std::pair<int, int>> one_way;

  bool operator==(const SolidPixels&) const = default;
};

/// By the bodies: walls and crates.
SolidPixels solids_in_scene(const Scene& scene);
/// By Phaser's rules: the collision shapes of every tile that has any, and the objects with `collides`.
SolidPixels solids_in_phaser(const std::string& json);
/// By STI's rules: the cell of a tile, the shape of one that is not flipped, or an object, that is
/// `collidable`.
SolidPixels solids_in_sti(const std::string& json);

/// Layers of the built-in tiles, some overruled or flipped, with loose bodies and some of the tiles' bodies
/// changed.
Scene painted_scene(Random& random);

}  // namespace shadowbox
