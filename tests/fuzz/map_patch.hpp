#pragma once

#include <filesystem>
#include <shadowbox/result.hpp>
#include <string>

namespace shadowbox {

/// Imports a Tiled map, and writes it back with no edits and then with many. It throws if the first changes
/// anything, or if the second breaks the file.
Result<void> patch_map_with_edits(std::string bytes, const std::filesystem::path& path);

}  // namespace shadowbox
