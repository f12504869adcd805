#pragma once

#include <array>
#include <shadowbox/result.hpp>

#include "core/search/findings.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

/// What `--require` can ask of a level.
enum class Requirement : std::uint8_t { win, no_dead_end, pickups, clean_start };
inline constexpr std::array<std::string_view, 4> requirement_names{"win", "no-dead-end", "pickups",
                                                                   "clean-start"};
constexpr std::string_view name_of(Requirement requirement) {
  return requirement_names[static_cast<std::size_t>(requirement)];
}

using Requirements = std::vector<Requirement>;

/// Reads lists such as "win,pickups". Each comes once, in the order above.
Result<Requirements> parse_requirements(const std::vector<std::string>& lists);

/// A mover that starts inside a solid or outside the field, in words. Empty if there is none.
std::string unclean_start(const World& world);

/// Whether the level has a goal, and is proved to have no win. It then fails `no_dead_end`.
bool goals_are_out_of_reach(const World& world, const Findings& findings);

/// Empty if it is not known.
std::optional<bool> holds(Requirement requirement, const World& world, const Findings& findings);
/// False if any fails, and otherwise empty if any is not known.
std::optional<bool> all_hold(const Requirements& required, const World& world, const Findings& findings);

}  // namespace shadowbox
