// Keeps the quickest known way to each coarse arrangement, and sets out again from one of them with random
// keys. Quicker ways replace slower ones, so the player tends to arrive at full speed, as a long jump needs.

#include "core/search/guided/cell_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <queue>
#include <random>
#include <unordered_map>
#include <utility>

#include "core/search/guided/arrangements.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {

namespace {

class CellSearch {
 public:
  CellSearch(const Simulation& game, Guide& guide)
      : game_(game.fresh()), guide_(guide), arrangements_(*game.now().world, cell_for(*game.now().world)) {
    keep(0);
  }

  std::size_t spots() const { return spots_.size(); }
  std::size_t ticks() const { return ticks_; }
  std::size_t memory() const {
    constexpr std::size_t in_map_and_queues = 80;
    return spots_.size() * (sizeof(Spot) + in_map_and_queues) + holds_.size() * sizeof(Hold) +
           states_.memory();
  }

  /// The shortest so far.
  const std::optional<std::vector<Keys>>& win() const { return win_; }

  /// `reached`, if given, gains the pickups that are taken.
  void go_out(std::vector<bool>* reached = nullptr) {
    constexpr int holds_in_outing = 8;
    const std::size_t turn = outings_++ % 2;
    const auto [rank, from] = queues_[turn].top();
    queues_[turn].pop();
    if (turn == 0 && rank != spots_[from].outings[0]) return;  // It has been queued again since.
    ++spots_[from].outings[turn];
    enqueue(from, turn);

    game_->load_key(states_[from]);
    const Snapshot& now = game_->now();
    last_kept_ = spots_[from].hold;
    unkept_.clear();
    std::uint32_t depth = spots_[from].depth;
    std::size_t taken = now.pickups_taken();
    for (int hold = 0; hold < holds_in_outing; ++hold) {
      const KeySet keys = any_of(game_->likely_keys(arrangements_.cell()));
      // Two statements, since compilers differ in which operand they evaluate first.
      const auto draw = random_();
      for (std::size_t rest = 1 + draw % (std::size_t{4} << random_() % 4); rest > 0; --rest) {
        ++ticks_;
        game_->step(keys_in(keys), nullptr);
        if (unkept_.empty() || unkept_.back().keys != keys) unkept_.push_back({.keys = keys});
        ++unkept_.back().ticks;
        if (now.lost || (win_ && reached == nullptr && depth + 1 >= win_->size())) return;
        for (std::uint32_t pickup = 0;
             reached != nullptr && now.pickups_taken() != taken && pickup < reached->size(); ++pickup) {
          if (!now.is_gone(now.world->parts().pickups()[pickup]) || (*reached)[pickup]) continue;
          (*reached)[pickup] = true;
          takings_.emplace_back(pickup, keep_holds());
        }
        taken = now.pickups_taken();
        if (now.won) {
          win_ = keys_to(keep_holds());
          return;
        }
        keep(++depth);
      }
    }
  }

  /// Adds the pickups that were taken, with their keys. The last first, since its way may take others.
  void add_takings(Findings& findings) {
    for (; !takings_.empty(); takings_.pop_back()) {
      const auto [pickup, hold] = takings_.back();
      if (!findings.reached[pickup]) add_pickup_keys(*game_, keys_to(hold), findings);
    }
  }

 private:
  /// Keys that are held for a while, after those of another hold. Hold 0 is the start.
  struct Hold {
    std::uint32_t after = 0;
    std::uint16_t ticks = 0;
    KeySet keys = 0;
  };
  /// The quickest way that is known to an arrangement.
  struct Spot {
    std::uint32_t hold = 0;
    std::uint32_t depth = 0;
    std::int64_t distance = 0;
    /// By queue.
    std::array<std::int32_t, 2> outings{};
  };
  using Ranked = std::pair<std::int64_t, std::uint32_t>;

  static std::int32_t cell_for(const World& world) {
    const Vec2 player = world.bounds(world.player()).size();
    return std::max(std::min(player.x, player.y), 2);
  }

  KeySet any_of(KeySets sets) {
    for (std::size_t skipped = random_() % static_cast<std::size_t>(std::popcount(sets)); skipped > 0;
         --skipped)
      sets &= sets - 1;
    return static_cast<KeySet>(std::countr_zero(sets));
  }

