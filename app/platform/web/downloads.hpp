#pragma once

#include <filesystem>
#include <set>

namespace shadowbox {

/// Has the browser download a file, or several as one zip, which keeps their folders.
void download(const std::set<std::filesystem::path>& paths);

}  // namespace shadowbox
