#include "core/formats/write_guard.hpp"

#include "core/formats/tiled/exported_map.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "core/scene/script_code.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// What a file holds that replacing it would lose, or nothing.
std::string_view treasure_in(const fs::path& path) {
  if (path.filename() == project_file_name) return "a project file";
  const auto bytes = read_file(path);
  if (!bytes) return has_map_extension(path) ? "a map that cannot be read" : "";
  const auto format = format_of(path, *bytes);
  if (!format || trimmed(*bytes).empty() || parse_scene(*bytes)) return "";
  if (format == MapFormat::tiled_world) return "a Tiled world";
  if (format == MapFormat::ldtk) return "an LDtk project or level";
  if (format == MapFormat::sokoban) {
    // Any .txt file is taken for a board until it is read.
    return has_map_extension(path) || parse_map(*format, *bytes, path) ? "a Sokoban file" : "";
  }
  return is_untouched_export(*bytes) ? "" : "a Tiled map or tileset that holds more than an export does";
}

}  // namespace

std::set<std::string> files_used(const Scene& scene, const std::optional<SavedRun>& run,
                                 const MapOrigin* map) {
  std::set<std::string> used = images_of(scene, run);
  if (map != nullptr) used.insert(map->contents.named.begin(), map->contents.named.end());
  if (const auto& code = scene.rules.script.code) {
    for (const auto& file : code->files()) used.insert(file->path);
  }
  return used;
}

Result<void> check_replaceable(const fs::path& target, const std::set<std::string>& used) {
  std::error_code error;
  if (!fs::is_regular_file(target, error)) return {};
  const bool is_used =
      std::ranges::any_of(used, [&](const std::string& path) { return fs::equivalent(path, target, error); });
  const std::string_view treasure =
      is_used ? (target.extension() == ".lua" ? "a script that the scene uses"
                                              : "an image or a tileset that the scene uses")
              : treasure_in(target);
  if (treasure.empty()) return {};
  return Error{
      fmt::format("{}: not replaced, since it is {}. Choose another name", target.string(), treasure)};
}

}  // namespace shadowbox
