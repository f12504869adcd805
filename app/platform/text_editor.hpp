#pragma once

#include <filesystem>
#include <shadowbox/result.hpp>

namespace shadowbox {

/// Starts the user's editor on a text file, and does not wait for it.
Result<void> open_in_editor(const std::filesystem::path& path);

}  // namespace shadowbox
