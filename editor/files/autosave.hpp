#pragma once

#include <shadowbox/scene.hpp>

#include <filesystem>
#include <memory>

namespace shadowbox {

/// One window's autosave: a folder of its own, locked for as long as the window lives. The system drops the
/// lock when the program dies, which is how another window tells a crash from a neighbour.
class Autosave {
 public:
  /// Makes a new one under `state`.
  static Result<std::unique_ptr<Autosave>> create(const std::filesystem::path& state);
  /// Locks and returns those that no living window holds, newest first.
  static std::vector<std::unique_ptr<Autosave>> abandoned(const std::filesystem::path& state);

  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  /// Unlocks it, and leaves it on disk.
  ~Autosave();

  /// `origin` is the scene's own file, or empty.
  Result<void> write(const Scene& scene, const std::filesystem::path& origin) const;
  void discard() const;

  std::filesystem::path scene_path() const { return folder_ / "scene.json"; }
  std::filesystem::path origin() const;

 private:
  Autosave(std::filesystem::path folder, int lock) : folder_(std::move(folder)), lock_(lock) {}
  static std::unique_ptr<Autosave> claim(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  int lock_;
};

}  // namespace shadowbox
