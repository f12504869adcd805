#pragma once

// Opens any scene by its name: a file, a map or a preset.

#include "core/formats/import.hpp"
#include "core/io/scene_file.hpp"
#include "core/platform/file_stamp.hpp"

#include <array>
#include <filesystem>

namespace shadowbox {

/// The headings of the Presets menu.
inline constexpr std::string_view own_code_group = "Your code";
inline constexpr std::array<std::string_view, 6> preset_groups{"The demo", "Movement",     "Jumping",
                                                               "Parts",    own_code_group, "Levels"};

struct Preset {
  /// As typed on the command line.
  std::string_view name;

  std::string_view group;
  About about;
};

/// In menu order.
const std::vector<Preset>& presets();

/// The map that a scene was imported from.
struct MapOrigin {
  /// Absolute.
  std::filesystem::path path;
  ImportOptions options;
  MapContents contents;
  /// The import's report. The file's warnings are the same, each after the path.
  std::vector<std::string> notes;
};

struct OpenedScene {
  SceneFile file;
  /// Empty for a preset or a map, which saving must not replace.
  std::filesystem::path path;
  /// The file's name, or the preset's.
  std::string title;
  std::optional<MapOrigin> map;
  /// Of `path`, from before it was read. Absent when it is not known which version of the file this is.
  std::optional<FileStamp> stamp;
};

/// Opens a file, or else a preset by its name. `builtin:NAME` always means the preset, and `FILE#LEVEL` a
/// level of a map. The options are for maps alone.
Result<OpenedScene> open_scene(const std::string& source, const ImportOptions& options = {});

/// Reads the scripts that a file names, as `open_scene` does. One that fails is no error until it is played.
void attach_scripts(SceneFile& file, const std::string& source);

}  // namespace shadowbox
