#pragma once

#include <cstdint>
#include <vector>

#include "core/run/snapshot.hpp"

namespace shadowbox {

/// Guesses how far a state is from a win: the way round the walls from each goal to the nearest free body
/// that it accepts, and a little for the player's way to one of those. It may be wrong either way.
class Guide {
 public:
  explicit Guide(const World& world);

  struct Estimate {
    std::int64_t distance = 0;
    std::size_t goals_filled = 0;
  };

  Estimate estimate(const Snapshot& now);

 private:
  Vec2 cell_of(Vec2 point) const;
  std::size_t index_of(Vec2 cell) const;
  std::vector<bool> walled_cells() const;
  std::vector<std::int32_t> ways_to(const Box& goal, const std::vector<bool>& walled) const;

  const World* world_;
  std::int32_t cell_ = 4;
  Vec2 cells_;
  /// For the first goals, each cell's distance in pixels.
  std::vector<std::vector<std::int32_t>> ways_;
  /// The same for the first pickups that something needs, each by its number.
  std::vector<std::pair<std::uint32_t, std::vector<std::int32_t>>> errands_;
  std::vector<Box> boxes_;
  std::vector<bool> taken_;
  std::vector<bool> served_;
};

}  // namespace shadowbox
