#pragma once

#include "core/formats/import.hpp"

namespace shadowbox {

/// A Tiled map with a scene's edits written into it.
struct MapUpdate {
  std::string bytes;
  /// In a few words each: what changes in it, and all in which it would then open differently from the scene.
  std::vector<std::string> changes;
  std::vector<std::string> left_out;
  bool uses_builtin_tiles = false;
  /// Where the player must now start, if a start in the import's options or else in the project file goes
  /// before the map's own.
  std::optional<Vec2> start;
};

/// `imported` is the scene that came with the link, and `edited` what has been made of it. The result is
/// imported from `path` with the options, which must have any project, to see what it lacks. Nothing is
/// written.
Result<MapUpdate> update_map(const MapLink& link, const std::filesystem::path& path,
                             const ImportOptions& options, const Scene& imported, const Scene& edited);

}  // namespace shadowbox
