#pragma once

#include "core/formats/open_scene.hpp"
#include "core/formats/stress_scene.hpp"

#include <filesystem>
#include "editor/document/document.hpp"

namespace shadowbox {

/// The map that the scene was imported from, and whose changes it follows.
struct FollowedMap {
  /// A version of the map that edits can be saved to, and the scene that it gave. With no link there is none.
  struct Base {
    std::shared_ptr<const MapLink> link;
    const Scene* imported = nullptr;
  };

  explicit FollowedMap(const OpenedScene& opened);

  /// Takes in a new version, which came with the document's last step.
  void reload(const OpenedScene& opened, const Document& document);
  /// Takes in the same version as a changed project file makes it, from the document's last step on.
  void reimport(Scene again, const Document& document);
  /// For a scene that the document's last step brought in from elsewhere.
  void unlink(const Document& document);
  /// The version that the document's scene stems from. That is an earlier one once a reload is undone.
  Base base_of(const Document& document) const;

  /// Of its sources, as they are now.
  std::vector<FileStamp> stamps_now() const;
  /// Those whose bytes have changed since the import, or since this was last asked.
  std::vector<std::filesystem::path> take_changed_sources();
  /// In anything but the rules.
  bool differs_from(const Scene& scene) const;
  /// The rules of `fresh`, but for those that have been tuned since the import.
  Rules with_tuning(Rules fresh, const Rules& tuned) const;

  MapOrigin origin;
  Scene imported;
  /// The project file's.
  ClassTypes classes;
  std::vector<FileStamp> seen;
  /// The map's file as it was last read or written here. Null if it never had a link.
  std::shared_ptr<const std::string> on_disk;
  /// Whether that is Save to map's work, and so needs no backup.
  bool is_saved_to = false;

 private:
  struct Version {
    std::shared_ptr<const MapLink> link;
    Scene imported;
    unsigned since = 0;
  };

  /// Of each source's bytes, as they were when it was last `seen`.
  std::vector<std::optional<std::size_t>> hashes_;
  /// The serial of the step that brought the present version, and the versions before it from the oldest.
  unsigned since_ = 0;
  std::vector<Version> earlier_;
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
  /// What follows the # in the link that the scene came from, if it did.
  std::string link;
};

}  // namespace shadowbox
