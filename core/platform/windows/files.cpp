#include "core/platform/files.hpp"

#include <fmt/format.h>
#include <array>
#include "core/platform/file_stamp.hpp"
#include "core/platform/windows/handles.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

Error failure(const fs::path& path, std::string_view action, DWORD code = GetLastError()) {
  const DWORD attributes = GetFileAttributesW(long_path(path).c_str());
  const bool is_folder =
      attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return {
      fmt::format("{}: cannot {}: {}", path.string(), action, is_folder ? "Is a directory" : cause_of(code))};
}

bool write_all(const Handle& file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(file.get(), bytes.data(),
                  static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 24U)), &written, nullptr) == 0)
      return false;
  }
  return true;
}

bool is_held_open(DWORD code) { return code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION; }

/// Returns why it could not, or 0.
DWORD rename_over(const fs::path& draft, const fs::path& target) {
  DWORD code = 0;
  // An indexer or a virus scanner holds a file for only a moment.
  for (int attempt = 0; attempt < 10; ++attempt) {
    if (MoveFileExW(long_path(draft).c_str(), long_path(target).c_str(),
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
      return 0;
    code = GetLastError();
    if (!is_held_open(code)) break;
    Sleep(25);
  }
  return code;
}

/// Makes these bytes all that an open file holds.
bool fill(const Handle& file, std::string_view bytes) {
  LARGE_INTEGER size{};
  return SetFilePointerEx(file.get(), LARGE_INTEGER{}, nullptr, FILE_BEGIN) != 0 && write_all(file, bytes) &&
         GetFileSizeEx(file.get(), &size) != 0 &&
         (size.QuadPart == std::ssize(bytes) || SetEndOfFile(file.get()) != 0) &&
         FlushFileBuffers(file.get()) != 0;
}

/// No file that is held open can be renamed over, but its holder may let it be written. A copy of the old one
/// is on the disk until the file is whole again, as the new one or as the old.
Result<void> write_in_place(const fs::path& path, const fs::path& target, std::string_view bytes) {
  const Handle file = open_handle(target, GENERIC_WRITE, share_all, OPEN_EXISTING);
  if (!file) return failure(path, "save");
  const auto old = read_file(target);
  if (!old) return old.error();
  fs::path copy_path;
  Handle copy;
  for (int number = 1; !copy; ++number) {
    copy_path = target.string() + ".shadowbox-old" + (number > 1 ? std::to_string(number) : "");
    copy = open_handle(copy_path, GENERIC_WRITE, 0, CREATE_NEW);
    if (!copy && GetLastError() != ERROR_FILE_EXISTS) return failure(path, "save");
  }
  const bool is_copied = fill(copy, *old);
  const DWORD code = is_copied && fill(file, bytes) ? 0 : GetLastError();
  copy.reset();
  if (code != 0 && is_copied && !fill(file, *old))
    return Error{fmt::format("{}. It may be damaged, and the old one is kept as {}",
                             failure(path, "save", code).message, copy_path.string())};
  DeleteFileW(long_path(copy_path).c_str());
  return code == 0 ? Result<void>{} : failure(path, "save", code);
}

}  // namespace

Result<std::string> read_file(const fs::path& path) {
  const Error too_big{fmt::format("{}: the file is over the limit of 256 MiB", path.string())};
  const Handle file = open_handle(path, GENERIC_READ, share_all, OPEN_EXISTING);
  if (!file) return failure(path, "open");
  LARGE_INTEGER size{};
  GetFileSizeEx(file.get(), &size);
  if (static_cast<std::size_t>(size.QuadPart) > max_file_bytes) return too_big;
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(size.QuadPart));
  std::array<char, 65536> chunk{};
  for (DWORD count = 1; count > 0; bytes.append(chunk.data(), count)) {
    if (ReadFile(file.get(), chunk.data(), static_cast<DWORD>(chunk.size()), &count, nullptr) == 0 &&
        GetLastError() != ERROR_BROKEN_PIPE)
      return failure(path, "read");
    if (bytes.size() + count > max_file_bytes) return too_big;
  }
  return bytes;
}

