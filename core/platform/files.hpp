#pragma once

#include <shadowbox/result.hpp>

#include <filesystem>
#include <string_view>

namespace shadowbox {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

/// Errors name the path and the cause.
Result<std::string> read_file(const std::filesystem::path& path);

/// Writes beside the file and then renames, so that a failure or a crash leaves the old file whole. A
/// symbolic link stays a link, and the file keeps its permissions. It replaces anything, so it is for the
/// program's own folders; a file that a user named goes through `write_user_file`.
Result<void> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Absolute, with symbolic links followed, even if the file does not exist yet.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Makes a folder, and any above it that are missing, for this user alone. One that exists is left as it is.
Result<void> make_private_folder(const std::filesystem::path& path);

inline Error out_of_memory(const std::filesystem::path& path) {
  return {path.string() + ": there is not enough memory for this file"};
}

}  // namespace shadowbox
