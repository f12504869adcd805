// A best-first search that keeps one state for each coarse arrangement of the bodies, and holds each key set
// until that arrangement changes. It takes turns between the state that seems nearest to a win and the most
// novel one, which is what gets a crate pushed to a ledge that is nowhere near the goal. When it runs out of
// arrangements it starts again with finer ones.

#include "core/search/guided/guided_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <queue>

#include "core/search/code_set.hpp"
#include "core/search/guided/arrangements.hpp"
#include "core/search/guided/cell_search.hpp"
#include "core/search/guided/guide.hpp"
#include "core/search/guided/random_play.hpp"
#include "core/search/replay.hpp"

namespace shadowbox {
namespace {

constexpr std::uint8_t longest_hold = 12;
/// With no key, for something that travels.
constexpr std::uint8_t longest_wait = 200;

struct Node {
  std::uint32_t parent = 0;
  KeySet keys = 0;
  std::uint8_t ticks = 0;
  bool expanded = false;
};

/// The lowest rank comes first, and then the oldest node.
using Entry = std::pair<std::int64_t, std::uint32_t>;
using Queue = std::priority_queue<Entry, std::deque<Entry>, std::greater<>>;

class Round {
 public:
  Round(const Simulation& game, Guide& guide, std::int32_t cell)
      : game_(game.fresh()), guide_(guide), arrangements_(*game.now().world, cell) {
    is_new(arrangements_.of(*game_));
    add({});
  }

  std::size_t nodes() const { return nodes_.size(); }
  std::size_t ticks() const { return ticks_; }
  std::size_t memory() const {
    return nodes_.size() * (sizeof(Node) + 2 * sizeof(Entry)) * 9 / 8 + seen_.memory() * 5 / 2 +
           states_.memory();
  }
  bool exhausted() const { return queues_[0].empty() || queues_[1].empty(); }

  /// Expands one node, and returns the keys of any win.
  std::optional<std::vector<Keys>> step() {
    Queue& queue = queues_[steps_++ % 2];
    const std::uint32_t parent = queue.top().second;
    queue.pop();
    if (std::exchange(nodes_[parent].expanded, true)) return std::nullopt;
    game_->load_key(states_[parent]);
    const Snapshot& now = game_->now();
    const Word left = arrangements_.of(*game_);
    for (KeySets due = game_->likely_keys(arrangements_.cell()); due != 0; due &= due - 1) {
      const auto keys = static_cast<KeySet>(std::countr_zero(due));
      game_->load_key(states_[parent]);
      const std::uint8_t longest =
          keys == 0 && !now.world->parts().teams().empty() ? longest_wait : longest_hold;
      Word motion = 0;
      for (Node node{parent, keys, 1}; node.ticks <= longest; ++node.ticks) {
        ++ticks_;
        game_->step(keys_in(keys), nullptr);
        if (now.won) return keys_to(node);
        if (now.lost) break;
        const Word reached = arrangements_.of(*game_);
        if (reached != left && is_new(reached)) add(node);
        if (reached != left) break;
        const Word before = std::exchange(motion, game_->motion_hash());
        if (node.ticks > 1 && motion == before) break;
      }
    }
    return std::nullopt;
  }

 private:
  bool is_new(Word feature) {
    feature_[0] = feature | 1U;
    return seen_.insert(feature_.data(), hash_of(feature_.data(), 1));
  }

  /// 0 if some body is where it has never been, 1 if that goes for the player and one pushable together,
  /// else 2. Each count of filled goals starts afresh.
  std::int64_t staleness(std::size_t goals_filled) {
    const Word player = arrangements_.player_place(*game_) + goals_filled * 2;
    bool single = is_new(mixed(player, 1));
    bool pair = false;
    for (const BodyIndex pushable : arrangements_.followed()) {
      const Word body = arrangements_.place(game_->now(), pushable) + goals_filled * 2;
      single = is_new(body) || single;
      pair = is_new(mixed(player + 1, body)) || pair;
    }
    return single ? 0 : (pair ? 1 : 2);
  }

  void add(const Node& node) {
    const auto number = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    states_.put(number, *game_);
    const auto [distance, goals_filled] = guide_.estimate(game_->now());
    queues_[0].emplace(distance, number);
    queues_[1].emplace((staleness(goals_filled + game_->now().pickups_taken()) << 48U) + distance, number);
  }

  std::vector<Keys> keys_to(Node node) const {
    std::vector<Keys> keys;
    for (; node.ticks > 0; node = nodes_[node.parent])
      keys.insert(keys.end(), node.ticks, keys_in(node.keys));
    return {keys.rbegin(), keys.rend()};
  }

  std::unique_ptr<Simulation> game_;
  Guide& guide_;
  Arrangements arrangements_;
  std::deque<Node> nodes_;
  KeyList states_;
  std::vector<Word> feature_{0};
  CodeSet seen_{sizeof(Word)};
  std::array<Queue, 2> queues_;
  std::size_t steps_ = 0;
  std::size_t ticks_ = 0;
};

std::optional<std::vector<Keys>> best_first(const Simulation& game, Guide& guide, std::size_t ticks,
                                            const Budget& budget) {
  const Vec2 player = game.now().placed(game.now().world->player()).bounds().size();
  std::size_t played = 0;
  std::size_t stored = 0;
  for (std::int32_t cell = std::max(std::min(player.x, player.y) / 2, 1); cell > 0; cell /= 2) {
    Round round(game, guide, cell);
    while (!round.exhausted()) {
      const double spent = static_cast<double>(played + round.ticks()) / static_cast<double>(ticks);
      if (spent >= 1 || stored + round.nodes() >= budget.states || round.memory() > budget.memory ||
          !budget.goes_on({Method::guided, stored + round.nodes(), 0, spent}))
        return std::nullopt;
      if (auto keys = round.step()) return keys;
    }
    played += round.ticks();
    stored += round.nodes();
  }
  return std::nullopt;
}

}  // namespace

std::optional<Example> guided_win(const Simulation& game, std::size_t ticks, const Budget& budget) {
  ticks = budget.ticks(ticks);
  Guide guide(*game.now().world);
  // Best first is the better at pushing, and random play from cells at gathering speed and at waiting.
  std::array searches{best_first, win_from_cells};
  if (game.may_keep_moving()) std::ranges::reverse(searches);
  for (const auto search : searches) {
    auto keys = search(game, guide, search == win_from_cells ? ticks / 2 : ticks, budget);
    // These searches jump from state to state, which misleads a script that hides some of its own.
    if (keys && (play_afresh(game, *keys) & mask_of(EventKind::win)) != 0)
      return shrunk(game, {EventKind::win, *std::move(keys), false}, ticks / 3, budget);
  }
  return std::nullopt;
}

}  // namespace shadowbox
