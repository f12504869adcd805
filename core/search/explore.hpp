#pragma once

#include <optional>
#include <vector>

#include "core/search/budget.hpp"
#include "core/search/reach.hpp"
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

enum class Aim : std::uint8_t {
  /// Every position, a shortest example of each kind of fault, and the shortest win.
  everything,

  /// The same as `everything` if there is no fault.
  first_fault,
  /// Looks for no faults, and counts no positions.
  first_win,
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
  std::optional<Example> win;

  /// How many ticks of random play followed, if the search stopped short.
  std::size_t random_ticks = 0;

  /// Whether the search did what it set out to, so that what it did not find does not exist.
  bool complete() const { return ending == Ending::exhausted || ending == Ending::answered; }
};

/// Tries every key sequence in a playable world, breadth first. A recorder, if given, is told where bodies
/// get to. Like every search, it throws `CrowdedTick` rather than answer without a tick that is over its
/// limit.
Findings explore(const World& world, Aim aim, const Budget& budget, ReachRecorder* reach = nullptr);

/// The fewest keys that lead to a win, a fault or a contact, if the budget finds any.
std::optional<Example> first_example(const World& world, EventKind kind, const Budget& budget);

}  // namespace shadowbox
