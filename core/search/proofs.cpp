#include "core/search/proofs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/run/narration.hpp"
#include "core/scene/words.hpp"
#include "core/search/guided_search.hpp"
#include "core/search/trials.hpp"

namespace shadowbox {
namespace {

std::string counted_in_groups(std::size_t count, std::string_view one) {
  return fmt::format("{} {}{}", grouped(count), one, count == 1 ? "" : "s");
}

std::string stop_text(const Findings& findings) {
  const std::string_view cause = findings.ending == Ending::interrupted   ? "was interrupted"
                                 : findings.ending == Ending::state_limit ? "reached its limit of states"
                                                                          : "reached its limit of memory";
  return fmt::format("the search {}", cause);
}

std::string extent_text(const Findings& findings) {
  return fmt::format("the first {}, to depth {}", counted_in_groups(findings.states, "state"),
                     findings.depth);
}

}  // namespace

Findings check(const World& world, const Budget& budget, Aim aim, ReachRecorder* reach) {
  constexpr std::size_t most_random_ticks = 20'000'000;
  Findings findings = explore(world, aim, budget, reach);
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  // Random play gets about as much work as the search had.
  play_at_random(world, std::min(scaled_effort(world, most_random_ticks), findings.states), budget, findings,
                 reach);
  return findings;
}

Findings solve(const World& world, const Budget& budget, Win wanted,
               const std::function<void(const Findings&)>& meanwhile) {
  constexpr std::size_t first_states = 200'000;
  constexpr std::size_t quick_ticks = 10'000'000;
  constexpr std::size_t patient_ticks = 100'000'000;
  if (world.goals().empty()) return {};

  // A guided try comes early, so that whoever interrupts a long search is likely to have a win to show for
  // it.
  Budget brief = budget;
  brief.states = std::min(budget.states, scaled_effort(world, first_states));
  Findings findings = explore(world, Aim::first_win, brief);
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  findings.win = guided_win(world, scaled_effort(world, quick_ticks), budget);
  if (findings.win && wanted == Win::any) return findings;
  if (findings.win && meanwhile) meanwhile(findings);
  const Findings longer = explore(world, Aim::first_win, budget);
  if (longer.complete()) return longer;
  findings.ending = longer.ending;
  findings.states = std::max(findings.states, longer.states);
  findings.depth = std::max(findings.depth, longer.depth);
  if (!findings.win && wanted == Win::shortest && findings.ending != Ending::interrupted) {
    findings.win = guided_win(world, scaled_effort(world, patient_ticks), budget);
  }
  return findings;
}

std::string grouped(std::size_t number) {
  std::string text = std::to_string(number);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string fault_verdict(const Findings& findings) {
  const std::string kinds = counted(findings.faults.size(), "kind");
  if (findings.ending == Ending::exhausted) {
    return fmt::format("{} in {}. Every key sequence was tried.",
                       findings.faults.empty() ? "Proved: no fault" : kinds + " of fault",
                       counted_in_groups(findings.positions, "reachable position"));
  }
  const std::string played =
      findings.random_ticks == 0
          ? ""
          : fmt::format("{} of random play", counted_in_groups(findings.random_ticks, "tick"));
  if (findings.faults.empty()) {
    return fmt::format("Not proved: {}. No fault in {}{}.", stop_text(findings), extent_text(findings),
                       played.empty() ? "" : ", nor in " + played);
  }
  return fmt::format("{} of fault in {}{}. There may be others: {}.", kinds, extent_text(findings),
                     played.empty() ? "" : ", and " + played, stop_text(findings));
}

std::string win_verdict(const Findings& findings, const World& world) {
  if (world.goals().empty()) return "It cannot be won: there is no goal.";
  if (findings.win) {
    const std::string ticks = counted_in_groups(findings.win->keys.size(), "tick");
    if (findings.win->keys.empty()) return "It is won at the start.";
    if (findings.win->shortest) return fmt::format("It can be won in {}, and no fewer.", ticks);
    return fmt::format(
        "It can be won in {}, by a guided search. That may not be the shortest: only wins in {} or fewer are "
        "ruled out.",
        ticks, findings.depth);
  }
  if (findings.complete())
    return fmt::format("Proved: it cannot be won. None of {} is a win.",
                       counted_in_groups(findings.states, "reachable state"));
  return fmt::format("Not known whether it can be won: {}. No win in {}.", stop_text(findings),
                     extent_text(findings));
}

std::string example_text(const Example& example) {
  return fmt::format("{} in {}, {}", name_of(example.kind), counted_in_groups(example.keys.size(), "tick"),
                     example.shortest ? "the fewest possible" : "perhaps not the fewest");
}

std::string progress_text(const Progress& progress) {
  if (progress.method == Method::random_play)
    return "Random play: " + counted_in_groups(progress.states, "tick");
  if (progress.method == Method::shrinking) return "Shortening the keys that were found";
  if (progress.method == Method::guided)
    return "Guided search: " + counted_in_groups(progress.states, "state");
  return fmt::format("Every key sequence: {}, to depth {}", counted_in_groups(progress.states, "state"),
                     progress.depth);
}

}  // namespace shadowbox
