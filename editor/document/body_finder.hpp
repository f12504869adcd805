#pragma once

#include "core/run/run.hpp"

namespace shadowbox {

/// Finds the bodies that may show in an area, by their shapes, their art or their words. Drawing, picking and
/// snapping all start from it, so none of them looks at the rest of the scene.
class BodyFinder {
 public:
  /// Costs a look at each mover, or at each body if the world is another one or was changed.
  void follow(const Moment& moment);

  /// In file order, less what is gone. A body with a path is found anywhere along it.
  std::vector<BodyIndex> near(const Box& area) const;

 private:
  void put(BodyIndex index, const Box& box);

  WorldWatch watch_;
  std::vector<Vec2> positions_;  // Of the movers.
  /// Those that are not to be found in the index.
  std::vector<BodyIndex> gone_;
  /// In a fractional world, the index has the start, and these have changed since.
  std::shared_ptr<const World> fractional_;
  std::vector<std::pair<BodyIndex, Box>> strays_;
  BoxIndex index_;
};

}  // namespace shadowbox
