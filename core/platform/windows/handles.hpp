#pragma once

#include <windows.h>
#include <filesystem>
#include <memory>
#include <string>

namespace shadowbox {

struct CloseSystemHandle {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseSystemHandle>;

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Absolute, and in the form that may be longer than 260 letters.
inline std::wstring long_path(const std::filesystem::path& path) {
  std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), 0);
  full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// Null if it fails.
inline Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation,
                          DWORD flags = 0) {
  HANDLE handle = CreateFileW(long_path(path).c_str(), access, sharing, nullptr, creation, flags, nullptr);
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

/// The commonest are in the words that other systems use.
inline std::string cause_of(DWORD code) {
  if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND) return "No such file or directory";
  if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE)
    return "Another program is using it";
  return code == ERROR_ACCESS_DENIED ? "Permission denied"
                                     : std::system_category().message(static_cast<int>(code));
}

}  // namespace shadowbox
