#include <fmt/format.h>

#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"
#include "core/search/requirements.hpp"
#include "core/sim/overlaps.hpp"

namespace shadowbox {

Result<Requirements> parse_requirements(const std::vector<std::string>& lists) {
  Requirements required;
  for (std::string list : lists) {
    std::ranges::replace(list, '_', '-');
    for (std::size_t start = 0; start <= list.size();) {
      const std::size_t end = std::min(list.find(',', start), list.size());
      const auto word =
          parse_word(trimmed(std::string_view(list).substr(start, end - start)), requirement_names);
      if (!word) return word.error();
      required.push_back(static_cast<Requirement>(*word));
      start = end + 1;
    }
  }
  std::ranges::sort(required);
  required.erase(std::unique(required.begin(), required.end()), required.end());
  return required;
}

std::string unclean_start(const World& world) {
  for (const BodyIndex mover : world.movers()) {
    if (!contains(world.field(), at_start(world.body(mover)).bounds()))
      return world.body(mover).name + " starts outside the field";
  }
  const Overlaps found = find_overlaps(world.scene(), OverlapFilter::harmful, 1);
  if (found.pairs.empty()) return "";
  auto [mover, solid] = found.pairs[0];
  if (!world.moves(mover)) std::swap(mover, solid);
  return fmt::format("{} starts inside {}", world.body(mover).name, world.body(solid).name);
}

bool goals_are_out_of_reach(const World& world, const Findings& findings) {
  return world.has_goal() && findings.has_no_win;
}

std::optional<bool> holds(Requirement requirement, const World& world, const Findings& findings) {
  switch (requirement) {
    case Requirement::win: return findings.solvable();
    case Requirement::no_dead_end:
      if (goals_are_out_of_reach(world, findings) || findings.has_a_proved_trap()) return false;
      return findings.knows_dead_ends() ? std::optional{!findings.dead_end} : std::nullopt;
    case Requirement::pickups:
      if (!findings.ruled_out.empty()) return false;
      return findings.knows_pickups() ? std::optional{std::ranges::count(findings.reached, false) == 0}
                                      : std::nullopt;
    case Requirement::clean_start: break;
  }
  return unclean_start(world).empty();
}

std::optional<bool> all_hold(const Requirements& required, const World& world, const Findings& findings) {
  std::optional<bool> all = true;
  for (const Requirement requirement : required) {
    const std::optional<bool> one = holds(requirement, world, findings);
    if (one == false) return false;
    if (!one) all.reset();
  }
  return all;
}

}  // namespace shadowbox
