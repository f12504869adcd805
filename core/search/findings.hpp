// What a search has found, and what it has proved.
#pragma once

#include <algorithm>
#include <map>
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

/// A way to a state from which no keys win or lose.
struct DeadEnd {
  std::vector<Keys> keys;
  /// The last tick of those after which a win was still possible. If they may not be the fewest, it is the
  /// last before the player comes to the place.
  std::size_t last_chance = 0;
  bool shortest = true;

  bool operator==(const DeadEnd&) const = default;
};

/// Why the player cannot get somewhere.
struct Reason {
  /// A clause, such as "the ledge at (640, 312) is 128 px up, and the jump rises 59".
  std::string text;
  /// On the field: where the player comes nearest, and what it falls short of. They may be one point.
  Vec2 from;
  Vec2 to;

  bool operator==(const Reason&) const = default;
};

/// A place where the player gets stuck.
struct Trap {
  /// The player's, after the keys.
  Vec2 position;
  std::vector<Keys> keys;
  /// Otherwise no way out was found.
  bool is_proved = false;
  /// The last tick before the player comes to the place.
  std::size_t last_outside = 0;
  std::optional<Reason> reason;

  bool operator==(const Trap&) const = default;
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
  /// Where the envelope rules out a win: why, and the goals that cannot be filled.
  std::optional<Reason> why_no_win;
  std::vector<BodyIndex> goals_ruled_out;
  /// By number: the pickups that it rules out. Only the first hundred have a text.
  std::map<std::uint32_t, Reason> ruled_out;
  /// Absent unless they were looked for. Those that are proved come first.
  std::optional<std::vector<Trap>> traps;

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
  bool has_a_proved_trap() const { return traps && !traps->empty() && traps->front().is_proved; }
  bool is_out_of_reach(std::uint32_t pickup) const {
    return !reached[pickup] && (reaches_no_more || ruled_out.contains(pickup));
  }
  bool knows_pickup(std::uint32_t pickup) const { return reached[pickup] || is_out_of_reach(pickup); }
  /// Whether all that are not `reached` are out of reach.
  bool knows_pickups() const {
    return reaches_no_more || std::ranges::count(reached, false) == std::ssize(ruled_out);
  }
  bool knows_design() const { return solvable() && knows_dead_ends() && knows_pickups(); }

  bool operator==(const Findings&) const = default;
};

/// Is told what is known so far.
using Meanwhile = std::function<void(const Findings&)>;

}  // namespace shadowbox
