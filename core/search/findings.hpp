// What a search has found, and what it has proved.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/search/budget.hpp"
#include "core/sim/keys.hpp"
#include "core/sim/records.hpp"

namespace shadowbox {

/// Keys that make something happen on their last tick: a kind of fault, or a win.
struct Example {
  EventKind kind = EventKind::win;
  std::vector<Keys> keys;
  /// Whether it is proved that fewer ticks cannot do it.
  bool shortest = true;

  bool operator==(const Example&) const = default;
};

/// A shortest way to a state from which no keys win or lose.
struct DeadEnd {
  std::vector<Keys> keys;
  /// The last tick of those after which a win was still possible.
  std::size_t last_chance = 0;

  bool operator==(const DeadEnd&) const = default;
};

/// The same level with coarser speeds, which was searched in full.
struct CoarserGame {
  /// As `--set` takes them.
  std::vector<std::string> settings;
  std::size_t states = 0;

  bool operator==(const CoarserGame&) const = default;
};

struct Findings {
  Ending ending = Ending::exhausted;
  std::size_t states = 0;
  /// Every key sequence of up to this many ticks was tried.
  std::size_t depth = 0;
  /// Distinct arrangements of the bodies' positions.
  std::size_t positions = 0;
  /// At most one of each kind, the shortest first.
  std::vector<Example> faults;
  /// The kinds that were found too, and that the user allows.
  EventMask allowed = 0;
  std::optional<Example> win;
  /// How many ticks of random play followed, if the search stopped short.
  std::size_t random_ticks = 0;

  std::optional<DeadEnd> dead_end;
  /// By number: the pickups that some keys are known to take.
  std::vector<bool> reached;
  /// Runs from the start that between them take all of those.
  std::vector<std::vector<Keys>> pickup_keys;
  // What is proved.
  bool has_no_win = false;
  bool has_no_dead_end = false;
  bool reaches_no_more = false;
  std::optional<CoarserGame> coarser;

  /// Of a script: why its states seem endless, or where it hides state.
  std::string cause;
  /// The tables that a script gave to `game.cache`. Every answer but an example rests on them.
  std::string caches;

  /// Whether the search did what it set out to, so that a fault or a position that it did not find does not
  /// exist.
  bool complete() const { return ending == Ending::exhausted || ending == Ending::answered; }
  std::optional<bool> solvable() const {
    return win || has_no_win ? std::optional{win.has_value()} : std::nullopt;
  }
  bool knows_dead_ends() const { return dead_end || has_no_dead_end; }
  /// Whether those that are not `reached` are out of reach.
  bool knows_pickups() const { return reaches_no_more || std::ranges::count(reached, false) == 0; }

  bool operator==(const Findings&) const = default;
};

/// Is told what is known so far.
using Meanwhile = std::function<void(const Findings&)>;

}  // namespace shadowbox
