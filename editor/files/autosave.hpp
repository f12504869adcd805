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

  Result<void> write(const Scene& scene, const OpenFile& file) const;
  void discard() const;

  /// The scene, with the path and the stamp of the file that it was a change to.
  Result<OpenedScene> read() const;
  /// The scene's own file, or else its map. Empty with neither.
  std::filesystem::path source() const;
  std::filesystem::file_time_type time() const { return FileStamp::of(scene_path()).time; }

 private:
  explicit Autosave(std::shared_ptr<LockedFolder> folder) : folder_(std::move(folder)) {}

  std::filesystem::path scene_path() const { return folder_->path() / "scene.json"; }
  /// One of the small files beside the scene. Paths are kept in these as they are, since they need not be
  /// UTF-8.
  std::string note(const char* name) const;

  std::shared_ptr<LockedFolder> folder_;
};

}  // namespace shadowbox
