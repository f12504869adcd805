#include "core/platform/byte_source.hpp"

#include "core/platform/windows/handles.hpp"

namespace shadowbox {

Result<std::unique_ptr<ByteSource>> ByteSource::open(const std::filesystem::path& path) {
  HANDLE file = path == "-" ? nullptr : open_handle(path, GENERIC_READ, share_all, OPEN_EXISTING).release();
  if (path == "-")
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &file, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
  if (file == nullptr) return Error{"cannot open: " + cause_of(GetLastError())};
  return std::unique_ptr<ByteSource>(
      new ByteSource(reinterpret_cast<std::intptr_t>(file), GetFileType(file) != FILE_TYPE_DISK));
}

ByteSource::~ByteSource() { CloseHandle(reinterpret_cast<HANDLE>(descriptor_)); }

Result<std::optional<std::string_view>> ByteSource::read(bool waits) {
  const auto file = reinterpret_cast<HANDLE>(descriptor_);
  DWORD count = 0;
  if (!waits && is_pipe_ &&
      (PeekNamedPipe(file, nullptr, 0, nullptr, &count, nullptr) != 0 ? count == 0
                                                                      : GetFileType(file) == FILE_TYPE_CHAR))
    return std::optional<std::string_view>{};
  if (ReadFile(file, buffer_.data(), static_cast<DWORD>(buffer_.size()), &count, nullptr) == 0 &&
      GetLastError() != ERROR_BROKEN_PIPE)
    return Error{"cannot read: " + cause_of(GetLastError())};
  return std::optional{std::string_view(buffer_.data(), count)};
}

}  // namespace shadowbox
