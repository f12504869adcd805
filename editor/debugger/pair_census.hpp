#pragma once

#include <shadowbox/broad_phase.hpp>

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

  /// The walls are indexed again only when the world or the scene's `revision` is another.
  Count take(const Moment& moment, unsigned revision);

 private:
  std::weak_ptr<const World> world_;
  unsigned revision_ = 0;
  std::vector<BodyIndex> walls_;
  BroadPhase broad_phase_;
};

}  // namespace shadowbox
