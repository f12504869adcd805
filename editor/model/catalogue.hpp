#pragma once

// The scenes that are part of the program.

#include "core/io/scene_file.hpp"

namespace shadowbox {

/// The headings of the Presets menu.
inline constexpr std::array<std::string_view, 3> preset_groups{"The demo", "Lessons", "Levels"};

struct Preset {
  /// As typed on the command line.
  std::string_view name;

  std::string_view group;
  About about;
};

/// In menu order.
const std::vector<Preset>& presets();

struct OpenedScene {
  SceneFile file;
  /// Empty for a preset.
  std::filesystem::path path;
  /// The file's name, or the preset's.
  std::string title;
};

/// Opens a file, or else a preset by its name. `builtin:NAME` always means the preset.
Result<OpenedScene> open_scene(const std::string& source);

}  // namespace shadowbox
