#include "core/search/proofs.hpp"
#include "core/search/exact/by_halves.hpp"
#include "core/search/exact/dead_crates.hpp"
#include "core/search/general/breadth_first.hpp"
#include "core/search/guided/cell_search.hpp"
#include "core/search/guided/guided_search.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/level_size.hpp"
#include "core/search/replay.hpp"
#include "core/sim/state_code.hpp"

namespace shadowbox {

namespace {

constexpr std::size_t quick_ticks = 10'000'000;

Budget with_states(Budget budget, std::size_t most) {
  budget.states = std::min(budget.states, most);
  return budget;
}

/// A search by halves that runs out of memory is followed by the slower search, if that has room for many
/// more states.
Findings search_exactly(const World& world, HalvesAim aim, const Budget& budget,
                        ReachRecorder* reach = nullptr, const Meanwhile& meanwhile = {}) {
  Findings by_halves = search_by_halves(world, aim, budget, reach, meanwhile);
  const std::size_t bytes =
      StateCoder(world, StateCoder::Twins::told_apart, StateCoder::Share::what_matters).bytes();
  if (by_halves.ending != Ending::memory_limit || by_halves.states * (bytes * 5 / 4 + 2) > budget.memory ||
      (aim == HalvesAim::design && by_halves.win))
    return by_halves;
  const bool wants_win = aim == HalvesAim::first_win || aim == HalvesAim::design;
  Findings whole = search_whole_states(
      world,
      wants_win ? Aim::first_win : (aim == HalvesAim::first_fault ? Aim::first_fault : Aim::everything),
      budget, reach);
  if (!whole.complete() && whole.states <= by_halves.states) {
    by_halves.ending = whole.ending;
    return by_halves;
  }
  whole.reached = by_halves.reached;
  whole.pickup_keys = by_halves.pickup_keys;
  whole.dead_end = by_halves.dead_end;
  whole.has_no_dead_end = by_halves.has_no_dead_end;
  whole.reaches_no_more = by_halves.reaches_no_more;
  return whole;
}

/// Random play gets about as much work as the search had.
void look_further_for_faults(const Simulation& game, const Budget& budget, Findings& findings,
                             ReachRecorder* reach) {
  constexpr std::size_t most_random_ticks = 20'000'000;
  if (!findings.complete() && findings.ending != Ending::interrupted && game.now().world->traits().can_fault)
    play_at_random(game, std::min(scaled_effort(game, most_random_ticks), findings.states), budget, findings,
                   reach);
}

/// Gathers the answers of several searches.
class Checker {
 public:
  Checker(const Simulation& game, const Budget& budget, const CheckOptions& options)
      : game_(game), world_(*game.now().world), budget_(budget), options_(options) {
    if (budget.watch)
      budget_.watch = [this, &budget](const Progress& progress) {
        return goes_on_ = goes_on_ && budget.watch(progress);
      };
    known_.ending = Ending::under_way;
    known_.reached.resize(world_.parts().pickups().size());
    known_.has_no_win = known_.has_no_dead_end = world_.goals().empty();
  }

  Findings run() {
    constexpr std::size_t first_states = 300'000;
    constexpr std::size_t courteous_states = 3'000'000;
    tell();
    // Whoever waits for answers gets those of a guided search before the long one.
    const Budget brief = with_states(budget_, scaled_effort(game_, first_states));
    const bool is_awaited =
        (options_.guides_early || !options_.required.empty()) && brief.states < budget_.states;
    search(is_awaited ? brief : budget_);
    guess();
    const bool is_enough = !options_.required.empty() &&
                           all_hold(options_.required, world_, known_).has_value() &&
                           (extent_.complete() || !world_.traits().can_fault);
    if (is_awaited && goes_on() && !(extent_.complete() && knows_design()))
      search(is_enough ? with_states(budget_, scaled_effort(game_, courteous_states)) : budget_);
    look_further_for_faults(game_, budget_, extent_, options_.reach);
    if (options_.offers_coarser && !extent_.complete() && !is_enough && goes_on())
      known_.coarser = coarser_game(world_, budget_);
    return merged(extent_.complete() || goes_on() ? extent_.ending : Ending::interrupted);
  }

 private:
  bool goes_on() const { return goes_on_; }
  bool knows_design() const {
    return known_.solvable() && known_.knows_dead_ends() && known_.knows_pickups();
  }

  Findings merged(Ending ending) const {
    Findings all = known_;
    std::tie(all.ending, all.states, all.depth, all.positions, all.faults, all.random_ticks) = std::tie(
        ending, extent_.states, extent_.depth, extent_.positions, extent_.faults, extent_.random_ticks);
    // The search for positions may have gone deeper than any that would have seen a win.
    if (!known_.has_no_win && !(known_.win && known_.win->shortest))
      all.depth = std::min(all.depth, depth_with_no_win_);
    return all;
  }

  void tell() const {
    if (options_.meanwhile) options_.meanwhile(merged(Ending::under_way));
  }

