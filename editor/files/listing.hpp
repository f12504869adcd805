#pragma once

#include <filesystem>
#include <shadowbox/result.hpp>
#include <string>
#include <vector>

namespace shadowbox {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

/// The folders, and then the files that have one of these extensions, with level2 before level10. With no
/// extensions, it is all that there is, hidden or not.
Result<std::vector<FolderEntry>> list_folder(const std::filesystem::path& folder,
                                             const std::vector<std::string>& extensions);

}  // namespace shadowbox
