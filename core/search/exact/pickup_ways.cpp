#include "core/search/exact/pickup_ways.hpp"

#include "core/search/replay.hpp"

namespace shadowbox {

void PickupWays::note(std::uint32_t pickup, Place from, KeySet keys) {
  if (seen_[pickup]) return;
  seen_[pickup] = true;
  untraced_.push_back({pickup, from, keys});
}

void PickupWays::trace(const WaysBack& back, Findings& findings) {
  Findings traced = findings;
  // The farthest first, since the way there takes many of the others.
  for (; !untraced_.empty(); untraced_.pop_back()) {
    const Taking& taking = untraced_.back();
    if (traced.reached[taking.pickup]) continue;
    std::vector<Keys> keys = back.keys_along(back.way_to(taking.from));
    keys.push_back(keys_in(taking.keys));
    add_pickup_keys(*simulate(world_), std::move(keys), traced);
    traced.reached[taking.pickup] = true;
  }
  findings = std::move(traced);
}

}  // namespace shadowbox
