// Plays any game for a while, in search of a win and of faults. It goes back to the cell that it has tried
// least, and holds random keys from there. It proves nothing.
#pragma once

#include "core/run/simulation.hpp"
#include "core/search/requirements.hpp"

namespace shadowbox {

struct HuntReport {
  struct Fault {
    Example example;
    /// "hero passed right through floor".
    std::string text;
  };
  struct Place {
    Rect area;
    /// Nothing that was tried from there won, lost, or led back to the start.
    bool is_stuck = false;
  };

  /// At most one of each kind, the shortest first. Each was played again from the start, as the win was.
  std::vector<Fault> faults;
  std::optional<Example> win;
  /// Where the player's middle has been.
  std::vector<Place> places;
  std::vector<Trap> traps;
  /// The pickups of the start, by name.
  std::vector<std::string> taken;
  std::vector<std::string> untaken;
  /// A solid that starts in another, in words, or nothing.
  std::string unclean_start;

  std::size_t ticks = 0;
  std::size_t cells = 0;
  std::size_t processes = 0;
  double seconds = 0;
  Ending ending = Ending::under_way;

  bool shows(Requirement requirement) const;
  /// Of one process.
  std::size_t ticks_a_second() const;
};

struct HuntOptions {
  double seconds = 30;
  /// It ends once these are shown, if there are any.
  Requirements required;
  /// It ends at the first fault.
  bool wants_one_fault = false;
  /// Is told what is known a few times a second, before any example is shortened.
  std::function<void(const HuntReport&)> meanwhile;
  /// How far a solid may be in another at a clean start, in pixels.
  double tolerance = 0;
};

/// It plays this game and fresh ones, one for each of the budget's threads. It throws `RefusedTick` if one
/// fails, or does not repeat itself.
HuntReport hunt(std::unique_ptr<Simulation> game, const Budget& budget, const HuntOptions& options);

}  // namespace shadowbox
