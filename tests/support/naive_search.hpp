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

/// The usual search tries every set of arrows, with Jump in a platformer, and keeps all of each state but
/// what is only shown. The others are slower: one tries Jump and Action everywhere, and one keeps what is
/// shown too.
enum class Thoroughness : std::uint8_t { usual, every_key, whole_states };

/// Breadth first. Empty beyond `most_states`.
std::optional<NaiveFindings> search_naively(const World& world, std::size_t most_states,
                                            Thoroughness thoroughness = Thoroughness::usual);

}  // namespace shadowbox
