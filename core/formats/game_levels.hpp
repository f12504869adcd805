// The levels of a whole game.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shadowbox {

/// The names of a map's levels. Empty for a scene, and for what cannot be read.
std::vector<std::string> level_names(const std::string& source);

/// The scenes and maps that belong with a file, in the order of their names: those in and below the folder of
/// its project file, or else those beside it. Up to 1,000, among the first 20,000 files.
std::vector<std::filesystem::path> game_files(const std::filesystem::path& file);

}  // namespace shadowbox
