#pragma once

#include <array>
#include <deque>
#include <limits>
#include <span>

#include "core/geometry/boxes.hpp"
#include "core/search/exact/code_numbers.hpp"
#include "core/search/exact/pair_set.hpp"

namespace shadowbox {

/// The states that a search by halves has found, and the ticks between them.
///
/// A state has two halves: the player's, and the rest. A tick in which the two keep apart takes each to a
/// next half that does not depend on the other. So that is noted once for each half, with the area that it
/// took, and then holds for every pair whose areas are apart. Only the other ticks are listed one by one.
struct StateGraph {
  static constexpr std::uint32_t unknown = std::numeric_limits<std::uint32_t>::max();

  struct PlayerHalf {
    /// Where its next halves start in `moves`.
    std::uint32_t first_move = unknown;
    std::uint8_t moves = 0;
    bool lost = false;
    /// Whether it is near enough to a goal to have a say in a win.
    bool at_goal = false;
  };

  struct RestHalf {
    std::uint32_t next = unknown;
    /// With a player who is at no goal.
    std::optional<bool> won;
  };

  explicit StateGraph(const World& its_world);

  void decode(Pair pair, State& state) const {
    player_coder.decode(player_numbers.code(pair.player), state);
    rest_coder.decode(rest_numbers.code(pair.rest), state);
  }

  /// Whether the halves' own notes say where a pair leads.
  bool keeps_apart(Pair pair) const {
    if (players[pair.player].first_move == unknown || rests[pair.rest].next == unknown) return false;
    const Box* areas = rest_areas.data() + pair.rest * areas_of_a_rest;
    for (std::size_t i = 0; i < areas_of_a_rest; ++i) {
      if (overlap(areas[i], player_areas[pair.player])) return false;
    }
    return true;
  }

  std::span<const std::uint32_t> moves_of(std::uint32_t player) const {
    return {moves.data() + (players[player].moves > 0 ? players[player].first_move : 0),
            players[player].moves};
  }

  std::uint16_t depth_at(Place place) const { return depths[place / 64][place % 64]; }
  /// With room for its largest table to grow, and for following its ticks backward.
  std::size_t memory() const;

  const World& world;
  StateCoder player_coder;
  StateCoder rest_coder;
  /// Those that travel, open or are needed. With the pushables, they are the rest.
  std::vector<BodyIndex> parts;
  std::size_t areas_of_a_rest = 0;

  CodeNumbers player_numbers;
  CodeNumbers rest_numbers;
  std::vector<PlayerHalf> players;
  std::vector<RestHalf> rests;
  std::vector<std::uint32_t> moves;
  /// Empty if the rest has no body.
  std::vector<Box> player_areas;
  std::vector<Box> rest_areas;

  PairSet states;
  std::deque<std::array<std::uint16_t, 64>> depths;
  PlaceMarks won;
  /// To where and from where, for each tick in which the halves met.
  std::deque<std::pair<Place, Place>> meetings;
};

}  // namespace shadowbox
