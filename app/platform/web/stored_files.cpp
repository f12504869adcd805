#include "app/platform/web/stored_files.hpp"

#include <chrono>
#include <set>

#include "core/platform/files.hpp"
#include "core/platform/web/page.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

bool is_never_stored(const fs::path& folder) {
  return folder == "/dev" || folder == "/tmp" || folder == "/fonts";
}

}  // namespace

void put_file(const fs::path& path, std::string_view bytes) {
  if (make_private_folder(path.parent_path())) std::ignore = write_file(path, bytes);
}

void StoredFiles::restore(const fs::path& path, std::string_view bytes, double time) {
  put_file(path, bytes);
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type(milliseconds(static_cast<std::int64_t>(time))), ignored);
  stored_[path] = FileStamp::of(path);
}

void StoredFiles::forget(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
  stored_.erase(path);
}

void StoredFiles::store(const fs::path& folder) {
  std::set<fs::path> present;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (is_never_stored(path)) entry.disable_recursion_pending();
    if (!entry->is_regular_file(error)) continue;
    present.insert(path);
    const FileStamp stamp = FileStamp::of(path);
    if (std::exchange(stored_[path], stamp) == stamp) continue;
    if (const auto bytes = read_file(path))
      tell_page("store", path.string(), *bytes,
                static_cast<double>(std::chrono::round<milliseconds>(stamp.time.time_since_epoch()).count()));
  }
  const std::string prefix = (folder / "").string();
  for (auto known = stored_.lower_bound(folder);
       known != stored_.end() && known->first.string().starts_with(prefix);) {
    // A scan may stop short, so a file that it did not meet is looked for.
    const bool is_gone =
        !present.contains(known->first) && fs::status(known->first, error).type() == fs::file_type::not_found;
    if (is_gone) tell_page("unstore", known->first.string());
    known = is_gone ? stored_.erase(known) : std::next(known);
  }
}

}  // namespace shadowbox
