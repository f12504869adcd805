#include <fmt/format.h>

#include "core/run/narration.hpp"
#include "core/run/timeline.hpp"
#include "core/scene/words.hpp"
#include "core/search/level_size.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

namespace {

std::string counted_in_groups(std::size_t count, std::string_view one) {
  return fmt::format("{} {}{}", grouped(count), one, count == 1 ? "" : "s");
}

std::string stop_text(const Findings& findings) {
  if (findings.ending == Ending::under_way) return "the search goes on";
  if (findings.ending == Ending::hidden_state) return findings.cause;
  if (findings.ending == Ending::endless) return "the states seem endless, since " + findings.cause;
  if (findings.ending == Ending::too_large)
    return "trying every key sequence would go over the memory or state limit";
  if (findings.ending == Ending::quick) return "this was only a quick check";
  if (findings.ending == Ending::settled) return "the search stopped once its requirements were decided";
  if (findings.complete()) return "the search for that reached its limit";
  const std::string_view cause = findings.ending == Ending::interrupted   ? "was interrupted"
                                 : findings.ending == Ending::state_limit ? "reached its limit of states"
                                                                          : "reached its limit of memory";
  return fmt::format("the search {}", cause);
}

std::string extent_text(const Findings& findings) {
  if (findings.depth == 0 && findings.ending == Ending::hidden_state) return "the search";
  return fmt::format("the first {}, to depth {}", counted_in_groups(findings.states, "state"),
                     findings.depth);
}

/// Whether the search of every key sequence was left off by choice, and so its extent says nothing.
bool was_left_off(const Findings& findings) {
  return findings.ending >= Ending::too_large && findings.ending <= Ending::settled;
}

std::string why_text(const std::optional<Reason>& reason) {
  return reason ? fmt::format(" Why: {}.", reason->text) : "";
}

std::string place_text(Vec2 position) { return fmt::format("({}, {})", position.x, position.y); }

/// "coin3, coin5 and 12 more".
std::string some_of(std::vector<std::string_view> names) {
  constexpr std::size_t most_names = 8;
  if (names.size() <= most_names) return listed(names, "and");
  const std::string more = fmt::format("{} more", grouped(names.size() - most_names));
  names.resize(most_names);
  names.emplace_back(more);
  return listed(names, "and");
}

}  // namespace

std::string cache_note(const std::string& caches) {
  return caches.empty() ? "" : fmt::format(" This trusts game.cache that {} never changes a result.", caches);
}

std::string besides_text(EventMask allowed) {
  return allowed == 0 ? "" : fmt::format(", besides the allowed {},", listed(names_in(allowed), "and"));
}

