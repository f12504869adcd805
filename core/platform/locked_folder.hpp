#pragma once

#include <shadowbox/result.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace shadowbox {

/// A folder that no other program can lock while this lives. The system drops the lock if the program dies.
class LockedFolder {
 public:
  /// Null if it is missing, or locked already.
  static std::unique_ptr<LockedFolder> claim(const std::filesystem::path& path);
  /// Makes one with a name of its own inside `parent`, for this user alone.
  static Result<std::unique_ptr<LockedFolder>> create(const std::filesystem::path& parent);

  LockedFolder(const LockedFolder&) = delete;
  LockedFolder& operator=(const LockedFolder&) = delete;
  /// Unlocks it, and leaves it on disk.
  ~LockedFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  LockedFolder(std::filesystem::path path, std::intptr_t lock) : path_(std::move(path)), lock_(lock) {}

  std::filesystem::path path_;
  /// The system's own.
  std::intptr_t lock_;
};

}  // namespace shadowbox
