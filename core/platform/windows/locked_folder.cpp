#include "core/platform/locked_folder.hpp"

#include <fmt/format.h>
#include "core/platform/files.hpp"
#include "core/platform/windows/handles.hpp"

namespace shadowbox {

/// The lock is a file in it that nobody else may write, and that goes when it is closed.
std::unique_ptr<LockedFolder> LockedFolder::claim(const std::filesystem::path& path) {
  Handle lock =
      open_handle(path / "lock", GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
  return std::unique_ptr<LockedFolder>(
      lock ? new LockedFolder(path, reinterpret_cast<std::intptr_t>(lock.release())) : nullptr);
}

Result<std::unique_ptr<LockedFolder>> LockedFolder::create(const std::filesystem::path& parent) {
  if (const auto made = make_private_folder(parent); !made) return made.error();
  for (int attempt = 0;; ++attempt) {
    const std::filesystem::path path = parent / fmt::format("{}-{}", GetCurrentProcessId(), attempt);
    const bool is_new = CreateDirectoryW(long_path(path).c_str(), nullptr) != 0;
    if (auto folder = is_new ? claim(path) : nullptr) return folder;
    if (is_new || GetLastError() != ERROR_ALREADY_EXISTS)
      return Error{parent.string() + ": " + cause_of(GetLastError())};
  }
}

LockedFolder::~LockedFolder() {
  CloseHandle(reinterpret_cast<HANDLE>(lock_));
  // One that has been emptied could not go while the lock was in it.
  RemoveDirectoryW(long_path(path_).c_str());
}

}  // namespace shadowbox
