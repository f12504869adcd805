#include "core/search/hunt/hunt_words.hpp"

#include <fmt/format.h>

#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

std::string extent_verdict(const HuntReport& report) {
  return fmt::format("Played {} ticks in {:.1f} s, and visited {}. The game runs {} ticks a second{}.",
                     grouped(report.ticks), report.seconds, counted(report.places.size(), "place"),
                     grouped(report.ticks_a_second()),
                     report.processes > 1 ? fmt::format(" in each of {} processes", report.processes) : "");
}

std::string fault_verdict(const HuntReport& report, EventMask allowed) {
  if (report.faults.empty())
    return fmt::format(
        "No fault{} was found{}. That is no proof.", besides_text(allowed),
        report.ending == Ending::settled ? " before the check met its requirements and stopped" : "");
  return fmt::format("Found {} of fault:", counted(report.faults.size(), "kind"));
}

std::string win_verdict(const HuntReport& report) {
  if (!report.win) return "No win was found. That is no proof that there is none.";
  return fmt::format("It can be won in {}. That may not be the shortest.",
                     counted(report.win->keys.size(), "tick"));
}

std::string pickup_verdict(const HuntReport& report) {
  constexpr std::size_t most_named = 8;
  const std::size_t all = report.taken.size() + report.untaken.size();
  if (all == 0) return "";
  std::vector<std::string_view> names(report.untaken.begin(), report.untaken.end());
  const std::string more = fmt::format("{} more", names.size() - most_named);
  if (names.size() > most_named) {
    names.resize(most_named);
    names.emplace_back(more);
  }
  return fmt::format("{} of {} taken.{}", report.taken.size(), counted(all, "pickup"),
                     names.empty() ? "" : fmt::format(" Not taken: {}.", listed(names, "and")));
}

std::string fault_text(const HuntReport::Fault& fault) {
  return fmt::format("{} in {}: {}", name_of(fault.example.kind), counted(fault.example.keys.size(), "tick"),
                     fault.text);
}

std::string stuck_text(const Trap& trap) {
  return fmt::format("Possible soft-lock at ({}, {}), after {}: no way out was found.", trap.position.x,
                     trap.position.y, counted(trap.keys.size(), "tick"));
}

std::string allow_list(const HuntReport& report, EventMask allowed) {
  for (const HuntReport::Fault& fault : report.faults) allowed |= mask_of(fault.example.kind);
  return fmt::format("{}", fmt::join(names_in(allowed), ","));
}

}  // namespace shadowbox
