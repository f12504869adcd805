#include "core/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include "core/platform/file_stamp.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

Error failure(const fs::path& path, std::string_view action, int code = errno) {
  return {fmt::format("{}: cannot {}: {}", path.string(), action, std::generic_category().message(code))};
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

/// Creates a new hidden file beside the target, and says which in `name`.
int create_beside(const fs::path& target, fs::path& name) {
  for (int attempt = 0;; ++attempt) {
    name = target.parent_path() / fmt::format(".shadowbox-{}-{}.tmp", ::getpid(), attempt);
    const int number = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

}  // namespace

Result<std::string> read_file(const fs::path& path) {
  const Error too_big{fmt::format("{}: the file is over the limit of 256 MiB", path.string())};
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || ::fstat(file.get(), &status) != 0) return failure(path, "open");
  if (static_cast<std::size_t>(status.st_size) > max_file_bytes) return too_big;
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 65536> chunk{};
  while (true) {
    const ssize_t count = ::read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return failure(path, "read");
    if (bytes.size() + static_cast<std::size_t>(count) > max_file_bytes)
      return too_big;  // A pipe has no size.
    bytes.append(chunk.data(), static_cast<std::size_t>(count));
  }
}

Result<void> write_file(const fs::path& path, std::string_view bytes) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // Renaming would replace a device or a pipe with a file.
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream.is_open() || !write_all(stream, bytes)) return failure(path, "save");
    return {};
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) return failure(path, "save");

  const fs::path target = real_path(path);
  fs::path draft;
  const Descriptor file(create_beside(target, draft));
  if (!file.is_open()) return failure(path, "save");
  if (exists) ::fchmod(file.get(), old.st_mode & 07777U);  // Some file systems have no permissions to set.
  if (!write_all(file, bytes) || ::fsync(file.get()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    ::unlink(draft.c_str());
    return failure(path, "save", code);
  }
  return {};
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::absolute(path, error);
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && fs::is_symlink(real, error); ++links) {
    real = real.parent_path() / fs::read_symlink(real, error);
  }
  const fs::path canonical = fs::weakly_canonical(real, error);
  return error ? real.lexically_normal() : canonical;
}

Result<void> make_private_folder(const fs::path& path) {
  std::error_code error;
  if (path.empty() || fs::is_directory(path, error)) return {};
  if (auto above = make_private_folder(path.parent_path()); !above) return above;
  if (::mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) return failure(path, "make the folder");
  return {};
}

FileStamp FileStamp::of(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  return error ? FileStamp{} : FileStamp{true, std::filesystem::last_write_time(path, error), bytes};
}

}  // namespace shadowbox
