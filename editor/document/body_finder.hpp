#pragma once

#include "core/run/run.hpp"

namespace shadowbox {

/// Finds the bodies that may show in an area, by their shapes, their art or their words. Drawing, picking and
/// snapping all start from it, so none of them looks at the rest of the scene.
class BodyFinder {
 public:
  /// For another snapshot it costs a look at each displaced body, or at each body if the world has changed.
  /// The snapshot must be a `SnapshotPtr`'s.
  void follow(const Snapshot& snapshot);

  /// In file order, less what is gone. A body with a path is found anywhere along it.
  std::vector<BodyIndex> near(const Box& area) const;

 private:
  void put(BodyIndex index, const Box& box);
  void take_world(const World& world);

  WorldWatch watch_;
  std::weak_ptr<const Snapshot> snapshot_;
  /// Of each body where the scene has it.
  std::vector<Box> homes_;
  /// Those that are elsewhere in the index.
  std::vector<BodyIndex> displaced_;
  BoxIndex index_;
};

}  // namespace shadowbox
