#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// A key by which names sort as people expect: level2 before level10, in any letter case.
std::string natural_key(std::string_view name);

/// Sorts by the natural key of the whole path.
void sort_naturally(std::vector<std::filesystem::path>& paths);

}  // namespace shadowbox
