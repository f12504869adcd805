#include "core/search/proofs.hpp"
#include "core/search/checker.hpp"
#include "core/search/exact/dead_crates.hpp"
#include "core/search/exact/exact_search.hpp"
#include "core/search/general/breadth_first.hpp"
#include "core/search/guided/cell_search.hpp"
#include "core/search/guided/guided_search.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/quick/quick_check.hpp"
#include "core/search/replay.hpp"
#include "core/sim/state_code.hpp"

namespace shadowbox {

namespace {

/// `search_breadth_first`, and where that stops short, random and guided play for what is still wanted.
Findings search_any_game(const Simulation& game, EventMask watched, EventMask enough, const Budget& budget,
                         const CheckOptions& options = {}) {
  constexpr std::size_t random_ticks = 8'000'000;
  const std::size_t guided_ticks = options.is_quick ? 1'000'000 : 10'000'000;
  const Budget brief = options.is_quick ? budget.with_states(scaled_effort(game, brief_states)) : budget;
  Findings findings = search_breadth_first(game, watched, enough, brief, options.reach, options.meanwhile);
  if (findings.ending == Ending::state_limit && brief.states < budget.states) findings.ending = Ending::quick;
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  if (options.meanwhile) options.meanwhile(findings);
  if (watched != 0)
    play_at_random(game, std::min(scaled_effort(game, random_ticks), brief.states), budget, findings,
                   options.reach);
  if (enough == fault_mask) return findings;
  // A state that cannot be saved is reached by playing again from the start, and these two go back to many.
  constexpr std::size_t cost_of_going_back = 500;
  const std::size_t ticks =
      scaled_effort(game, guided_ticks) / (findings.ending == Ending::hidden_state ? cost_of_going_back : 1);
  if (findings.ending == Ending::hidden_state && !findings.caches.empty()) return findings;
  if (!findings.win && game.now().world->has_goal()) findings.win = guided_win(game, ticks, budget);
  if (enough == 0) pickups_from_cells(game, ticks, budget, findings);
  return findings;
}

/// Where crates can stand in for each other or be given up on, that saves more than remembering ticks does.
Findings shortest_win(const World& world, const Budget& budget) {
  const bool is_puzzle = StateCoder(world, StateCoder::Twins::alike).has_twins() || DeadCrates::of(world);
  return is_puzzle ? search_whole_states(world, Aim::first_win, budget)
                   : search_exactly(world, HalvesAim::first_win, budget);
}

Findings first_fault_or_win(const Simulation& game, const Budget& budget) {
  const World& world = *game.now().world;
  if (!world.traits().is_built_in) return search_any_game(game, fault_mask, fault_mask, budget);
  if (!world.traits().can_fault) return check_built_in(game, budget, {});
  Findings findings = search_exactly(world, HalvesAim::first_fault, budget);
  look_further_for_faults(game, budget, findings, nullptr);
  if (findings.complete() && findings.faults.empty() && !world.goals().empty()) {
    const Findings solved = shortest_win(world, budget);
    findings.win = solved.win;
    if (!solved.complete()) findings.ending = solved.ending;
  }
  return findings;
}

Findings search_for_win(const Simulation& game, const Budget& budget, Win wanted,
                        const Meanwhile& meanwhile) {
  const World& world = *game.now().world;
  constexpr std::size_t first_states = 200'000;
  constexpr std::size_t patient_ticks = 100'000'000;
  if (!world.traits().is_built_in) return search_any_game(game, 0, mask_of(EventKind::win), budget);
  if (world.goals().empty()) return {.has_no_win = true};

  // The quick check comes early, so that whoever interrupts a long search is likely to have a win to show for
  // it.
  Findings findings = shortest_win(world, budget.with_states(scaled_effort(game, first_states)));
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  Findings quick{.reached = std::vector<bool>(world.parts().pickups().size()),
                 .has_no_dead_end = true,
                 .reaches_no_more = true};
  QuickCheck quick_check(game, budget, quick, nullptr, [] {});
  for (const std::size_t effort : {1U, 10U}) quick_check.persist(effort);
  if (quick.has_no_win)
    return {.ending = Ending::answered,
            .states = findings.states,
            .has_no_win = true,
            .why_no_win = quick.why_no_win};
  findings.win = quick.win;
  if (findings.win && wanted == Win::any) return findings;
  if (findings.win && meanwhile) meanwhile(findings);

  Findings longer = shortest_win(world, budget);
  if (longer.complete()) return longer;
  findings.ending = longer.ending;
  findings.states = std::max(findings.states, longer.states);
  findings.depth = std::max(findings.depth, longer.depth);
  if (!findings.win && wanted == Win::shortest && findings.ending != Ending::interrupted)
    findings.win = guided_win(game, scaled_effort(game, patient_ticks), budget);
  return findings;
}

/// A dead end that a search of every key sequence found is a trap too.
void list_dead_end(const Simulation& game, Findings& findings) {
  if (findings.has_no_dead_end && !findings.traps) findings.traps.emplace();
  if (!findings.dead_end || findings.has_a_proved_trap()) return;
  Trial trial(game);
  for (const Keys keys : findings.dead_end->keys) trial.play(keys);
  const Vec2 position = trial.now().placed(trial.now().world->player()).position;
  findings.traps = {{position, findings.dead_end->keys, true, findings.dead_end->last_chance}};
}

/// Every answer leaves through here, so none is shown before its examples have been played again.
/// `search(game, tell)` gives the findings, and may tell of some before its end.
template <class Search>
Findings replayed(const World& world, const Meanwhile& meanwhile, Search search) {
  const std::unique_ptr<Simulation> game = simulate(world);
  if (const RefusedTick* failure = game->start_failure()) throw RefusedTick(*failure);
  ExampleReplay replay(*game);
  const Meanwhile tell = [&](const Findings& so_far) {
    replay.confirm(so_far);
    meanwhile(so_far);
  };
  Findings findings = search(*game, meanwhile ? tell : meanwhile);
  list_dead_end(*game, findings);
  replay.confirm(findings);
  return findings;
}

}  // namespace

Findings check(const World& world, const Budget& budget, CheckOptions options) {
  const auto less_allowed = [allowed = options.allowed](Findings findings) {
    for (const Example& fault : findings.faults) findings.allowed |= mask_of(fault.kind) & allowed;
    std::erase_if(findings.faults,
                  [&](const Example& fault) { return (mask_of(fault.kind) & allowed) != 0; });
    return findings;
  };
  Meanwhile meanwhile;
  if (options.meanwhile)
    meanwhile = [&, told = options.meanwhile](const Findings& so_far) { told(less_allowed(so_far)); };
  return less_allowed(replayed(world, meanwhile, [&](const Simulation& game, const Meanwhile& tell) {
    options.meanwhile = tell;
    if (!world.traits().is_built_in) return search_any_game(game, fault_mask, 0, budget, options);
    return check_built_in(game, budget, options);
  }));
}

Findings find_first_fault(const World& world, const Budget& budget) {
  return replayed(world, {},
                  [&](const Simulation& game, const Meanwhile&) { return first_fault_or_win(game, budget); });
}

Findings solve(const World& world, const Budget& budget, Win wanted, const Meanwhile& meanwhile) {
  return replayed(world, meanwhile, [&](const Simulation& game, const Meanwhile& tell) {
    return search_for_win(game, budget, wanted, tell);
  });
}

std::optional<Example> first_example(const World& world, EventKind kind, const Budget& budget) {
  const Findings found = replayed(world, {}, [&](const Simulation& game, const Meanwhile&) {
    return !world.traits().is_built_in ? search_breadth_first(game, mask_of(kind), mask_of(kind), budget)
                                       : search_whole_states_until(world, kind, budget);
  });
  if (kind == EventKind::win) return found.win;
  return found.faults.empty() ? std::nullopt : std::optional{found.faults[0]};
}

}  // namespace shadowbox
