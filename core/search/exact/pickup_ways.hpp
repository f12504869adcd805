#pragma once

#include "core/search/exact/ways_back.hpp"

namespace shadowbox {

/// The pickups that a search's ticks have taken, and the keys for each. Following ticks backward costs by
/// the size of the graph, so the keys are found for many pickups at once.
class PickupWays {
 public:
  explicit PickupWays(const World& world) : world_(world), seen_(world.parts().pickups().size()) {}

  /// By number.
  const std::vector<bool>& seen() const { return seen_; }
  /// The tick with these keys from this state takes the pickup.
  void note(std::uint32_t pickup, Place from, KeySet keys);

  bool any_untraced() const { return !untraced_.empty(); }
  /// Adds the pickups that were noted since the last time, with their keys, to the findings. If that is
  /// interrupted, it adds none.
  void trace(const WaysBack& back, Findings& findings);

 private:
  struct Taking {
    std::uint32_t pickup = 0;
    Place from = 0;
    KeySet keys = 0;
  };

  const World& world_;
  std::vector<bool> seen_;
  std::vector<Taking> untraced_;
};

}  // namespace shadowbox
