#pragma once

#include <map>
#include <optional>

#include "core/sim/records.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

struct NaiveFindings {
  std::size_t positions = 0;
  std::optional<std::size_t> ticks_to_dead_end;
  /// By number.
  std::vector<bool> reached;
  /// The fewest ticks to each kind of fault, and to a win.
  std::map<EventKind, std::size_t> ticks;
};

/// Breadth first, with every key set and all of each state but what is only shown. Empty beyond
/// `most_states`.
std::optional<NaiveFindings> search_naively(const World& world, std::size_t most_states);

}  // namespace shadowbox
