#include "editor/files/autosave.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "core/io/scene_file.hpp"
#include "core/platform/file_stamp.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

std::unique_ptr<Autosave> Autosave::claim(const fs::path& folder) {
  const int lock = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock < 0) return nullptr;
  std::unique_ptr<Autosave> autosave(new Autosave(folder, lock));
  return ::flock(lock, LOCK_EX | LOCK_NB) == 0 ? std::move(autosave) : nullptr;
}

Result<std::unique_ptr<Autosave>> Autosave::create(const fs::path& state) {
  std::error_code error;
  fs::create_directories(state / "recovery", error);
  std::string name = (state / "recovery" / "XXXXXX").string();
  if (!error && ::mkdtemp(name.data()) != nullptr) {
    if (auto autosave = claim(name)) return autosave;
  }
  return Error{(state / "recovery").string() + ": " +
               (error ? error.message() : std::generic_category().message(errno))};
}

std::vector<std::unique_ptr<Autosave>> Autosave::abandoned(const fs::path& state) {
  std::vector<std::unique_ptr<Autosave>> found;
  std::error_code error;
  for (fs::directory_iterator entry(state / "recovery", error); entry != fs::directory_iterator();
       entry.increment(error)) {
    // One with no scene may be a neighbour's that is just being made.
    if (!FileStamp::of(entry->path() / "scene.json").exists) continue;
    if (auto autosave = claim(entry->path())) found.push_back(std::move(autosave));
  }
  std::ranges::sort(found, std::greater{},
                    [](const auto& autosave) { return FileStamp::of(autosave->scene_path()).time; });
  return found;
}

Autosave::~Autosave() { ::close(lock_); }

Result<void> Autosave::write(const Scene& scene, const fs::path& origin) const {
  if (auto written = write_file(folder_ / "origin", origin.string()); !written) return written;
  return write_file(scene_path(), scene_json(scene));
}

void Autosave::discard() const {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Autosave::origin() const {
  const auto path = read_file(folder_ / "origin");
  return path ? *path : "";
}

}  // namespace shadowbox
