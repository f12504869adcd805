// Each tab has its own copy of the files. The page gives it only those locked folders that no other tab
// holds, so a lock here has only this tab's own claims to keep out.

#include "core/platform/locked_folder.hpp"

#include <fmt/core.h>

#include <random>
#include <set>
#include <tuple>

#include "core/platform/files.hpp"
#include "core/platform/web/page.hpp"

namespace shadowbox {
namespace {

std::set<std::filesystem::path>& claimed_folders() {
  static std::set<std::filesystem::path> folders;
  return folders;
}

}  // namespace

std::unique_ptr<LockedFolder> LockedFolder::claim(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error) || !claimed_folders().insert(path).second) return nullptr;
  return std::unique_ptr<LockedFolder>(new LockedFolder(path, 0));
}

Result<std::unique_ptr<LockedFolder>> LockedFolder::create(const std::filesystem::path& parent) {
  std::random_device random;
  const std::filesystem::path path = parent / fmt::format("{:08x}{:08x}", random(), random());
  if (const auto made = make_private_folder(path); !made) return made.error();
  tell_page("lock", path.string());
  return claim(path);
}

LockedFolder::~LockedFolder() {
  std::ignore = lock_;
  claimed_folders().erase(path_);
}

}  // namespace shadowbox
