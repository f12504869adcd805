#pragma once

#include <utility>

#include "core/scene/bodies.hpp"

namespace shadowbox {

using BodyPair = std::pair<BodyIndex, BodyIndex>;

struct Overlaps {
  /// In file order.
  std::vector<BodyPair> pairs;
  /// Whether there were more than were asked for.
  bool cut = false;
};

enum class OverlapFilter : std::uint8_t {
  all_solids,
  /// Those that change play: at least one of the two moves, and neither is a one-way wall.
  harmful,
};

/// The pairs of solids that overlap at their start positions.
Overlaps find_overlaps(const Scene& scene, OverlapFilter filter, std::size_t most);

}  // namespace shadowbox
