#include "core/search/proofs.hpp"
#include "core/search/exhaustive/dead_crates.hpp"
#include "core/search/exhaustive/survey.hpp"
#include "core/search/guided/guided_search.hpp"
#include "core/search/guided/roaming.hpp"
#include "core/search/guided/trials.hpp"
#include "core/search/level_size.hpp"
#include "core/search/replay.hpp"
#include "core/search/scripts/script_search.hpp"
#include "core/search/states/state_code.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

namespace {

constexpr std::size_t quick_ticks = 10'000'000;

Budget with_states(Budget budget, std::size_t most) {
  budget.states = std::min(budget.states, most);
  return budget;
}

/// A survey that runs out of memory is followed by the slower search, if that has room for many more states.
Findings exhaust(const World& world, SurveyAim aim, const Budget& budget, ReachRecorder* reach = nullptr,
                 const Meanwhile& meanwhile = {}) {
  Findings surveyed = survey(world, aim, budget, reach, meanwhile);
  const std::size_t bytes =
      StateCoder(world, StateCoder::Twins::told_apart, StateCoder::Share::what_matters).bytes();
  if (surveyed.ending != Ending::memory_limit || surveyed.states * (bytes * 5 / 4 + 2) > budget.memory ||
      (aim == SurveyAim::design && surveyed.win))
    return surveyed;
  const bool wants_win = aim == SurveyAim::first_win || aim == SurveyAim::design;
  Findings explored = explore(
      world,
      wants_win ? Aim::first_win : (aim == SurveyAim::first_fault ? Aim::first_fault : Aim::everything),
      budget, reach);
  if (!explored.complete() && explored.states <= surveyed.states) {
    surveyed.ending = explored.ending;
    return surveyed;
  }
  explored.reached = surveyed.reached;
  explored.pickup_keys = surveyed.pickup_keys;
  explored.dead_end = surveyed.dead_end;
  explored.has_no_dead_end = surveyed.has_no_dead_end;
  explored.reaches_no_more = surveyed.reaches_no_more;
  return explored;
}

/// Random play gets about as much work as the search had.
void look_further_for_faults(const World& world, const Budget& budget, Findings& findings,
                             ReachRecorder* reach) {
  constexpr std::size_t most_random_ticks = 20'000'000;
  if (!findings.complete() && findings.ending != Ending::interrupted && world.ruleset().traits.skips)
    play_at_random(world, std::min(scaled_effort(world, most_random_ticks), findings.states), budget,
                   findings, reach);
}

/// Gathers the answers of several searches.
class Checker {
 public:
  Checker(const World& world, const Budget& budget, const CheckOptions& options)
      : world_(world), budget_(budget), options_(options) {
    if (budget.watch)
      budget_.watch = [this, &budget](const Progress& progress) {
        return goes_on_ = goes_on_ && budget.watch(progress);
      };
    known_.ending = Ending::under_way;
    known_.reached.resize(world.parts().pickups().size());
    known_.has_no_win = known_.has_no_dead_end = world.goals().empty();
  }

  Findings run() {
    constexpr std::size_t first_states = 300'000;
    constexpr std::size_t courteous_states = 3'000'000;
    tell();
    // Whoever waits for answers gets those of a guided search before the long one.
    const Budget brief = with_states(budget_, scaled_effort(world_, first_states));
    const bool is_awaited =
        (options_.guides_early || !options_.required.empty()) && brief.states < budget_.states;
    search(is_awaited ? brief : budget_);
    guess();
    const bool is_enough = !options_.required.empty() &&
                           all_hold(options_.required, world_, known_).has_value() &&
                           (extent_.complete() || !world_.ruleset().traits.skips);
    if (is_awaited && goes_on() && !(extent_.complete() && knows_design()))
      search(is_enough ? with_states(budget_, scaled_effort(world_, courteous_states)) : budget_);
    look_further_for_faults(world_, budget_, extent_, options_.reach);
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
    if (!goals_wait && !(world_.ruleset().traits.skips && world_.goals().empty())) {
      const Findings found = exhaust(world_, SurveyAim::design_and_positions, budget, options_.reach, on_win);
      if (found.ending != Ending::answered) take_extent(found);
      learn(found);
      if (found.ending != Ending::answered) return;
    }
    if (!extent_.complete()) search_without_goals(budget);
    if (!knows_design() && !world_.goals().empty() && goes_on())
      learn(exhaust(world_, SurveyAim::design, budget, options_.reach, on_win));
  }

