#pragma once

#include <span>
#include <vector>

#include "core/sim/world.hpp"

namespace shadowbox {

/// The bodies with paths that a search by halves holds still, because no mover has yet come near them.
///
/// A team sleeps or wakes as a whole. Even a member that is far from everything decides whether its team
/// crushes, and when its team's turn comes.
class Sleepers {
 public:
  /// At first they are all that travel.
  explicit Sleepers(const World& world);

  /// For each, all that is within a pixel of its path.
  std::span<const Box> areas() const { return areas_; }
  /// The world with their paths taken away.
  World stilled_world() const;
  /// Wakes the team of each that a mover came near. The flags are in the order of `areas`.
  void wake(const std::vector<bool>& approached);

 private:
  void find_areas();

  const World& world_;
  std::vector<BodyIndex> bodies_;
  std::vector<Box> areas_;
};

}  // namespace shadowbox
