#pragma once

#include <filesystem>

namespace shadowbox {

/// Enough about a file to notice that something has written it.
struct FileStamp {
  bool exists = false;
  std::filesystem::file_time_type time;
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    return error ? FileStamp{} : FileStamp{true, std::filesystem::last_write_time(path, error), bytes};
  }
  bool operator==(const FileStamp&) const = default;
};

}  // namespace shadowbox
