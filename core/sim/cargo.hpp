#pragma once

#include <vector>

#include "core/sim/records.hpp"

namespace shadowbox {

/// Working memory for moving a team, kept from tick to tick.
struct Cargo {
  enum class Role : std::uint8_t { none, pushed, rider, held_back };

  /// A mover that the team has moved since that was last told.
  struct Haul {
    BodyIndex body = no_body;
    Vec2 from;
    /// The wall or the mover that first pushed or bore it.
    BodyIndex by = no_body;
    bool pushed = false;
  };

  struct Load {
    Role role = Role::none;
    BodyIndex by = no_body;
    bool rides = false;
    bool hauled = false;
  };

  /// The team's walls that a mover is near.
  std::vector<BodyIndex> walls;
  /// The movers that have a role in this pixel, the pushed first.
  std::vector<BodyIndex> movers;
  /// A queue of those that others lean on.
  std::vector<BodyIndex> bearers;
  /// By slot.
  std::vector<Load> loads;
  std::vector<Haul> hauls;

  /// A tick that was over its limit leaves its marks behind.
  void prepare(std::size_t slots) {
    if (loads.size() == slots && movers.empty() && hauls.empty()) return;
    loads.assign(slots, {});
    movers.clear();
    hauls.clear();
  }
};

}  // namespace shadowbox
