#include "editor/files/arrivals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/formats/format_table.hpp"
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/script_code.hpp"
#include "core/scene/words.hpp"
#include "editor/files/packs/art_names.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// From the folder, in order.
Arrivals::Paths files_below(const fs::path& folder) {
  Arrivals::Paths found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    if (entry->is_regular_file(error)) found.push_back(entry->path().lexically_relative(folder));
  }
  std::ranges::sort(found);
  return found;
}

bool would_replace_another(const fs::path& from, const fs::path& to) {
  if (std::error_code error; !fs::exists(to, error)) return false;
  const auto fresh = read_file(from);
  const auto old = read_file(to);
  return !fresh || !old || *fresh != *old;
}

bool is_level_file(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  // A tileset, a project file and a licence may have either of these.
  if (extension == ".json" || extension == ".txt")
    return path.filename() != project_file_name && open_scene(path.string());
  return std::ranges::count(map_extensions(), extension) > 0;
}

/// "a.png, b.png and 3 more".
std::string some_names(const std::set<fs::path>& paths) {
  constexpr std::size_t most = 6;
  std::vector<std::string> names;
  for (const fs::path& path : paths) {
    if (names.size() < most) names.push_back(path.filename().string());
  }
  return fmt::format("{}{}", fmt::join(names, ", "),
                     paths.size() > most ? fmt::format(" and {} more", paths.size() - most) : "");
}

std::set<std::string> files_named_by(const std::string& source) {
  const auto opened = open_scene(source);
  if (!opened) return {};
  std::set<std::string> named =
      files_used(opened->file.scene, opened->file.run, opened->map ? &*opened->map : nullptr);
  // Of a script, only the file itself: `require` tries names that need not be there.
  if (const Script& script = opened->file.scene.rules.script; script.code) {
    for (const auto& file : script.code->files()) named.erase(file->path);
    named.insert(script.path);
  }
  std::erase_if(named, [](const std::string& path) { return path.starts_with(builtin_prefix); });
  return named;
}

/// A map that comes alone, after its game's folder has, belongs where its earlier version is. Images are left
/// where they are, since many packs have an Idle.png.
void put_with_namesakes(const fs::path& inbox, const fs::path& home) {
  const Arrivals::Paths kept = files_below(home);
  const auto name_of_file = [](const fs::path& path) { return path.filename(); };
  for (const fs::path& name : files_below(inbox)) {
    if (name.has_parent_path() || is_image_file(name) || std::ranges::count(kept, name, name_of_file) != 1)
      continue;
    const fs::path& place = *std::ranges::find(kept, name, name_of_file);
    if (*place.begin() == links_folder) continue;
    std::error_code error;
    fs::create_directories((inbox / place).parent_path(), error);
    if (!fs::exists(inbox / place, error)) fs::rename(inbox / name, inbox / place, error);
  }
}

/// How many of their last parts are the same, in any letter case.
std::size_t common_ending(fs::path a, fs::path b) {
  std::size_t count = 0;
  for (; a.has_filename() && lower_case(a.filename().string()) == lower_case(b.filename().string());
       ++count) {
    a = a.parent_path();
    b = b.parent_path();
  }
  return count;
}

}  // namespace

void Arrivals::take(const fs::path& inbox, const std::function<void(const Paths&)>& drop) {
  put_with_namesakes(inbox, home_);
  std::set<fs::path> clashing;
  for (const fs::path& name : files_below(inbox)) {
    if (would_replace_another(inbox / name, home_ / name)) clashing.insert(name);
  }
  if (clashing.empty()) return move_in(inbox, home_, drop);
  const auto keep_both = [this, inbox, drop] {
    fs::path folder = home_ / "copy";
    std::error_code error;
    for (int number = 2; fs::exists(folder, error); ++number) folder = home_ / fmt::format("copy-{}", number);
    move_in(inbox, folder, drop);
  };
  const auto cancel = [inbox] {
    std::error_code ignored;
    fs::remove_all(inbox, ignored);
  };
  prompts_.questions.push_front(
      {"Replace what this browser keeps?",
       fmt::format("It has another version of {}. Keep both puts the new files in a folder of their own.",
                   some_names(clashing)),
       {{"Keep both", keep_both},
        {"Replace", [this, inbox, drop] { move_in(inbox, home_, drop); }},
        {"Cancel", cancel}}});
}

