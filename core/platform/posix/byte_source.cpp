#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>

#include "core/platform/byte_source.hpp"

namespace shadowbox {

Result<std::unique_ptr<ByteSource>> ByteSource::open(const std::filesystem::path& path) {
  const int descriptor = path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status {};
  if (descriptor < 0 || ::fstat(descriptor, &status) != 0)
    return Error{"cannot open: " + std::generic_category().message(errno)};
  return std::unique_ptr<ByteSource>(new ByteSource(descriptor, !S_ISREG(status.st_mode)));
}

ByteSource::~ByteSource() { ::close(static_cast<int>(descriptor_)); }

Result<std::optional<std::string_view>> ByteSource::read(bool waits) {
  if (pollfd wanted{static_cast<int>(descriptor_), POLLIN, 0}; !waits && ::poll(&wanted, 1, 0) <= 0)
    return std::optional<std::string_view>{};
  ssize_t count = 0;
  do count = ::read(static_cast<int>(descriptor_), buffer_.data(), buffer_.size());
  while (count < 0 && errno == EINTR);
  if (count < 0) return Error{"cannot read: " + std::generic_category().message(errno)};
  return std::optional{std::string_view(buffer_.data(), static_cast<std::size_t>(count))};
}

}  // namespace shadowbox
