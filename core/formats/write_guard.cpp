#include "core/formats/write_guard.hpp"

#include "core/formats/format_table.hpp"
#include "core/formats/png_seal.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "core/scene/script_code.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view a_used_file = "a file that the scene uses";
constexpr std::string_view an_unreadable_file = "a file that cannot be read";

bool is_used(const Destination& to) {
  std::error_code error;
  return std::ranges::any_of(to.used,
                             [&](const std::string& path) { return fs::equivalent(path, to.path, error); });
}

/// Only for telling the user. Whatever this says of a file, it is kept.
std::string_view description_of(const fs::path& path, const std::string& bytes) {
  const std::string extension = lower_case(path.extension().string());
  if (path.filename() == project_file_name) return "a project file";
  if (extension == ".lua") return "a script";
  if (extension == ".jsonl") return "a recording";
  if (extension == ".png") return "an image that Shadowbox did not write, or that has been changed since";
  if (extension == ".csv") return "a table that may have been changed since it was written";
  // Almost any text might be a Sokoban board, so a format that says nothing of itself counts only by its
  // name.
  const MapFormat* format = format_of(path, bytes);
  if (format != nullptr && (format->has_project || has_map_extension(path))) return format->description;
  return "neither a scene that can be opened nor an unchanged output of Shadowbox";
}

Error not_replaced(const fs::path& path, std::string_view loss) {
  return {fmt::format("{}: not replaced, since it is {}. Choose another name", path.string(), loss)};
}

}  // namespace

std::string_view what_would_be_lost(const Destination& to, Written what) try {
  std::error_code error;
  // Writing to a device or a pipe replaces nothing.
  if (to.overwrite || !fs::is_regular_file(to.path, error)) return "";
  if (is_used(to)) return a_used_file;
  if (to.known == FileStamp::of(to.path)) return "";
  const auto bytes = read_file(to.path);
  if (!bytes) return an_unreadable_file;
  const auto is_export = [&](const MapFormat& format) {
    return format.is_untouched != nullptr && format.is_untouched(*bytes);
  };
  if (trimmed(*bytes).empty() || is_untouched_png(*bytes) || std::ranges::any_of(map_formats(), is_export))
    return "";
  if (parse_scene(*bytes)) return what == Written::scene ? "" : "a scene or a run";
  return description_of(to.path, *bytes);
} catch (const std::bad_alloc&) {
  return an_unreadable_file;
}

Result<void> check_replaceable(const Destination& to, Written what) {
  const std::string_view loss = what_would_be_lost(to, what);
  return loss.empty() ? Result<void>{} : not_replaced(to.path, loss);
}

Result<void> check_unused(const Destination& to) {
  return to.overwrite || !is_used(to) ? Result<void>{} : not_replaced(to.path, a_used_file);
}

Result<void> write_user_file(const Destination& to, std::string_view bytes, Written what) {
  if (auto spared = check_replaceable(to, what); !spared) return spared;
  auto written = write_file(to.path, bytes);
  if (written && after_user_write) after_user_write(to.path);
  return written;
}

Result<void> save_scene(const Destination& to, const Scene& scene, const std::optional<SavedRun>& run,
                        BodyKeys keys) {
  const auto json = checked_scene_json(scene, real_path(to.path).parent_path(), run, keys);
  if (!json) return Error{fmt::format("{}: cannot save: {}", to.path.string(), json.error().message)};
  return write_user_file(to, *json, Written::scene);
}

std::set<std::string> files_used(const Scene& scene, const std::optional<SavedRun>& run,
                                 const MapOrigin* map) {
  std::set<std::string> used = images_of(scene, run);
  if (map != nullptr) used.insert(map->contents.named.begin(), map->contents.named.end());
  if (const auto& code = scene.rules.script.code) {
    for (const auto& file : code->files()) used.insert(file->path);
  }
  return used;
}

}  // namespace shadowbox
