#pragma once

#include <span>

#include "core/run/run.hpp"

namespace shadowbox {

/// The worlds that a run's edits lead to. It keeps a few copies of the first, and takes one that nobody else
/// holds forward or back through the edits, so memory does not grow with their number.
class EditedWorlds {
 public:
  explicit EditedWorlds(std::shared_ptr<const World> start) : start_(std::move(start)) {}

  const std::shared_ptr<const World>& start() const { return start_; }
  /// The world once these, the first edits of the run, are made. It stays as it is while it is held.
  std::shared_ptr<const World> after(std::span<const RunEdit> edits);
  /// Call before changing any edit but this many of the first.
  void keep_only(std::size_t count);

 private:
  struct Copy {
    std::shared_ptr<World> world;
    std::size_t edits = 0;

    bool is_free() const { return world.use_count() == 1; }
  };

  void take_back(Copy& copy, std::size_t count) const;

  std::shared_ptr<const World> start_;
  std::vector<Copy> copies_;
  /// What takes back each edit that has been made. Null for one that leaves the world alone.
  std::vector<std::shared_ptr<const Edit>> inverses_;
};

}  // namespace shadowbox
