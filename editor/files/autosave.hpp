#pragma once

#include "core/platform/locked_folder.hpp"
#include "editor/files/open_file.hpp"

#include <filesystem>
#include <memory>

namespace shadowbox {

/// One window's autosave: a folder of its own, locked for as long as the window lives. The system drops the
/// lock when the program dies, which is how another window tells a crash from a neighbour.
class Autosave {
 public:
  /// Makes a new one under `state`.
  static Result<Autosave> create(const std::filesystem::path& state);
  /// Locks and returns those that no living window holds, newest first.
  static std::vector<Autosave> abandoned(const std::filesystem::path& state);

  /// With the version of the file's map that the scene stems from, so that it can still be saved to that.
  Result<void> write(const Scene& scene, const OpenFile& file, const FollowedMap::Base& map);
  /// Whether that part is up to date.
  bool has_map(const OpenFile& file, const FollowedMap::Base& map) const;
  void discard() const;

  /// The scene, with the path and the stamp of the file that it was a change to.
  Result<OpenedScene> read() const;
  /// Absent if the scene had no map to save to, or that no longer imports as it did.
  std::optional<FollowedMap> read_map() const;
  /// The scene's own file, or else its map. Empty with neither.
  std::filesystem::path source() const;
  const std::filesystem::path& folder() const { return folder_->path(); }
  std::filesystem::file_time_type time() const { return FileStamp::of(scene_path()).time; }

 private:
  explicit Autosave(std::shared_ptr<LockedFolder> folder) : folder_(std::move(folder)) {}

  std::filesystem::path scene_path() const { return folder_->path() / "scene.json"; }
  /// One of the small files beside the scene. Paths are kept in these as they are, since they need not be
  /// UTF-8.
  std::string note(const char* name) const;
  Result<void> write_map(const FollowedMap& map, const FollowedMap::Base& base,
                         const std::filesystem::path& paths_from) const;

  std::shared_ptr<LockedFolder> folder_;
  /// What was last written of the map.
  std::shared_ptr<const MapLink> link_;
  std::shared_ptr<const std::string> map_on_disk_;
};

}  // namespace shadowbox
