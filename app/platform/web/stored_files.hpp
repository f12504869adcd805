#pragma once

#include <filesystem>
#include <map>
#include <string_view>

#include "core/platform/file_stamp.hpp"

namespace shadowbox {

/// The program's files are in its memory. This keeps the browser's storage in step with them.
class StoredFiles {
 public:
  /// Takes a file that is stored already, with its time in milliseconds.
  void restore(const std::filesystem::path& path, std::string_view bytes, double time);
  /// For one that another tab has removed.
  void forget(const std::filesystem::path& path);
  /// Stores what has changed below a folder, and drops what has gone from it.
  void store(const std::filesystem::path& folder);

 private:
  std::map<std::filesystem::path, FileStamp> stored_;
};

/// Writes a file, and any folders above it.
void put_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace shadowbox
