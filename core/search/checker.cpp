#include "core/search/checker.hpp"

#include "core/search/exact/dead_crates.hpp"
#include "core/search/exact/exact_search.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/quick/quick_check.hpp"

namespace shadowbox {
namespace {

/// Most small levels are searched in full sooner than they are mapped. So the exact search starts, and pauses
/// for the quick check once it has proved not to be brief.
class Checker {
 public:
  Checker(const Simulation& game, const Budget& budget, const CheckOptions& options)
      : game_(game),
        world_(*game.now().world),
        budget_(budget),
        options_(options),
        quick_(game, budget_, known_, options.reach, [this] { tell(); }),
        patience_(has_fine_speeds(world_) ? 0 : scaled_effort(game, brief_states)) {
    if (budget.watch)
      budget_.watch = [this, &budget](const Progress& progress) {
        return goes_on_ = goes_on_ && budget.watch(progress);
      };
    known_.ending = Ending::under_way;
    known_.reached.resize(world_.parts().pickups().size());
    known_.has_no_win = known_.has_no_dead_end = world_.goals().empty();
  }

  Findings run() {
    constexpr std::size_t full_effort = 10;
    tell();
    if (options_.is_quick) quick_.look_for_traps();
    if (options_.is_quick && !known_.solvable() && world_.pushables().empty()) quick_.persist(1);
    Budget exact = budget_;
    exact.watch = [this](const Progress& progress) {
      return budget_.goes_on(progress) && lets_go_on(progress);
    };
    search(exact);
    if (extent_.complete() && known_.knows_design()) {
      explain();
    } else if (stop_ != Ending::settled) {
      persist(1);
      if (!options_.is_quick && !is_settled()) persist(full_effort);
    }
    if (!extent_.complete() && goes_on()) extent_.ending = stop_.value_or(extent_.ending);
    look_further_for_faults(game_, budget_, extent_, options_.reach);
    return merged(extent_.complete() || goes_on() ? extent_.ending : Ending::interrupted);
  }

 private:
  bool goes_on() const { return goes_on_; }
  /// With the shortest of each example.
  bool is_exactly_known() const {
    return known_.knows_design() && (!known_.win || known_.win->shortest) &&
           (!known_.dead_end || known_.dead_end->shortest);
  }
  bool is_settled() const {
    return !options_.required.empty() && (extent_.complete() || !world_.traits().can_fault) &&
           all_hold(options_.required, world_, merged(Ending::under_way)).has_value();
  }

  /// Is asked as the exact search goes. It looks only at counts, so the answer does not depend on the
  /// machine.
  bool lets_go_on(const Progress& progress) {
    constexpr double long_search = 15'000'000;
    const double many_to_play = known_.solvable() ? 2'000'000 : 700'000;
    if (stop_ || progress.method != Method::exhaustive) return !stop_;
    spent_ += progress.states - (progress.states >= last_.states ? last_.states : 0);
    const bool is_new_layer = std::exchange(last_, progress).depth != progress.depth;
    const bool is_awaited = options_.is_quick || !options_.required.empty();
    const double share_played = progress.share_played();
    const bool is_hard_work = 8 * static_cast<double>(spent_) * share_played > static_cast<double>(patience_);
    if (spent_ < (is_awaited ? patience_ / 16 : patience_) && !is_hard_work) return true;
    if (std::exchange(has_paused_, true) && !is_new_layer) return true;
    quick_.map();
    const double expected = std::max(static_cast<double>(spent_), quick_.spread().states_in_all(progress));
    const double worth_playing = static_cast<double>(patience_) / (known_.knows_design() ? 8 : 2);
    const bool is_nearly_over = expected < 3 * static_cast<double>(patience_) &&
                                (!options_.is_quick || expected * share_played < worth_playing);
    if (spent_ < patience_ && is_nearly_over) return true;
    const auto is_beyond = [&] { return quick_.spread().is_beyond(budget_, world_, known_, progress); };
    if (is_awaited || is_beyond() || expected > long_search || expected * share_played > many_to_play) {
      quick_.look_for_traps();
      if (is_awaited && !is_settled()) solve_puzzle();
      if (!is_settled()) quick_.persist(1);
    }
    if (options_.is_quick) {
      stop_ = Ending::quick;
    } else if (is_settled()) {
      stop_ = Ending::settled;
    } else if (is_beyond()) {
      stop_ = Ending::too_large;
    }
    return !stop_ && goes_on();
  }

  void solve_puzzle() {
    constexpr std::size_t quick_states = 1'000'000;
    if (known_.solvable() || !goes_on() || std::exchange(has_tried_puzzle_, true) || !DeadCrates::of(world_))
      return;
    learn(search_whole_states(world_, Aim::first_win,
                              options_.is_quick ? budget_.with_states(quick_states) : budget_));
  }

  void persist(std::size_t effort) {
    solve_puzzle();
    if (goes_on()) quick_.persist(effort);
  }

  /// The exact search has every answer, but not the reasons for bad ones, nor more than one trap.
  void explain() {
    if (known_.dead_end && world_.pushables().empty()) quick_.look_for_traps();
    if (goals_are_out_of_reach(world_, known_) || std::ranges::count(known_.reached, false) > 0)
      quick_.bound();
  }

  Findings merged(Ending ending) const {
    Findings all = known_;
    std::tie(all.ending, all.states, all.depth, all.positions, all.faults, all.random_ticks) = std::tie(
        ending, extent_.states, extent_.depth, extent_.positions, extent_.faults, extent_.random_ticks);
    // The search for positions may have gone deeper than any that would have seen a win.
    if (!known_.has_no_win && !(known_.win && known_.win->shortest))
      all.depth = std::min(all.depth, depth_with_no_win_);
    // Only a level that can be won has dead ends.
    if (!all.win) {
      all.dead_end.reset();
      all.has_no_dead_end = all.has_no_win;
    }
    if (all.has_no_dead_end && !all.dead_end) all.traps.reset();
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
    if (!is_exactly_known() && !world_.goals().empty() && goes_on() && !stop_)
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

  QuickCheck quick_;
  /// The states after which the exact searches pause, and how many they have had.
  std::size_t patience_;
  std::size_t spent_ = 0;
  Progress last_;
  bool has_paused_ = false;
  bool has_tried_puzzle_ = false;
  /// Why they are not to go on.
  std::optional<Ending> stop_;
};

}  // namespace

Findings check_built_in(const Simulation& game, const Budget& budget, const CheckOptions& options) {
  return Checker(game, budget, options).run();
}

}  // namespace shadowbox