void Arrivals::move_in(const fs::path& inbox, const fs::path& folder,
                       const std::function<void(const Paths&)>& drop) {
  latest_.clear();
  replaced_.clear();
  Paths brought;
  std::error_code error;
  for (const fs::path& name : files_below(inbox)) {
    const fs::path to = folder / name;
    fs::create_directories(to.parent_path(), error);
    const bool replaces = would_replace_another(inbox / name, to);
    if (replaces) replaced_.push_back(to);
    if (!error && (replaces || !FileStamp::of(to).exists)) fs::rename(inbox / name, to, error);
    if (error) prompts_.alert("The files were not taken in", to.string() + ": " + error.message());
    if (error) break;
    latest_.push_back(to);
    if (brought.empty() || brought.back() != folder / *name.begin())
      brought.push_back(folder / *name.begin());
  }
  const bool has_failed = static_cast<bool>(error);
  fs::remove_all(inbox, error);
  if (has_failed || brought.empty()) return;
  if (const auto waiting = std::exchange(waiting_, std::nullopt)) {
    prompts_.questions.clear();
    return complete(waiting->source, waiting->open);
  }
  if (prompts_.file_request) return answer_request(brought);
  if (prompts_.waiting()) return prompts_.tell("The files are kept. File > Open lists them");
  Paths levels = latest_;
  std::erase_if(levels, [](const fs::path& path) { return !is_level_file(path); });
  if (const std::set<std::string> used = files_in_use_();
      levels.empty() && (supply(used) || std::ranges::any_of(replaced_, [&](const fs::path& path) {
                           return used.contains(path.string());
                         })))
    return finish([this] { prompts_.tell("The scene now has these files"); });
  if (levels.size() < 2)
    return drop(latest_.size() == 1 ? Paths(latest_) : (levels.empty() ? brought : levels));
  prompts_.file_request = {
      "Which one is to be opened?", {}, levels[0].parent_path(), "", [drop](const fs::path& path) {
        drop({path});
      }};
  for (const fs::path& level : levels)
    prompts_.file_request->extensions.push_back(lower_case(level.extension().string()));
}

void Arrivals::answer_request(const Paths& brought) {
  FileRequest& request = *prompts_.file_request;
  if (!request.suggested_name.empty()) return;
  Paths suited = latest_;
  std::erase_if(suited, [&](const fs::path& path) {
    return std::ranges::count(request.extensions, lower_case(path.extension().string())) == 0;
  });
  // A map comes with tilesets and data whose names end as a scene's does.
  if (std::ranges::any_of(suited, is_level_file))
    std::erase_if(suited, [](const fs::path& path) { return !is_level_file(path); });
  if (suited.size() == 1) return prompts_.choose_file(suited[0]);
  if (request.take_several) return prompts_.choose_several(brought);
  request.folder = (suited.empty() ? latest_ : suited)[0].parent_path();
  ++request.refreshes;
}

bool Arrivals::supply(const std::set<std::string>& named) const {
  bool has_changed = false;
  for (const std::string& wanted : named) {
    std::error_code error;
    const bool is_there = fs::exists(wanted, error);
    const Paths& sources = is_there ? replaced_ : latest_;
    const auto likeness = [&](const fs::path& path) { return common_ending(path, wanted); };
    const auto best = std::ranges::max_element(sources, {}, likeness);
    if (best == sources.end() || likeness(*best) == 0) continue;
    // Two files of one name may both be in use.
    if (is_there && (named.contains(best->string()) || std::ranges::count(latest_, fs::path(wanted)) > 0 ||
                     !would_replace_another(*best, wanted)))
      continue;
    fs::create_directories(fs::path(wanted).parent_path(), error);
    fs::remove(wanted, error);
    has_changed = fs::copy_file(*best, wanted, error) || has_changed;
  }
  return has_changed;
}

void Arrivals::finish(const Then& open) {
  waiting_.reset();
  latest_.clear();
  replaced_.clear();
  open();
}

void Arrivals::complete(const std::string& source, const Then& open) {
  // A tileset that has been found names images in its turn.
  std::set<std::string> named = files_named_by(source);
  while (supply(named)) named = files_named_by(source);
  std::set<fs::path> missing;
  for (const std::string& path : named) {
    if (std::error_code error; !fs::exists(path, error)) missing.insert(path);
  }
  if (missing.empty()) return finish(open);
  waiting_ = {source, open};
  // The question stays, in case the browser's own dialog is cancelled.
  const auto choose = [this, source, open](bool folder) {
    complete(source, open);
    choose_files_(folder);
  };
  const auto go_on = [this, open] { finish(open); };
  prompts_.questions.push_back(
      {"Some files did not come along",
       fmt::format(
           "{} also needs {}. A page can read only the files that you give it. Choose them, or a folder "
           "that has them, or drop them here.",
           fs::path(source).filename().string(), some_names(missing)),
       {{"Choose files…", [choose] { choose(false); }},
        {"Choose a folder…", [choose] { choose(true); }},
        {"Open without them", go_on}}});
}

}  // namespace shadowbox