  /// Of a search that stopped at wins.
  void learn(const Findings& found) {
    if (found.win && (!known_.win || !known_.win->shortest)) known_.win = found.win;
    if (found.dead_end) known_.dead_end = found.dead_end;
    for (std::size_t i = 0; i < found.reached.size(); ++i)
      known_.reached[i] = known_.reached[i] || found.reached[i];
    for (const std::vector<Keys>& keys : found.pickup_keys) {
      if (std::ranges::count(known_.pickup_keys, keys) == 0) known_.pickup_keys.push_back(keys);
    }
    depth_with_no_win_ = std::max(depth_with_no_win_, found.depth);
    known_.has_no_win = known_.has_no_win || found.has_no_win;
    known_.has_no_dead_end = known_.has_no_dead_end || found.has_no_dead_end || found.has_no_win;
    known_.reaches_no_more = known_.reaches_no_more || found.reaches_no_more;
    tell();
  }

  void take_extent(const Findings& found) {
    if (found.complete() || found.states >= extent_.states) extent_ = found;
  }

  void search(const Budget& budget) {
    const Meanwhile on_win = [this](const Findings& found) { learn(found); };
    const bool goals_wait = std::ranges::any_of(
        world_.goals(), [&](BodyIndex goal) { return world_.parts().has_needs(world_.body(goal)); });
    if (!goals_wait && !(world_.traits().can_fault && world_.goals().empty())) {
      const Findings found =
          search_exactly(world_, HalvesAim::design_and_positions, budget, options_.reach, on_win);
      if (found.ending != Ending::answered) take_extent(found);
      learn(found);
      if (found.ending != Ending::answered) return;
    }
    if (!extent_.complete()) search_without_goals(budget);
    if (!knows_design() && !world_.goals().empty() && goes_on())
      learn(search_exactly(world_, HalvesAim::design, budget, options_.reach, on_win));
  }

  /// No tick reads a goal, so what only goals need is left out of this search.
  void search_without_goals(const Budget& budget) {
    Scene scene = world_.scene();
    for (const BodyIndex goal : world_.goals()) scene.bodies[goal].needs = {};
    const Findings found = search_exactly(World(std::move(scene), &world_.ruleset()), HalvesAim::faults,
                                          budget, options_.reach, [this](const Findings& so_far) {
                                            if (so_far.faults.empty()) return;
                                            take_extent(so_far);
                                            tell();
                                          });
    take_extent(found);
    // With all that can be taken in hand at once, are there still too few goals that would count?
    State best = world_.start();
    for (std::uint32_t i = 0; i < found.reached.size(); ++i) best.set_taken(i, found.reached[i]);
    const auto waits = [&](BodyIndex goal) { return world_.is_waiting(goal, best); };
    const bool is_shut = world_.rules().win == Winning::any ? std::ranges::all_of(world_.goals(), waits)
                                                            : std::ranges::any_of(world_.goals(), waits);
    if (world_.goals().empty() || is_shut)
      learn({.reached = found.reached,
             .pickup_keys = found.pickup_keys,
             .has_no_win = found.reaches_no_more,
             .reaches_no_more = found.reaches_no_more});
  }

  void guess() {
    if (!known_.solvable() && goes_on() && DeadCrates::of(world_))
      learn(search_whole_states(world_, Aim::first_win, budget_));
    if (!known_.solvable() && goes_on())
      learn({.win = guided_win(game_, scaled_effort(game_, quick_ticks), budget_)});
    if (known_.knows_pickups()) return;
    if (known_.win) add_pickup_keys(game_, known_.win->keys, known_);
    pickups_from_cells(game_, scaled_effort(game_, quick_ticks), budget_, known_);
    tell();
  }

  const Simulation& game_;
  const World& world_;
  Budget budget_;
  bool goes_on_ = true;
  const CheckOptions& options_;
  /// The answers about wins, dead ends and pickups.
  Findings known_;
  std::size_t depth_with_no_win_ = 0;
  /// Of the search for faults and positions that went furthest.
  Findings extent_{.ending = Ending::interrupted};
};

/// `search_breadth_first`, and where that stops short, random and guided play for what is still wanted.
Findings search_any_game(const Simulation& game, EventMask watched, EventMask enough, const Budget& budget,
                         const CheckOptions& options = {}) {
  constexpr std::size_t random_ticks = 8'000'000;
  Findings findings = search_breadth_first(game, watched, enough, budget, options.reach, options.meanwhile);
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  if (options.meanwhile) options.meanwhile(findings);
  if (watched != 0)
    play_at_random(game, std::min(scaled_effort(game, random_ticks), budget.states), budget, findings,
                   options.reach);
  if (enough == fault_mask) return findings;
  // A state that cannot be saved is reached by playing again from the start, and these two go back to many.
  constexpr std::size_t cost_of_going_back = 500;
  const std::size_t ticks =
      scaled_effort(game, quick_ticks) / (findings.ending == Ending::hidden_state ? cost_of_going_back : 1);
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
  if (!world.traits().can_fault) return search_exactly(world, HalvesAim::design_and_positions, budget);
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

  // A guided try comes early, so that whoever interrupts a long search is likely to have a win to show for
  // it.
  Findings findings = shortest_win(world, with_states(budget, scaled_effort(game, first_states)));
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  findings.win = guided_win(game, scaled_effort(game, quick_ticks), budget);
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
    return Checker(game, budget, options).run();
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
