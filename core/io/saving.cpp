#include "core/io/saving.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "core/io/scene_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/named_files.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/validation.hpp"

namespace shadowbox {
namespace {

/// Whether `validate` has checked all that the body holds.
bool is_validated(const Body& body) {
  return body.unknown.empty() && std::ranges::all_of(body_properties(), [&](const BodyProperty& property) {
           return property.affects_tick || property.is_default(body);
         });
}

/// Reading takes far longer than writing, so it spares the bodies that need no reading.
Result<void> check_reads_back(const Scene& scene, const std::filesystem::path& folder) {
  Scene rest{scene.about, scene.field, scene.rules, {}, scene.types};
  std::unordered_set<std::string_view> names(scene.bodies.size());
  for (const Body& body : scene.bodies) {
    if (!body.name.empty() && !names.insert(body.name).second)
      return Error{"two bodies are named " + in_quotes(body.name)};
    if (!is_validated(body)) rest.bodies.push_back(body);
  }
  if (parse_scene(scene_json(rest, folder))) return {};
  return parse_scene(scene_json(scene, folder)).error();  // This one names the body's true place.
}

}  // namespace

std::set<std::string> images_of(const Scene& scene, const std::optional<SavedRun>& run) {
  std::set<std::string> paths;
  add_images(scene, paths);
  for (std::size_t i = 0; run && i < run->log.edits.size(); ++i) add_images(run->log.edits[i].edit, paths);
  return paths;
}

Result<void> check_paths(const Scene& scene, const std::filesystem::path& folder,
                         const std::optional<SavedRun>& run) {
  std::set<std::string> paths = images_of(scene, run);
  paths.insert(scene.about.next);
  paths.insert(scene.rules.script.path);
  for (const std::string& path : paths) {
    const std::string written = written_path(path, folder);
    if (is_utf8(written) && written.find('\\') == std::string::npos) continue;
    return Error{fmt::format("the path {} {}, so a scene cannot hold it; rename that file or folder", written,
                             is_utf8(written) ? "has a backslash" : "is not UTF-8")};
  }
  return {};
}

Result<std::string> checked_scene_json(const Scene& scene, const std::filesystem::path& folder,
                                       const std::optional<SavedRun>& run, BodyKeys keys) {
  const auto unreadable = [](const Error& cause) {
    return Error{"it would not open again: " + cause.message};
  };
  if (const auto valid = validate(scene); !valid) return unreadable(valid.error());
  if (const auto valid = check_paths(scene, folder, run); !valid) return valid.error();
  std::string json = scene_json(scene, folder, run, keys);
  if (json.size() > max_file_bytes) return unreadable({"the file is over the limit of 256 MiB"});
  if (run) {
    if (const auto read = parse_scene(json); !read) return unreadable(read.error());
  } else if (const auto read = check_reads_back(scene, folder); !read) {
    return unreadable(read.error());
  }
  return json;
}

}  // namespace shadowbox
