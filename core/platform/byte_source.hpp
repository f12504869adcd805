#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <shadowbox/result.hpp>
#include <string>

namespace shadowbox {

/// A file that may be long or still growing, or a pipe, read a piece at a time.
class ByteSource {
 public:
  /// `-` is standard input. Errors say only the cause.
  static Result<std::unique_ptr<ByteSource>> open(const std::filesystem::path& path);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  /// The next piece, which lasts until the next call. It is empty at the end, and unless it `waits`, absent
  /// while a pipe has nothing.
  Result<std::optional<std::string_view>> read(bool waits);
  bool is_pipe() const { return is_pipe_; }

 private:
  ByteSource(std::intptr_t descriptor, bool is_pipe) : descriptor_(descriptor), is_pipe_(is_pipe) {}

  /// The system's own.
  std::intptr_t descriptor_;
  bool is_pipe_;
  std::string buffer_ = std::string(std::size_t{1} << 18U, '\0');
};

}  // namespace shadowbox