Result<void> write_file(const fs::path& path, std::string_view bytes) {
  if (long_path(path).starts_with(LR"(\\.\)")) {  // A device, such as NUL.
    const Handle device = open_handle(path, GENERIC_WRITE, share_all, OPEN_EXISTING);
    return device && write_all(device, bytes) ? Result<void>{} : failure(path, "save");
  }
  const fs::path target = real_path(path);
  const DWORD attributes = GetFileAttributesW(long_path(target).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES &&
      (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) != 0)
    return failure(path, "save", ERROR_ACCESS_DENIED);
  fs::path draft;
  Handle file;
  for (int attempt = 0; !file; ++attempt) {
    draft = target.parent_path() / fmt::format(".shadowbox-{}-{}.tmp", GetCurrentProcessId(), attempt);
    file = open_handle(draft, GENERIC_WRITE, 0, CREATE_NEW);
    if (!file && GetLastError() != ERROR_FILE_EXISTS) return failure(path, "save");
  }
  DWORD code = write_all(file, bytes) && FlushFileBuffers(file.get()) != 0 ? 0 : GetLastError();
  file.reset();
  const bool is_drafted = code == 0;
  if (is_drafted) code = rename_over(draft, target);
  DeleteFileW(long_path(draft).c_str());
  if (is_drafted && is_held_open(code)) return write_in_place(path, target, bytes);
  return code == 0 ? Result<void>{} : failure(path, "save", code);
}

fs::path real_path(const fs::path& path) {
  std::wstring real = long_path(path.empty() ? "." : path);
  // The system knows the true case of what exists, and where its links lead.
  if (const Handle file = open_handle(real, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS)) {
    std::wstring found(32'768, 0);
    found.resize(GetFinalPathNameByHandleW(file.get(), found.data(), static_cast<DWORD>(found.size()), 0));
    if (!found.empty()) real = found;
  } else if (const std::size_t last = real.rfind(L'\\');
             last != std::wstring::npos && last > 5 && last + 1 < real.size() && real[2] == L'?') {
    return real_path(real.substr(0, real[last - 1] == L':' ? last + 1 : last)) / real.substr(last + 1);
  }
  if (real.starts_with(LR"(\\?\UNC\)")) return L'\\' + real.substr(7);
  return real.starts_with(LR"(\\?\)") ? real.substr(4) : real;
}

/// What is in a user's own folders is theirs alone already.
Result<void> make_private_folder(const fs::path& path) {
  const DWORD attributes =
      path.empty() ? FILE_ATTRIBUTE_DIRECTORY : GetFileAttributesW(long_path(path).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {};
  if (auto above = path.has_relative_path() ? make_private_folder(path.parent_path()) : Result<void>{};
      !above)
    return above;
  return CreateDirectoryW(long_path(path).c_str(), nullptr) != 0 ? Result<void>{}
                                                                 : failure(path, "make the folder");
}

/// The standard library's times are in whole seconds here, which would miss a quick second save.
FileStamp FileStamp::of(const fs::path& path) {
  using Steps = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr Steps from_1601_to_1970{116'444'736'000'000'000};
  const Handle file = path.empty() ? nullptr : open_handle(path, 0, share_all, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION about{};
  if (!file || GetFileInformationByHandle(file.get(), &about) == 0) return {};
  const Steps written(std::int64_t{about.ftLastWriteTime.dwHighDateTime} << 32U |
                      about.ftLastWriteTime.dwLowDateTime);
  return {true,
          std::chrono::file_clock::from_sys(
              std::chrono::sys_time<std::chrono::nanoseconds>(written - from_1601_to_1970)),
          std::uintmax_t{about.nFileSizeHigh} << 32U | about.nFileSizeLow};
}

}  // namespace shadowbox
