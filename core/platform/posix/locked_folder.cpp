#include "core/platform/locked_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>

#include "core/platform/files.hpp"

namespace shadowbox {

std::unique_ptr<LockedFolder> LockedFolder::claim(const std::filesystem::path& path) {
  const int lock = ::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return nullptr;
  std::unique_ptr<LockedFolder> folder(new LockedFolder(path, lock));
  return ::flock(lock, LOCK_EX | LOCK_NB) == 0 ? std::move(folder) : nullptr;
}

Result<std::unique_ptr<LockedFolder>> LockedFolder::create(const std::filesystem::path& parent) {
  if (const auto made = make_private_folder(parent); !made) return made.error();
  std::string name = (parent / "XXXXXX").string();
  if (::mkdtemp(name.data()) != nullptr) {
    if (auto folder = claim(name)) return folder;
  }
  return Error{parent.string() + ": " + std::generic_category().message(errno)};
}

LockedFolder::~LockedFolder() { ::close(static_cast<int>(lock_)); }

}  // namespace shadowbox
