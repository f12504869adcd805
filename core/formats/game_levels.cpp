#include <algorithm>

#include "core/formats/format_table.hpp"
#include "core/formats/game_levels.hpp"
#include "core/formats/natural_order.hpp"
#include "core/formats/open_scene.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

bool holds_levels(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (const MapFormat* format = format_named(path))
    return format->holds_levels && std::ranges::count(format->extensions, extension) > 0;
  if (extension != ".json") return false;
  const auto bytes = read_file(path);
  const auto has = [&](std::string_view key) { return bytes && bytes->find(key) != std::string::npos; };
  return (has("\"bodies\"") && !has("\"run\"")) || (has("\"layers\"") && has("\"tilewidth\""));
}

}  // namespace

std::vector<std::string> level_names(const std::string& source) {
  // A faulty first level must not hide the others.
  for (const char* level : {"", "2", "3"}) {
    if (auto opened = open_scene(source, {level}))
      return opened->map ? std::move(opened->map->contents.levels) : std::vector<std::string>{};
  }
  return {};
}

std::vector<fs::path> game_files(const fs::path& file) {
  constexpr std::size_t most_files = 1000;
  const auto project = project_for(file);
  const bool has_project = project && *project;
  std::vector<fs::path> files{real_path(file)};
  std::error_code error;
  fs::recursive_directory_iterator entry((has_project ? (*project)->path : files[0]).parent_path(),
                                         fs::directory_options::skip_permission_denied, error);
  for (std::size_t seen = 0; !error && entry != fs::recursive_directory_iterator() &&
                             files.size() < most_files && seen < 20 * most_files;
       entry.increment(error), ++seen) {
    if (!has_project || entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    std::error_code unreadable;
    if (entry->path() != files[0] && entry->is_regular_file(unreadable) && holds_levels(entry->path()))
      files.push_back(entry->path());
  }
  sort_naturally(files);
  return files;
}

}  // namespace shadowbox
