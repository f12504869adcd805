#pragma once

#include "core/run/run.hpp"

namespace shadowbox {

/// Times a search for every overlap that involves a mover, for the Performance panel.
class PairCensus {
 public:
  struct Count {
    /// Pairs of solids that are not both walls.
    std::size_t possible = 0;
    /// Those whose bounding boxes overlap, up to a limit.
    std::size_t candidates = 0;
    bool cut = false;
    std::size_t overlapping = 0;
    double broad_seconds = 0;
    double exact_seconds = 0;
  };

  /// The walls are indexed again only when the world has changed.
  Count take(const Snapshot& snapshot);

 private:
  WorldWatch watch_;
  std::vector<BodyIndex> walls_;
  BroadPhase broad_phase_;
};

}  // namespace shadowbox
