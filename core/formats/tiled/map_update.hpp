#pragma once

#include "core/formats/open_scene.hpp"

namespace shadowbox {

/// A Tiled map with a scene's edits written into it.
struct MapUpdate {
  std::string bytes;
  /// In a few words each: what changes in it, and the edits that it cannot hold.
  std::vector<std::string> changes;
  std::vector<std::string> left_out;
  bool uses_builtin_tiles = false;
};

/// `bytes` are those that `imported` was made of, and the origin must have a link. Nothing is written.
Result<MapUpdate> update_map(std::string bytes, const MapOrigin& origin, const Scene& imported,
                             const Scene& edited);

}  // namespace shadowbox
