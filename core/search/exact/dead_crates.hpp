#pragma once

#include <optional>
#include <vector>

#include "core/sim/world.hpp"

namespace shadowbox {

/// For a puzzle on a grid in which every crate must end on a goal: knows of states from which one never can.
class DeadCrates {
 public:
  /// Empty unless the world is such a puzzle.
  static std::optional<DeadCrates> of(const World& world);

  bool any_moved(const State& from, const State& to) const;
  /// Whether a crate is where no pushes lead to a goal, or off one among others that hold each other fast.
  bool is_hopeless(const State& state);
  /// No goal waits for the player, or for a pickup.
  bool only_pushes_win() const { return only_pushes_win_; }

 private:
  /// Each but the last two says that a crate there can never get to a goal.
  enum class Cell : std::uint8_t { wall, dead, live, goal };

  DeadCrates(const World& world, std::int32_t side);
  /// The grid has a ring of walls round it.
  std::size_t index_of(Vec2 position) const;
  void spread_life();

  std::int32_t side_;
  std::size_t columns_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> slots_;
  bool only_pushes_win_ = true;
  // Working memory: the crates that may be held fast, as a list and by cell.
  std::vector<std::size_t> held_;
  std::vector<std::uint8_t> holds_;
};

}  // namespace shadowbox