  /// No tick reads a goal, so what only goals need is left out of this search.
  void search_without_goals(const Budget& budget) {
    Scene scene = world_.scene();
    for (const BodyIndex goal : world_.goals()) scene.bodies[goal].needs = {};
    const Findings found = exhaust(World(std::move(scene), &world_.ruleset()), SurveyAim::faults, budget,
                                   options_.reach, [this](const Findings& so_far) {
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
      learn(explore(world_, Aim::first_win, budget_));
    if (!known_.solvable() && goes_on())
      learn({.win = guided_win(world_, scaled_effort(world_, quick_ticks), budget_)});
    if (known_.knows_pickups()) return;
    if (known_.win) add_pickup_keys(world_, known_.win->keys, known_);
    roam_for_pickups(world_, scaled_effort(world_, quick_ticks), budget_, known_);
    tell();
  }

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

/// `search_script`, and where that stops short, random and guided play for what is still wanted.
Findings prove_script(const World& world, EventMask watched, EventMask enough, const Budget& budget,
                      const CheckOptions& options = {}) {
  constexpr std::size_t random_ticks = 8'000'000;
  Findings findings = search_script(world, watched, enough, budget, options.reach, options.meanwhile);
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  if (options.meanwhile) options.meanwhile(findings);
  if (watched != 0)
    play_at_random(world, std::min(scaled_effort(world, random_ticks), budget.states), budget, findings,
                   options.reach);
  if (enough == fault_mask) return findings;
  // A state that cannot be saved is reached by playing again from the start, and these two go back to many.
  constexpr std::size_t cost_of_going_back = 500;
  const std::size_t ticks =
      scaled_effort(world, quick_ticks) / (findings.ending == Ending::hidden_state ? cost_of_going_back : 1);
  if (findings.ending == Ending::hidden_state && !findings.caches.empty()) return findings;
  if (!findings.win && world.has_goal()) findings.win = guided_win(world, ticks, budget);
  if (enough == 0) roam_for_pickups(world, ticks, budget, findings);
  return findings;
}

/// Where crates can stand in for each other or be given up on, that saves more than remembering ticks does.
Findings shortest_win(const World& world, const Budget& budget) {
  const bool is_puzzle = StateCoder(world, StateCoder::Twins::alike).has_twins() || DeadCrates::of(world);
  return is_puzzle ? explore(world, Aim::first_win, budget) : exhaust(world, SurveyAim::first_win, budget);
}

Findings first_fault_or_win(const World& world, const Budget& budget) {
  if (is_scripted(world.rules())) return prove_script(world, fault_mask, fault_mask, budget);
  if (!world.ruleset().traits.skips) return exhaust(world, SurveyAim::design_and_positions, budget);
  Findings findings = exhaust(world, SurveyAim::first_fault, budget);
  look_further_for_faults(world, budget, findings, nullptr);
  if (findings.complete() && findings.faults.empty() && !world.goals().empty()) {
    const Findings solved = shortest_win(world, budget);
    findings.win = solved.win;
    if (!solved.complete()) findings.ending = solved.ending;
  }
  return findings;
}

Findings search_for_win(const World& world, const Budget& budget, Win wanted, const Meanwhile& meanwhile) {
  constexpr std::size_t first_states = 200'000;
  constexpr std::size_t patient_ticks = 100'000'000;
  if (is_scripted(world.rules())) return prove_script(world, 0, mask_of(EventKind::win), budget);
  if (world.goals().empty()) return {.has_no_win = true};

  // A guided try comes early, so that whoever interrupts a long search is likely to have a win to show for
  // it.
  Findings findings = shortest_win(world, with_states(budget, scaled_effort(world, first_states)));
  if (findings.complete() || findings.ending == Ending::interrupted) return findings;
  findings.win = guided_win(world, scaled_effort(world, quick_ticks), budget);
  if (findings.win && wanted == Win::any) return findings;
  if (findings.win && meanwhile) meanwhile(findings);

  Findings longer = shortest_win(world, budget);
  if (longer.complete()) return longer;
  findings.ending = longer.ending;
  findings.states = std::max(findings.states, longer.states);
  findings.depth = std::max(findings.depth, longer.depth);
  if (!findings.win && wanted == Win::shortest && findings.ending != Ending::interrupted)
    findings.win = guided_win(world, scaled_effort(world, patient_ticks), budget);
  return findings;
}

/// Every answer leaves through here, so none is shown before its examples have been played again.
/// `search(tell)` gives the findings, and may tell of some before its end.
template <class Search>
Findings replayed(const World& world, const Meanwhile& meanwhile, Search search) {
  ExampleReplay replay(world);
  const Meanwhile tell = [&](const Findings& so_far) {
    replay.confirm(so_far);
    meanwhile(so_far);
  };
  Findings findings = search(meanwhile ? tell : meanwhile);
  replay.confirm(findings);
  return findings;
}

}  // namespace

Findings check(const World& world, const Budget& budget, CheckOptions options) {
  const Meanwhile meanwhile = options.meanwhile;
  return replayed(world, meanwhile, [&](const Meanwhile& tell) {
    options.meanwhile = tell;
    if (is_scripted(world.rules())) return prove_script(world, fault_mask, 0, budget, options);
    return Checker(world, budget, options).run();
  });
}

Findings find_first_fault(const World& world, const Budget& budget) {
  return replayed(world, {}, [&](const Meanwhile&) { return first_fault_or_win(world, budget); });
}

Findings solve(const World& world, const Budget& budget, Win wanted, const Meanwhile& meanwhile) {
  return replayed(world, meanwhile,
                  [&](const Meanwhile& tell) { return search_for_win(world, budget, wanted, tell); });
}

std::optional<Example> first_example(const World& world, EventKind kind, const Budget& budget) {
  const Findings found = replayed(world, {}, [&](const Meanwhile&) {
    return is_scripted(world.rules()) ? search_script(world, mask_of(kind), mask_of(kind), budget)
                                      : explore_until(world, kind, budget);
  });
  if (kind == EventKind::win) return found.win;
  return found.faults.empty() ? std::nullopt : std::optional{found.faults[0]};
}

}  // namespace shadowbox