std::string grouped(std::size_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string fault_verdict(const Findings& findings, const World& world) {
  const std::string kinds = counted(findings.faults.size(), "kind");
  if (findings.ending == Ending::exhausted) {
    return fmt::format(
        "{}{} in {}. Every key sequence was tried.{}",
        findings.faults.empty() ? "Proved: no fault" : kinds + " of fault", besides_text(findings.allowed),
        counted_in_groups(findings.positions, "reachable position"), cache_note(findings.caches));
  }
  if (!world.traits().can_fault) {
    const std::string sure =
        fmt::format("The {} model cannot have collision faults.", name_of(world.rules().model));
    return findings.ending == Ending::under_way || was_left_off(findings)
               ? sure
               : fmt::format("{} Not every key sequence was tried: {} after {}.", sure, stop_text(findings),
                             counted_in_groups(findings.states, "state"));
  }
  const std::string played =
      findings.random_ticks == 0
          ? ""
          : fmt::format("{} of random play", counted_in_groups(findings.random_ticks, "tick"));
  if (findings.faults.empty()) {
    return fmt::format("Not proved: {}. No fault{} in {}{}.", stop_text(findings),
                       besides_text(findings.allowed), extent_text(findings),
                       played.empty() ? "" : ", nor in " + played);
  }
  return fmt::format("{} of fault in {}{}. There may be others: {}.", kinds, extent_text(findings),
                     played.empty() ? "" : ", and " + played, stop_text(findings));
}

std::string win_verdict(const Findings& findings, const World& world) {
  if (!world.has_goal() && !findings.win && (findings.has_no_win || world.traits().is_built_in))
    return "It cannot be won: there is no goal.";
  if (findings.win) {
    const std::string ticks = counted_in_groups(findings.win->keys.size(), "tick");
    if (findings.win->keys.empty()) return "It is won at the start.";
    if (findings.win->shortest)
      return fmt::format("It can be won in {}, and no fewer.{}", ticks, cache_note(findings.caches));
    if (findings.complete() || findings.depth == 0 || was_left_off(findings))
      return fmt::format("It can be won in {}. That may not be the shortest.", ticks);
    return fmt::format(
        "It can be won in {}. That may not be the shortest: only wins in {} or fewer are "
        "ruled out.",
        ticks, findings.depth);
  }
  if (findings.has_no_win)
    return "Proved: it cannot be won, by any keys." + why_text(findings.why_no_win) +
           cache_note(findings.caches);
  if (was_left_off(findings))
    return fmt::format("No win was found, but there may still be one: {}.", stop_text(findings));
  if (findings.complete() || findings.ending == Ending::under_way)
    return fmt::format("Not known whether it can be won: {}.", stop_text(findings));
  return fmt::format("Not known whether it can be won: {}. No win in {}.", stop_text(findings),
                     extent_text(findings));
}

std::string guessed_text(const std::vector<std::string>& guessed) {
  const std::vector<std::string_view> parts(guessed.begin(), guessed.end());
  return parts.empty() ? "" : "guessed " + listed(parts, "and");
}

std::string guess_verdict(const std::vector<std::string>& guessed) {
  return guessed.empty()
             ? ""
             : fmt::format("The import {}, so this may not hold for your game.", guessed_text(guessed));
}

std::vector<std::string> answers_so_far(const Findings& findings, const World& world) {
  std::vector<std::string> answers;
  for (const Example& fault : findings.faults)
    answers.push_back(fmt::format("A fault: {}.", example_text(fault)));
  if (findings.win || goals_are_out_of_reach(world, findings))
    answers.push_back(win_verdict(findings, world));
  if (findings.win && (findings.knows_dead_ends() || findings.traps))
    answers.push_back(dead_end_verdict(findings));
  if (!findings.reached.empty() && findings.knows_pickups())
    answers.push_back(pickup_verdict(findings, world));
  return answers;
}

std::string example_text(const Example& example) {
  return fmt::format("{} in {}, {}", name_of(example.kind), counted_in_groups(example.keys.size(), "tick"),
                     example.shortest ? "the fewest possible" : "perhaps not the fewest");
}

std::string own_fault_text(const Example& example, const World& world) {
  if (example.kind != EventKind::script) return "";
  Timeline run(std::make_shared<const World>(world), {example.keys});
  run.compute_to(max_ticks);
  for (const Event& fault : run.faults_on(run.length())) {
    if (fault.kind == EventKind::script) return fmt::format(" ({})", *fault.text);
  }
  return "";
}

std::string progress_text(const Progress& progress) {
  if (progress.method == Method::random_play)
    return "Random play: " + counted_in_groups(progress.states, "tick");
  if (progress.method == Method::hunting) return "Exploring: " + counted_in_groups(progress.states, "tick");
  if (progress.method == Method::shrinking) return "Shortening the keys that were found";
  if (progress.method == Method::tracing_back) return "Searching backward for soft-locks";
  if (progress.method == Method::mapping)
    return "Mapping the level: " + counted_in_groups(progress.states, "state");
  if (progress.method == Method::guided)
    return "Guided search: " + counted_in_groups(progress.states, "state");
  return fmt::format("Every key sequence: {}, to depth {}{}", counted_in_groups(progress.states, "state"),
                     progress.depth, progress.hint.empty() ? "" : "; " + progress.hint);
}

std::string dead_end_verdict(const Findings& findings) {
  if (findings.has_no_win) return "";
  if (findings.has_no_dead_end)
    return "Proved: the player can never get stuck." + cache_note(findings.caches);
  const Trap* first = findings.traps && !findings.traps->empty() ? &findings.traps->front() : nullptr;
  if (first != nullptr && (!findings.dead_end || !findings.dead_end->shortest)) {
    const std::size_t others = findings.traps->size() - 1;
    const std::string place =
        place_text(first->position) + (others == 0 ? "" : " and " + counted_in_groups(others, "other place"));
    return first->is_proved ? fmt::format("The player can get stuck at {}, with no way to win or lose.{}",
                                          place, why_text(first->reason))
                            : fmt::format("The player may get stuck at {}: no way out was found.", place);
  }
  if (!findings.dead_end)
    return findings.traps ? "No soft-lock was found, but there may still be one."
                          : "Not known whether the player can get stuck.";
  return fmt::format(
      "The player can get stuck in {}, with no way to win or lose. The last chance to win is {}.{}",
      counted_in_groups(findings.dead_end->keys.size(), "tick"),
      findings.dead_end->last_chance == 0
          ? "at the start"
          : fmt::format("after tick {}", grouped(findings.dead_end->last_chance)),
      first != nullptr ? why_text(first->reason) : "");
}

std::string trap_text(const Trap& trap) {
  return fmt::format("at {}, in {}, {}", place_text(trap.position),
                     counted_in_groups(trap.keys.size(), "tick"), trap.is_proved ? "proved" : "not proved");
}

PickupNames pickup_names(const Findings& findings, const World& world) {
  PickupNames names;
  for (std::uint32_t i = 0; i < findings.reached.size(); ++i) {
    (findings.reached[i] ? names.reached : (findings.is_out_of_reach(i) ? names.unreachable : names.unknown))
        .emplace_back(world.body(world.parts().pickups()[i]).name);
  }
  return names;
}

std::string pickup_verdict(const Findings& findings, const World& world) {
  const std::size_t all = findings.reached.size();
  const auto [reached, unreachable, unknown] = pickup_names(findings, world);
  if (all == 0) return "";
  if (reached.size() == all)
    return all == 1 ? "The pickup can be reached."
                    : fmt::format("All {} pickups can be reached.", grouped(all));
  const std::string open = unknown.empty() ? "" : fmt::format(" Not known: {}.", some_of(unknown));
  if (unreachable.empty())
    return fmt::format("{} of {} reached.{}", grouped(reached.size()), counted_in_groups(all, "pickup"),
                       open);
  return fmt::format("Out of reach: {} ({} of {}).{}{}", some_of(unreachable), grouped(unreachable.size()),
                     counted_in_groups(all, "pickup"), open, cache_note(findings.caches));
}

std::vector<std::string> pickup_reasons(const Findings& findings, const World& world) {
  constexpr std::size_t most_reasons = 5;
  std::vector<std::pair<std::string_view, std::vector<std::string_view>>> groups;
  for (const auto& [pickup, reason] : findings.ruled_out) {
    auto group = std::ranges::find(groups, reason.text, [](const auto& each) { return each.first; });
    if (group == groups.end() && (groups.size() == most_reasons || reason.text.empty())) continue;
    if (group == groups.end()) group = groups.insert(group, {reason.text, {}});
    group->second.emplace_back(world.body(world.parts().pickups()[pickup]).name);
  }
  std::vector<std::string> lines;
  lines.reserve(groups.size());
  for (const auto& [text, names] : groups)
    lines.push_back(fmt::format("Why not {}: {}.", some_of(names), text));
  return lines;
}

std::string size_verdict(const Findings& findings, const World& world) {
  const bool is_answered = findings.complete() && findings.knows_design();
  if (is_answered || findings.ending > Ending::too_large) return "";
  if (!world.traits().is_built_in)
    return findings.cause.empty() ? "" : fmt::format("What makes the search large: {}.", findings.cause);
  return fmt::format("{}What makes the search large: {}.",
                     findings.ending == Ending::too_large
                         ? "Trying every key sequence would go over the memory or state limit, so that "
                           "search was not finished. "
                         : "",
                     fmt::join(causes_of_size(world), "; "));
}

std::array<BriefAnswer, 4> brief_answers(const Findings& findings, const World& world) {
  std::array<BriefAnswer, 4> answers;
  answers.fill({"not known"});
  auto& [faults, win, dead_end, pickups] = answers;
  if (findings.complete() || !world.traits().can_fault) faults = {"none", true};
  if (!findings.faults.empty()) faults = {std::string(name_of(findings.faults[0].kind)), false};
  if (findings.has_no_win) win = {world.has_goal() ? "none" : "no goal", false};
  if (findings.win)
    win = {(findings.win->shortest ? "" : "within ") + counted_in_groups(findings.win->keys.size(), "tick"),
           true};
  if (findings.traps) dead_end = {findings.traps->empty() ? "none found" : "suspected"};
  if (findings.has_a_proved_trap()) dead_end = {"found", false};
  if (findings.has_no_dead_end) dead_end = {"none", true};
  if (goals_are_out_of_reach(world, findings)) dead_end = {"no win", false};
  if (findings.dead_end)
    dead_end = {"in " + counted_in_groups(findings.dead_end->keys.size(), "tick"), false};
  const auto reached = static_cast<std::size_t>(std::ranges::count(findings.reached, true));
  const std::size_t all = findings.reached.size();
  pickups = {all == 0 ? "none"
                      : fmt::format("{}{} of {}", findings.knows_pickups() ? "" : "at least ", reached, all)};
  if (findings.knows_pickups() || !findings.ruled_out.empty()) pickups.is_good = reached == all;
  if (!findings.caches.empty()) faults.text += fmt::format(" (trusting {})", findings.caches);
  return answers;
}

BriefAnswer line_verdict(const Findings& findings, const World& world) {
  const bool goes_on = findings.ending == Ending::under_way;
  std::vector<std::string> parts;
  if (!findings.faults.empty())
    parts.push_back(fmt::format("A fault: {}.", name_of(findings.faults[0].kind)));
  if (findings.win) {
    parts.emplace_back("Can be won.");
  } else if (!findings.has_no_win) {
    parts.emplace_back(goes_on ? "Looking for a win…" : "No win found.");
  } else if (!world.has_goal()) {
    parts.emplace_back("No goal.");
  } else {
    parts.push_back(findings.why_no_win ? fmt::format("Cannot be won: {}.", findings.why_no_win->text)
                                        : "Cannot be won.");
  }
  if (findings.traps && !findings.traps->empty()) {
    const std::size_t count = findings.traps->size();
    parts.push_back(fmt::format("{} get stuck {}.", findings.has_a_proved_trap() ? "Can" : "May",
                                count == 1 ? "at " + place_text(findings.traps->front().position)
                                           : "in " + counted_in_groups(count, "place")));
  } else if (findings.win && (findings.has_no_dead_end || findings.traps)) {
    parts.emplace_back(findings.has_no_dead_end ? "No dead end." : "No dead end found.");
  }
  const auto [reached, unreachable, unknown] = pickup_names(findings, world);
  const std::string all = counted_in_groups(findings.reached.size(), "pickup");
  if (!unreachable.empty()) {
    parts.push_back(fmt::format("{} of {} out of reach.", unreachable.size(), all));
  } else if (!findings.reached.empty() && (unknown.empty() || !goes_on)) {
    parts.push_back(fmt::format("{} of {} reached.", reached.size(), all));
  }
  BriefAnswer line{fmt::format("{}", fmt::join(parts, " "))};
  if (findings.solvable() && unknown.empty() && (!findings.traps || findings.traps->empty()))
    line.is_good = true;
  if (!findings.faults.empty() || goals_are_out_of_reach(world, findings) || findings.has_a_proved_trap() ||
      !unreachable.empty())
    line.is_good = false;
  return line;
}

std::string requirement_verdict(Requirement requirement, const Findings& findings, const World& world) {
  if (requirement == Requirement::win) return win_verdict(findings, world);
  if (requirement == Requirement::no_dead_end)
    return goals_are_out_of_reach(world, findings) ? win_verdict(findings, world)
                                                   : dead_end_verdict(findings);
  if (requirement == Requirement::pickups) return pickup_verdict(findings, world);
  const std::string cause = unclean_start(world);
  return cause.empty() ? "The start is clean." : fmt::format("The start is not clean: {}.", cause);
}

}  // namespace shadowbox
