#pragma once

#include <filesystem>

namespace shadowbox {

/// Enough about a file to notice that something has written it.
struct FileStamp {
  bool exists = false;
  std::filesystem::file_time_type time;
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& path);
  bool operator==(const FileStamp&) const = default;
};

}  // namespace shadowbox
