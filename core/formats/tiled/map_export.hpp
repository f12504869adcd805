#pragma once

// A scene as a Tiled map: its tilesets and layers, an object for each body, and custom properties for all
// that Tiled has no word for.

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <filesystem>

#include "core/formats/destination.hpp"

namespace shadowbox {

/// Paths are relative to `folder`. What the map cannot hold is added to `notes`.
std::string tmx_text(const Scene& scene, const std::filesystem::path& folder,
                     std::vector<std::string>& notes);

/// Puts the image of the built-in tileset in a folder, unless a file of its name is there.
Result<void> write_builtin_tiles(const std::filesystem::path& folder);

/// A name that ends in .tmj gets Tiled's JSON. Returns the notes.
Result<std::vector<std::string>> export_map(const Destination& to, const Scene& scene);

}  // namespace shadowbox
