#pragma once

#include "core/geometry/broad_phase/box_index.hpp"
#include "core/search/exact/state_graph.hpp"
#include "core/search/exact/successors.hpp"
#include "core/search/reach.hpp"

namespace shadowbox {

/// What playing every key set from some states gave. It is aligned so that no two threads write to one cache
/// line.
struct alignas(128) RealTicks {
  struct From {
    std::uint8_t ticks = 0;
    /// Whether the halves kept apart in all of them.
    bool apart = false;
    Box player_area;
  };
  struct Tick {
    Word player_hash = 0;
    Word rest_hash = 0;
    EventMask faults = 0;
    KeySet keys = 0;
    bool lost = false;
    bool at_goal = false;
    bool same_rest = false;
  };
  /// A tick from one of the states, by its place among them, took a pickup without losing.
  struct Taking {
    std::uint32_t from = 0;
    std::uint32_t pickup = 0;
    KeySet keys = 0;
  };

  std::vector<From> froms;
  /// For each of those.
  std::vector<Box> rest_areas;
  std::vector<Tick> ticks;
  /// For each of those, the player's and then the rest's.
  std::vector<Word> codes;
  std::vector<Taking> takings;
};

/// Plays ticks for a search, on one thread. It only reads the graph.
class alignas(128) TickPlayer {
 public:
  /// `sleepers` are areas to keep an eye on. It notes no taking of a pickup that is among `seen_pickups`.
  TickPlayer(const StateGraph& graph, std::span<const Box> sleepers, const std::vector<bool>& seen_pickups,
             bool notes_reach);

  void play(std::span<const Pair> pairs, RealTicks& out);
  bool is_at_goal(const State& state) const;

  /// Those of the sleepers that a body came near.
  std::vector<bool> woken;
  std::optional<ReachRecorder> reach;

 private:
  void play(Pair pair, RealTicks& out);
  void note_areas(RealTicks& out, std::uint8_t ticks);

  const StateGraph& graph_;
  const World& world_;
  std::span<const Box> sleepers_;
  const std::vector<bool>& seen_pickups_;
  /// Those for the player, and the box round them.
  BoxIndex goals_;
  Box round_goals_;
  Successors successors_;
  State state_;
  /// By slot.
  std::vector<Box> looks_;
};

}  // namespace shadowbox
