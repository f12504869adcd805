// What findings mean, in words that claim no more than is proved.
#pragma once

#include <array>
#include "core/search/findings.hpp"
#include "core/search/requirements.hpp"
#include "core/sim/world.hpp"

namespace shadowbox {

std::string fault_verdict(const Findings& findings, const World& world);
std::string win_verdict(const Findings& findings, const World& world);
/// Empty where there is nothing to say: with no way to win, or with no pickups.
std::string dead_end_verdict(const Findings& findings);
std::string pickup_verdict(const Findings& findings, const World& world);
/// Whichever of those is about a requirement.
std::string requirement_verdict(Requirement requirement, const Findings& findings, const World& world);
/// Why the level was too large. Empty if every question has its answer, or the search was only interrupted.
std::string size_verdict(const Findings& findings, const World& world);
/// The sentence that follows an answer which rests on a script's caches, with a space before it. Empty with
/// none.
std::string cache_note(const std::string& caches);
/// The line that comes first in an answer about what an importer guessed. Empty if it guessed nothing.
std::string guess_verdict(const std::vector<std::string>& guessed);
/// The same for a table: "guessed rules and goal".
std::string guessed_text(const std::vector<std::string>& guessed);
/// A sentence for each question that has an answer, while the search goes on.
std::vector<std::string> answers_so_far(const Findings& findings, const World& world);
/// A sentence for each of the first reasons why pickups are out of reach.
std::vector<std::string> pickup_reasons(const Findings& findings, const World& world);
/// "at (804, 448), in 212 ticks, proved".
std::string trap_text(const Trap& trap);

struct PickupNames {
  std::vector<std::string_view> reached;
  std::vector<std::string_view> unreachable;
  std::vector<std::string_view> unknown;
};
PickupNames pickup_names(const Findings& findings, const World& world);

/// The answers in a word or two each, for a table: faults, a win, dead ends and pickups.
struct BriefAnswer {
  std::string text;
  /// Empty if it is not known.
  std::optional<bool> is_good;
};
std::array<BriefAnswer, 4> brief_answers(const Findings& findings, const World& world);
/// All of them in one line: "Can be won. Stuck at (804, 448). All 7 pickups."
BriefAnswer line_verdict(const Findings& findings, const World& world);
inline constexpr std::array<std::string_view, 4> brief_headings{"faults", "win", "dead end", "pickups"};

/// "tunnel in 9 ticks, the fewest possible".
std::string example_text(const Example& example);
/// What a script says of its own fault, as " (the player snags)". Empty for any other example.
std::string own_fault_text(const Example& example, const World& world);
/// "12,345 states, to depth 17".
std::string progress_text(const Progress& progress);
/// ", besides the allowed escape,". Empty with none.
std::string besides_text(EventMask allowed);
/// "30,989,124".
std::string grouped(std::size_t number);

}  // namespace shadowbox
