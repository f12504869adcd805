#pragma once

#include "core/formats/open_scene.hpp"
#include "core/formats/stress_scene.hpp"

#include <filesystem>

namespace shadowbox {

/// The map that the scene was imported from, and whose changes it follows.
struct FollowedMap {
  explicit FollowedMap(const OpenedScene& opened);

  /// Of its sources, as they are now.
  std::vector<FileStamp> stamps_now() const;
  /// In anything but the rules.
  bool differs_from(const Scene& scene) const;
  /// The rules of `fresh`, but for those that have been tuned since the import.
  Rules with_tuning(Rules fresh, const Rules& tuned) const;

  MapOrigin origin;
  Scene imported;
  std::vector<FileStamp> seen;
  /// The versions that were imported, or last saved to.
  std::vector<FileStamp> agreed = seen;
  /// The map as it was imported, once it has been saved to.
  std::optional<std::string> first_bytes;
};

/// What is known of the file that the scene came from.
struct OpenFile {
  /// Takes all but the scene.
  static OpenFile of(const OpenedScene& opened);

  /// The scene's own file, or else its map. Empty with neither.
  const std::filesystem::path& source() const { return path.empty() && map ? map->origin.path : path; }
  /// Where a file dialog starts.
  std::filesystem::path folder() const;
  /// Why no search of this scene would mean anything: its map's walls were not found. Empty if one would.
  std::string why_unsearchable(const Scene& scene) const;
  bool is_stress_scene() const { return source().empty() && title.starts_with(stress_name); }
  /// The title less its extensions.
  std::string stem() const { return title.substr(0, title.find('.')); }

  /// Empty until the scene has a file.
  std::filesystem::path path;
  std::string title = "untitled";
  /// What loading a scene file had to say. A map has its report.
  std::vector<std::string> warnings;
  bool had_comments = false;
  /// The version on disk that the scene here was read from or saved as. Save asks before it replaces any
  /// other.
  std::optional<FileStamp> agreed;
  /// The version last noticed, so that each change is told once.
  FileStamp seen;
  std::optional<FollowedMap> map;
};

}  // namespace shadowbox
