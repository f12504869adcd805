#pragma once

// Nothing is written that loading would refuse.

#include <filesystem>
#include <set>

#include "core/io/scene_file.hpp"

namespace shadowbox {

/// The paths of the images that a scene and its run are drawn with.
std::set<std::string> images_of(const Scene& scene, const std::optional<SavedRun>& run = {});

/// Refuses a scene that names a file by a path which, written from `folder`, would not lead back to it.
Result<void> check_paths(const Scene& scene, const std::filesystem::path& folder,
                         const std::optional<SavedRun>& run = {});

/// As `scene_json`, but refuses whatever would not open again, and says why.
Result<std::string> checked_scene_json(const Scene& scene, const std::filesystem::path& folder,
                                       const std::optional<SavedRun>& run = {},
                                       BodyKeys keys = BodyKeys::own);

}  // namespace shadowbox
