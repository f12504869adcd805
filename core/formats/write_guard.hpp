// The one guard in front of every write to a path that a user gave.
#pragma once

#include "core/formats/open_scene.hpp"

#include <filesystem>
#include <set>

namespace shadowbox {

/// The images, tilesets, templates and level files that a scene, its run or its map names.
std::set<std::string> files_used(const Scene& scene, const std::optional<SavedRun>& run,
                                 const MapOrigin* map);

/// Refuses to replace one of the `used` files, or any map or tileset that holds more than an export does. A
/// scene file may be replaced.
Result<void> check_replaceable(const std::filesystem::path& target, const std::set<std::string>& used);

}  // namespace shadowbox
