// A Tiled world, whose maps are its levels.
#include <fmt/core.h>
#include <algorithm>
#include <regex>

#include "core/formats/readers.hpp"
#include "core/formats/tiled/tiled_parts.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

namespace {

namespace fs = std::filesystem;

/// The files beside the world whose names have a match, backups aside, in the order of those names.
std::vector<std::string> maps_matching(const MapElement& pattern, const fs::path& folder) {
  constexpr std::size_t longest = 200;
  const std::string text(pattern.text("regexp"));
  std::vector<std::string> found;
  try {
    if (text.size() > longest) throw std::regex_error(std::regex_constants::error_complexity);
    // Without that flag, a short pattern could take years over one name.
    const std::regex expression(text, std::regex::ECMAScript | std::regex_constants::__polynomial);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      const bool is_backup = entry->path().extension() == ".bak";
      if (std::error_code ignored; !is_backup && !entry->is_directory(ignored) &&
                                   std::regex_search(entry->path().filename().string(), expression))
        found.push_back(entry->path().string());
    }
  } catch (const std::regex_error&) {
    pattern.refuse(
        fmt::format("regexp: found {}, expected a regular expression of up to 200 bytes", in_quotes(text)));
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

Result<Import> read_world(std::string bytes, const MapPath& path, const ImportOptions& options) {
  constexpr std::size_t most_patterns = 16;
  SourceFiles files;
  const MapElement world = files.parse(std::move(bytes), path.real);
  std::vector<std::string> maps;
  for (const MapElement& map : world.items("maps")) {
    if (maps.emplace_back(map.path("fileName")).empty())
      map.refuse("fileName: found nothing, expected a map's path");
  }
  if (world.items("patterns").size() > most_patterns) world.refuse("patterns: over the limit of 16");
  for (const MapElement& pattern : files.error ? std::vector<MapElement>{} : world.items("patterns"))
    std::ranges::move(maps_matching(pattern, path.real.parent_path()), std::back_inserter(maps));
  if (files.error) return *files.error;
  if (maps.empty()) return Error{"found no maps, expected a Tiled world with at least one"};

  std::vector<std::string> names;
  for (const std::string& map : maps) names.push_back(fs::path(map).stem().string());
  const auto picked = pick_level(names, options.level);
  if (!picked) return picked.error();
  const std::string& map = maps[*picked];
  std::error_code error;
  auto map_bytes = fs::exists(map, error) && !fs::is_regular_file(map, error)
                       ? Error{map + ": this is not a file"}
                       : read_file(map);
  if (!map_bytes) return map_bytes.error();
  MapContents contents;
  auto level = read_tiled_level(*std::move(map_bytes), map, contents);
  if (!level) return Error{map + ": " + level.error().message};
  contents.link.reset();
  contents.levels = std::move(names);
  contents.level = *picked;
  contents.sources.emplace_back(map);
  return assemble(*std::move(level), std::move(contents), path, options);
}

}  // namespace shadowbox
