// `check` and `solve`: the exhaustive searches, and what stands in for them when a scene is too big.
#pragma once

#include "core/search/exhaustive/explore.hpp"
#include "core/search/requirements.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

struct CheckOptions {
  /// Once these are settled, it ends without a long search for the rest.
  Requirements required;
  ReachRecorder* reach = nullptr;
  Meanwhile meanwhile;
  /// Whether to look for a `CoarserGame` if the level is too large.
  bool offers_coarser = false;
};

// For each of these the world must be playable.

/// Looks for every kind of fault, a win, dead ends and pickups that are out of reach.
Findings check(const World& world, const Budget& budget, const CheckOptions& options = {});

/// Ends at the first fault. With none it goes on to a win.
Findings find_first_fault(const World& world, const Budget& budget);

enum class Win : std::uint8_t { shortest, any };

/// `meanwhile` is told of any win that is found before the long search for the shortest.
Findings solve(const World& world, const Budget& budget, Win wanted = Win::shortest,
               const Meanwhile& meanwhile = {});

}  // namespace shadowbox
