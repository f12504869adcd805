#include "editor/files/autosave.hpp"

#include "core/io/saving.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <sstream>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::string stamp_text(const std::optional<FileStamp>& stamp) {
  return stamp && stamp->exists ? fmt::format("{} {}", stamp->time.time_since_epoch().count(), stamp->size)
                                : "";
}

std::optional<FileStamp> parse_stamp(const std::string& text) {
  fs::file_time_type::rep time = 0;
  std::uintmax_t size = 0;
  if (!(std::istringstream(text) >> time >> size)) return std::nullopt;
  return FileStamp{true, fs::file_time_type(fs::file_time_type::duration(time)), size};
}

}  // namespace

Result<Autosave> Autosave::create(const fs::path& state) {
  auto folder = LockedFolder::create(state / "recovery");
  if (!folder) return folder.error();
  return Autosave(*std::move(folder));
}

std::vector<Autosave> Autosave::abandoned(const fs::path& state) {
  std::vector<Autosave> found;
  std::error_code error;
  for (fs::directory_iterator entry(state / "recovery", error); entry != fs::directory_iterator();
       entry.increment(error)) {
    // One with no scene may be a neighbour's that is just being made.
    if (!FileStamp::of(entry->path() / "scene.json").exists) continue;
    if (auto folder = LockedFolder::claim(entry->path())) found.push_back(Autosave(std::move(folder)));
  }
  std::ranges::sort(found, std::greater{}, &Autosave::time);
  return found;
}

Result<void> Autosave::write(const Scene& scene, const OpenFile& file) const {
  const fs::path base = check_paths(scene, {}) ? fs::path() : real_path(file.folder());
  if (auto named = check_paths(scene, base); !named) return named;
  for (const auto& [name, text] : {std::pair{"origin", file.path.string()},
                                   {"source", file.source().string()},
                                   {"stamp", stamp_text(file.agreed)},
                                   {"base", base.string()}}) {
    if (text == note(name)) continue;
    if (auto written = write_file(folder_->path() / name, text); !written) return written;
  }
  return write_file(scene_path(), scene_json(scene, base));
}

void Autosave::discard() const {
  std::error_code ignored;
  fs::remove_all(folder_->path(), ignored);
}

std::string Autosave::note(const char* name) const {
  const auto text = read_file(folder_->path() / name);
  return text ? *text : "";
}

fs::path Autosave::source() const { return note(note("origin").empty() ? "source" : "origin"); }

Result<OpenedScene> Autosave::read() const {
  auto bytes = read_file(scene_path());
  if (!bytes) return bytes.error();
  auto file = parse_scene(*std::move(bytes), note("base"));
  if (!file) return Error{scene_path().string() + ": " + file.error().message};
  const fs::path origin = note("origin");
  attach_scripts(*file, origin.string());
  const auto original = load_scene(origin);
  file->had_comments = original && original->had_comments;
  return OpenedScene{*std::move(file),
                     origin,
                     source().empty() ? "untitled" : source().filename().string(),
                     {},
                     parse_stamp(note("stamp"))};
}

}  // namespace shadowbox
