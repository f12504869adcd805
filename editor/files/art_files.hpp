// Where a scene's images are.
#pragma once

#include <filesystem>
#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

namespace shadowbox {

/// Writes the scene into a new folder, with copies of its images and its script. Returns the scene's file.
Result<std::filesystem::path> save_with_art(Scene scene, const std::filesystem::path& folder);

/// The scene, once a missing image has been found. Every other missing one is looked for in the same way, and
/// beside it.
Scene with_art_located(Scene scene, const std::filesystem::path& missing, const std::filesystem::path& found);

}  // namespace shadowbox