  /// One queue has the least tried first. The other favours what seems near a win, until that is well tried.
  void enqueue(std::uint32_t spot, std::size_t queue) {
    const std::int64_t outings = spots_[spot].outings[queue];
    queues_[queue].emplace(queue == 0 ? outings : spots_[spot].distance + outings * 8 * arrangements_.cell(),
                           spot);
  }

  std::uint32_t keep_holds() {
    for (const Hold& hold : unkept_) {
      holds_.push_back({last_kept_, hold.ticks, hold.keys});
      last_kept_ = static_cast<std::uint32_t>(holds_.size() - 1);
    }
    unkept_.clear();
    return last_kept_;
  }

  /// Keeps the state if its arrangement is new, or was never reached so soon.
  void keep(std::uint32_t depth) {
    const auto [place, fresh] =
        numbers_.try_emplace(arrangements_.of(*game_), static_cast<std::uint32_t>(spots_.size()));
    const std::uint32_t spot = place->second;
    if (!fresh && spots_[spot].depth <= depth) return;
    if (fresh) {
      spots_.push_back({.distance = guide_.estimate(game_->now()).distance});
      for (std::size_t queue = 0; queue < queues_.size(); ++queue) enqueue(spot, queue);
    }
    if (std::exchange(spots_[spot].outings[0], 0) != 0) enqueue(spot, 0);
    spots_[spot].hold = keep_holds();
    spots_[spot].depth = depth;
    states_.put(spot, *game_);
  }

  std::vector<Keys> keys_to(std::uint32_t hold) const {
    std::vector<Keys> keys;
    for (; hold != 0; hold = holds_[hold].after)
      keys.insert(keys.end(), holds_[hold].ticks, keys_in(holds_[hold].keys));
    return {keys.rbegin(), keys.rend()};
  }

  std::unique_ptr<Simulation> game_;
  Guide& guide_;
  Arrangements arrangements_;
  std::mt19937_64 random_{1};  // Its numbers are the same everywhere, unlike a distribution's.
  std::deque<Hold> holds_{Hold{}};
  std::uint32_t last_kept_ = 0;
  std::vector<Hold> unkept_;
  std::deque<Spot> spots_;
  KeyList states_;
  std::unordered_map<Word, std::uint32_t> numbers_;
  std::array<std::priority_queue<Ranked, std::deque<Ranked>, std::greater<>>, 2> queues_;
  std::optional<std::vector<Keys>> win_;
  /// Each pickup's number, and the hold that took it.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> takings_;
  std::size_t outings_ = 0;
  std::size_t ticks_ = 0;
};

}  // namespace

std::optional<std::vector<Keys>> win_from_cells(const Simulation& game, Guide& guide, std::size_t ticks,
                                                const Budget& budget) {
  CellSearch search(game, guide);
  std::size_t last = ticks;
  while (search.ticks() < last && search.spots() < budget.states && search.memory() <= budget.memory &&
         budget.goes_on({Method::guided, search.spots(), 0,
                         static_cast<double>(search.ticks()) / static_cast<double>(last)})) {
    search.go_out();
    // The first win is a roundabout one, and a little more effort shortens it a great deal.
    if (search.win()) last = std::min(last, 2 * search.ticks() + ticks / 8);
  }
  return search.win();
}

void pickups_from_cells(const Simulation& game, std::size_t ticks, const Budget& budget, Findings& findings) {
  ticks = budget.ticks(ticks);
  std::vector<bool> reached;
  for (std::uint32_t i = 0; i < findings.reached.size(); ++i) reached.push_back(findings.knows_pickup(i));
  if (std::ranges::count(reached, false) == 0 || game.now().won) return;
  Guide guide(*game.now().world);
  CellSearch search(game, guide);
  while (search.ticks() < ticks && search.spots() < budget.states && search.memory() <= budget.memory &&
         std::ranges::count(reached, false) > 0 &&
         budget.goes_on({Method::guided, search.spots(), 0,
                         static_cast<double>(search.ticks()) / static_cast<double>(ticks)}))
    search.go_out(&reached);
  search.add_takings(findings);
}

}  // namespace shadowbox
