#pragma once

#include <filesystem>

#include "core/io/saved_run.hpp"
#include "core/io/scene_writer.hpp"

namespace shadowbox {

struct SceneFile {
  Scene scene;
  /// Present in a saved run.
  std::optional<SavedRun> run;
  std::vector<std::string> warnings;
  /// Saving would drop them.
  bool had_comments = false;
};

/// Relative paths in the scene start from `folder`. Errors and warnings start with the place.
Result<SceneFile> parse_scene(std::string bytes, const std::filesystem::path& folder = {},
                              Paths paths = Paths::anywhere);
/// One body a line, in a stable order. Paths are relative to `folder`, or left whole if that is empty.
std::string scene_json(const Scene& scene, const std::filesystem::path& folder = {},
                       const std::optional<SavedRun>& run = {}, BodyKeys keys = BodyKeys::own);

/// Errors and warnings start with the path.
Result<SceneFile> load_scene(const std::filesystem::path& path);

}  // namespace shadowbox
