#include "core/search/quick/coarse_map.hpp"

#include <bit>
#include <cmath>

#include "core/search/replay.hpp"

namespace shadowbox {

CoarseMap::CoarseMap(Simulation& game, Grain grain)
    : game_(game.fresh()),
      grain_(grain),
      arrangements_(*game.now().world, grain.cell),
      takes_(game.now().world->parts().pickups().size()) {
  game.save_key(key_);
  game_->load_key(key_);
  const Snapshot& now = game_->now();
  has_an_ending_ = now.won || now.lost;
  if (now.won) win_.emplace();
  if (!has_an_ending_) keep(cell_now(), {now.placed(now.world->player()).position});
}

std::size_t CoarseMap::memory() const {
  return cells_.memory() + spots_.capacity() * sizeof(Spot) + keys_.capacity() +
         key_starts_.capacity() * sizeof(std::size_t) + holds_.capacity() * sizeof(holds_[0]) +
         open_.size() * sizeof(Ranked);
}

std::pair<Word, std::size_t> CoarseMap::cell_now() const {
  const Snapshot& now = game_->now();
  const World& world = *now.world;
  const Situation situation = game_->situation(grain_.cell);
  Word hash = mixed(mixed(arrangements_.place(now, world.player()), situation.player), situation.nearby);
  hash = mixed(mixed(hash, situation.pace), situation.needed_count);
  if (grain_.follows_pushables) {
    for (const BodyIndex body : arrangements_.followed()) hash = mixed(hash, arrangements_.place(now, body));
  }
  return {hash, situation.needed_count};
}

std::uint32_t CoarseMap::keep(std::pair<Word, std::size_t> cell, Spot spot) {
  const auto [number, is_new] = cells_.insert(&cell.first, cell.first);
  if (!is_new) return number;
  spots_.push_back(spot);
  game_->save_key(key_);
  key_starts_.push_back(keys_.append(key_).size());
  open_.emplace(spot.ticks - (static_cast<std::int64_t>(cell.second) << 32U), number);
  return number;
}

void CoarseMap::load(std::uint32_t spot) {
  game_->load_key(
      std::string_view(keys_).substr(key_starts_[spot], key_starts_[spot + 1] - key_starts_[spot]));
}

void CoarseMap::hold(std::uint32_t from, KeySet keys, ReachRecorder* reach) {
  constexpr std::uint32_t most_ticks = 16;
  constexpr std::uint32_t most_waited = 200;
  load(from);
  const Snapshot& now = game_->now();
  const World& world = *now.world;
  const std::uint32_t most = keys == 0 && !world.parts().teams().empty() ? most_waited : most_ticks;
  const std::size_t taken = now.pickups_taken();
  Spot spot{spots_[from].position, spots_[from].ticks, from, keys};
  Word motion = 0;
  for (std::uint32_t held = 0; held < most; ++held) {
    ++ticks_;
    ++spot.ticks;
    game_->step(keys_in(keys), nullptr);
    for (std::uint32_t i = 0; now.pickups_taken() != taken && !now.lost && i < takes_.size(); ++i) {
      if (takes_[i] || !now.is_gone(world.parts().pickups()[i])) continue;
      takes_[i] = true;
      takings_.emplace_back(i, spot);
    }
    if (now.won && !win_) win_ = keys_to(spot);
    if (now.won || now.lost) {
      has_an_ending_ = spots_[from].ends = true;
      return;
    }
    const Vec2 before = std::exchange(spot.position, now.placed(world.player()).position);
    if (reach != nullptr) reach->note_state(now);
    if (const auto cell = cell_now(); cell.first != *cells_.code(from)) {
      holds_.emplace_back(keep(cell, spot), from);
      return;
    }
    if (spot.position != before) continue;
    const Word earlier = std::exchange(motion, game_->motion_hash());
    if (motion == earlier) return;
  }
}

void CoarseMap::explore(std::size_t ticks, const Budget& budget, ReachRecorder* reach,
                        const std::function<bool()>& is_enough) {
  constexpr std::size_t spots_to_a_poll = 256;
  constexpr std::size_t most_bytes = 100'000'000;
  for (std::size_t turn = 0; !open_.empty() && ticks_ < ticks && spots_.size() < budget.states; ++turn) {
    if (turn % spots_to_a_poll == 0 &&
        (is_enough() || memory() > std::min(budget.memory, most_bytes) ||
         !budget.goes_on(
             {Method::mapping, spots_.size(), 0, static_cast<double>(ticks_) / static_cast<double>(ticks)})))
      return;
    const std::uint32_t from = open_.top().second;
    open_.pop();
    spots_[from].is_tried = true;
    load(from);
    KeySets due = game_->likely_keys(grain_.cell);
    // The keys that it came by go first, so that a way through the map seldom changes them.
    if (const KeySet same = spots_[from].keys; (due & only(same)) != 0) {
      due &= ~only(same);
      hold(from, same, reach);
    }
    for (; due != 0; due &= due - 1) hold(from, static_cast<KeySet>(std::countr_zero(due)), reach);
  }
}

std::vector<Keys> CoarseMap::keys_to(const Spot& end) const {
  std::vector<Keys> keys;
  for (const Spot* spot = &end; spot->ticks > 0; spot = &spots_[spot->parent])
    keys.insert(keys.end(), spot->ticks - spots_[spot->parent].ticks, keys_in(spot->keys));
  return {keys.rbegin(), keys.rend()};
}

std::vector<Keys> CoarseMap::keys_to(std::uint32_t spot) const { return keys_to(spots_[spot]); }

/// The last first, since its way may take others.
void CoarseMap::add_takings(Findings& findings) const {
  for (auto taking = takings_.rbegin(); taking != takings_.rend(); ++taking) {
    if (!findings.reached[taking->first]) add_pickup_keys(*game_, keys_to(taking->second), findings);
  }
}

}  // namespace shadowbox
