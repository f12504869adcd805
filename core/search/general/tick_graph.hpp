#pragma once

#include <deque>

#include "core/run/simulation.hpp"
#include "core/search/findings.hpp"
#include "core/search/general/state_store.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// The numbers of the pickups that are taken and are not yet `reached`. There are none once the run is lost.
std::vector<std::uint32_t> new_pickups(const Snapshot& now, const std::vector<bool>& reached);

/// States in the order in which a breadth-first search found them, and the ticks between them.
struct TickGraph {
  struct Node {
    std::uint32_t parent = 0;
    /// Where its ticks end in `targets`.
    std::uint32_t ticks_end = 0;
    KeySet keys = 0;
    bool won = false;
    bool lost = false;
  };

  /// The fewest that lead to a state.
  std::vector<Keys> keys_to(std::uint32_t state) const;
  std::size_t memory() const {
    return states.memory() + (nodes.size() * sizeof(Node) + targets.size() * 5) * 17 / 16;
  }
  /// Finds the dead ends and the pickups that can be taken before a win. The graph must be whole, with its
  /// ticks.
  void answer(Simulation& game, Findings& findings, ReachRecorder* reach) const;

  StateStore states;
  std::deque<Node> nodes;
  // Of each tick, if they are kept.
  std::deque<std::uint32_t> targets;
  std::deque<KeySet> target_keys;

 private:
  std::uint32_t ticks_begin(std::uint32_t state) const { return state == 0 ? 0 : nodes[state - 1].ticks_end; }
  /// For each state, whether it can lead to a win, and whether to a win or a loss.
  std::array<std::vector<bool>, 2> ways_out() const;
};

}  // namespace shadowbox
