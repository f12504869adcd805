// `check` and `solve`: the exhaustive searches, and what stands in for them when a scene is too big.
#pragma once

#include "core/search/exact/whole_states.hpp"
#include "core/search/replay.hpp"
#include "core/search/requirements.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

struct CheckOptions {
  /// Once these are settled, it ends without a long search for the rest.
  Requirements required;
  ReachRecorder* reach = nullptr;
  Meanwhile meanwhile;
  /// Gives what can be had in about a second, and goes on to no long search.
  bool is_quick = false;
  /// The kinds of fault that are part of the game.
  EventMask allowed = 0;
};

// For each of these the world must be playable. Each example that they give or tell of has been played again
// from the start, and they throw `FalseExample` if one did not do what it claims.

/// Looks for every kind of fault, a win, dead ends and pickups that are out of reach.
Findings check(const World& world, const Budget& budget, CheckOptions options = {});

/// Ends at the first fault. With none it goes on to a win.
Findings find_first_fault(const World& world, const Budget& budget);

enum class Win : std::uint8_t { shortest, any };

/// `meanwhile` is told of any win that is found before the long search for the shortest.
Findings solve(const World& world, const Budget& budget, Win wanted = Win::shortest,
               const Meanwhile& meanwhile = {});

/// The fewest keys that lead to a win, a fault or a contact, if the budget finds any.
std::optional<Example> first_example(const World& world, EventKind kind, const Budget& budget);

}  // namespace shadowbox
