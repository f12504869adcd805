#include "core/search/quick/quick_check.hpp"

#include "core/search/guided/cell_search.hpp"
#include "core/search/guided/guided_search.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/quick/reasons.hpp"
#include "core/search/quick/resting.hpp"
#include "core/search/quick/traps.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {

QuickCheck::QuickCheck(const Simulation& game, const Budget& budget, Findings& known, ReachRecorder* reach,
                       std::function<void()> tell)
    : game_(game),
      world_(*game.now().world),
      budget_(budget),
      known_(known),
      reach_(reach),
      tell_(std::move(tell)),
      terrains_(world_) {
  const Vec2 player = world_.bounds(world_.player()).size();
  cell_ = std::max(std::min(player.x, player.y), 4);
}

/// A level that is larger than a few screens gets more, in proportion.
std::size_t QuickCheck::ticks(std::size_t wanted) const {
  constexpr double usual_cells = 8000;
  const double area = envelope_ ? static_cast<double>(envelope_->positions().count()) : 0;
  const double scale =
      std::clamp(area / cell_ / cell_ / usual_cells, std::max(static_cast<double>(effort_), 1.0), 10.0);
  return budget_.ticks(scaled_effort(game_, static_cast<std::size_t>(static_cast<double>(wanted) * scale)));
}

void QuickCheck::bound() {
  if (std::exchange(is_bounded_, true) || game_.now().won) return;
  envelope_ = Envelope::from(terrains_, world_.start());
  if (!envelope_) return;
  if (reach_ != nullptr) reach_->note_bounds(envelope_->positions());
  Reasons reasons(terrains_, *envelope_);
  if (!world_.goals().empty() && !envelope_->may_win()) {
    known_.has_no_win = known_.has_no_dead_end = true;
    known_.why_no_win = reasons.for_no_win();
    std::ranges::copy_if(world_.goals(), std::back_inserter(known_.goals_ruled_out),
                         [&](BodyIndex goal) { return !envelope_->may_fill(goal); });
  }
  const std::vector<BodyIndex>& pickups = world_.parts().pickups();
  constexpr std::size_t most_reasons = 100;
  for (std::uint32_t i = 0; i < pickups.size(); ++i) {
    if (!envelope_->may_take(i))
      known_.ruled_out.emplace(
          i, known_.ruled_out.size() < most_reasons ? reasons.for_missing(pickups[i]) : Reason{});
  }
  tell_();
}

void QuickCheck::take_win(std::vector<Keys> keys) {
  constexpr std::size_t shrinking_ticks = 150'000;
  if (known_.win) return;
  known_.win = shrunk(game_, {EventKind::win, std::move(keys), false}, shrinking_ticks, budget_);
}

void QuickCheck::run_map(CoarseMap::Grain grain, std::size_t most_ticks, bool to_the_end) {
  CoarseMap map(*game_.fresh(), grain);
  map.explore(ticks(most_ticks), budget_, reach_, [&] {
    if (to_the_end || (wants_win() && !map.win())) return false;
    for (std::uint32_t i = 0; i < known_.reached.size(); ++i) {
      if (!known_.knows_pickup(i) && !map.takes()[i]) return false;
    }
    return true;
  });
  map.add_takings(known_);
  if (map.win()) take_win(*map.win());
  if (!map_) map_.emplace(std::move(map));
  tell_();
}

void QuickCheck::map() {
  bound();
  if (map_ || (world_.traits().can_fault && known_.knows_design())) return;
  run_map({cell_, false}, 2'000'000, true);
  if (map_) spread_ = Spread(*map_, cell_);
}

void QuickCheck::take_traps(std::vector<Trap> traps) {
  if (!traps.empty() && traps[0].is_proved && !known_.dead_end)
    known_.dead_end = {traps[0].keys, traps[0].last_outside, false};
  known_.traps = std::move(traps);
}

void QuickCheck::look_for_traps() {
  map();
  if (known_.has_no_dead_end || world_.traits().can_fault || std::exchange(has_sought_traps_, true)) return;
  const Envelope* envelope = envelope_ ? &*envelope_ : nullptr;
  std::vector<Trap> traps;
  if (auto push = find_dead_push(world_, ticks(200'000) / 4)) {
    traps.push_back(*std::move(push));
  } else if (envelope != nullptr && envelope->stirs_pushables()) {
    CoarseMap pushing(*game_.fresh(), {cell_, true});
    pushing.explore(ticks(600'000), budget_, reach_, [] { return false; });
    if (pushing.win()) take_win(*pushing.win());
    pushing.add_takings(known_);
    traps = find_traps(game_, pushing, terrains_, envelope, ticks(600'000), budget_, reach_);
  } else if (map_) {
    traps = find_traps(game_, *map_, terrains_, envelope, ticks(600'000), budget_, reach_);
  }
  if (!budget_.goes_on({Method::mapping, map_ ? map_->spots().size() : 0})) return;
  take_traps(std::move(traps));
  if (!known_.dead_end && envelope != nullptr)
    known_.has_no_dead_end = proves_no_dead_end(*envelope, ticks(1'500'000), budget_);
  tell_();
}

void QuickCheck::persist(std::size_t effort) {
  look_for_traps();
  const std::size_t spent = std::exchange(effort_, std::max(effort_, effort));
  if (effort <= spent) return;
  if (wants_win() || !known_.knows_pickups())
    run_map({std::max(cell_ / 2, 1), false}, wants_win() ? 1'500'000 : 700'000, false);
  if (wants_win()) {
    known_.win = guided_win(game_, ticks(1'000'000), budget_);
    if (known_.win) add_pickup_keys(game_, known_.win->keys, known_);
  }
  pickups_from_cells(game_, ticks(500'000), budget_, known_);
  tell_();
}

}  // namespace shadowbox
