// A best-first search that keeps one state for each coarse arrangement of the bodies, and holds each key set
// until that arrangement changes. It takes turns between the state that seems nearest to a win and the most
// novel one, which is what gets a crate pushed to a ledge that is nowhere near the goal. When it runs out of
// arrangements it starts again with finer ones.

#include "core/search/guided/guided_search.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <queue>

#include "core/rules/variables.hpp"
#include "core/run/run.hpp"
#include "core/search/guided/arrangements.hpp"
#include "core/search/guided/guide.hpp"
#include "core/search/guided/roaming.hpp"
#include "core/search/guided/trials.hpp"
#include "core/search/replay.hpp"
#include "core/search/states/code_set.hpp"
#include "core/search/successors.hpp"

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
  Round(const World& world, Guide& guide, std::int32_t cell)
      : world_(world),
        guide_(guide),
        arrangements_(world, cell),
        coder_(world, StateCoder::Twins::told_apart),
        code_(coder_.words()),
        from_(world.start()),
        state_(from_) {
    is_new(arrangements_.of(state_));
    add({});
  }

  std::size_t nodes() const { return nodes_.size(); }
  std::size_t ticks() const { return ticks_; }
  std::size_t memory() const {
    return nodes_.size() * (sizeof(Node) + 2 * sizeof(Entry) + coder_.words() * sizeof(Word)) * 9 / 8 +
           seen_.memory() * 5 / 2 + coder_.memory();
  }
  bool exhausted() const { return queues_[0].empty() || queues_[1].empty(); }

  /// Expands one node, and returns the keys of any win.
  std::optional<std::vector<Keys>> step() {
    Queue& queue = queues_[steps_++ % 2];
    const std::uint32_t parent = queue.top().second;
    queue.pop();
    if (std::exchange(nodes_[parent].expanded, true)) return std::nullopt;
    std::copy_n(codes_.begin() + static_cast<std::ptrdiff_t>(parent * code_.size()), code_.size(),
                code_.begin());
    coder_.decode(code_.data(), from_);
    const Word left = arrangements_.of(from_);
    for (KeySets due = arrangements_.likely_keys(from_); due != 0; due &= due - 1) {
      const auto keys = static_cast<KeySet>(std::countr_zero(due));
      state_ = from_;
      ticker_.take_positions(world_, state_);
      const std::uint8_t longest = keys == 0 && !world_.parts().teams().empty() ? longest_wait : longest_hold;
      for (Node node{parent, keys, 1}; node.ticks <= longest; ++node.ticks) {
        ++ticks_;
        const Word before = motion(state_);
        ticker_.tick_on(world_, state_, keys_in(keys));
        if (ticker_.has_won(world_, state_)) return keys_to(node);
        if (state_.lost) break;
        const Word reached = arrangements_.of(state_);
        if (reached != left && is_new(reached)) add(node);
        if (reached != left || (node.ticks > 1 && motion(state_) == before)) break;
      }
    }
    return std::nullopt;
  }

 private:
  /// It stays the same only when holding the same keys would change nothing more.
  static Word motion(const State& state) {
    Word hash =
        mixed(state.memory.empty() ? digest(state) : state_hash(state), static_cast<Word>(state.clock));
    for (const Mover& mover : state.movers) hash = mixed(hash, static_cast<Word>(mover.carry.x));
    return hash;
  }

  bool is_new(Word feature) {
    feature_[0] = feature | 1U;
    return seen_.insert(feature_.data(), hash_of(feature_.data(), 1));
  }

  /// 0 if some body is where it has never been, 1 if that goes for the player and one pushable together,
  /// else 2. Each count of filled goals starts afresh.
  std::int64_t staleness(const State& state, std::size_t goals_filled) {
    const Word player = arrangements_.player_place(state) + goals_filled * 2;
    bool single = is_new(mixed(player, 1));
    bool pair = false;
    for (const std::uint32_t slot : arrangements_.followed()) {
      const Word body = arrangements_.place(state, slot) + goals_filled * 2;
      single = is_new(body) || single;
      pair = is_new(mixed(player + 1, body)) || pair;
    }
    return single ? 0 : (pair ? 1 : 2);
  }

  void add(const Node& node) {
    const auto number = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    coder_.encode(state_, code_.data());
    codes_.insert(codes_.end(), code_.begin(), code_.end());
    const auto [distance, goals_filled] = guide_.estimate(state_);
    queues_[0].emplace(distance, number);
    queues_[1].emplace((staleness(state_, goals_filled + state_.taken_count) << 48U) + distance, number);
  }

  std::vector<Keys> keys_to(Node node) const {
    std::vector<Keys> keys;
    for (; node.ticks > 0; node = nodes_[node.parent])
      keys.insert(keys.end(), node.ticks, keys_in(node.keys));
    return {keys.rbegin(), keys.rend()};
  }

  const World& world_;
  Guide& guide_;
  Arrangements arrangements_;
  StateCoder coder_;
  std::vector<Word> code_;
  State from_;
  State state_;
  Ticker ticker_{max_tick_work};
  std::deque<Node> nodes_;
  std::deque<Word> codes_;
  std::vector<Word> feature_{0};
  CodeSet seen_{sizeof(Word)};
  std::array<Queue, 2> queues_;
  std::size_t steps_ = 0;
  std::size_t ticks_ = 0;
};

std::optional<std::vector<Keys>> best_first(const World& world, Guide& guide, std::size_t ticks,
                                            const Budget& budget) {
  const Vec2 player = world.bounds(world.player()).size();
  std::size_t played = 0;
  std::size_t stored = 0;
  for (std::int32_t cell = std::max(std::min(player.x, player.y) / 2, 1); cell > 0; cell /= 2) {
    Round round(world, guide, cell);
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

std::optional<Example> guided_win(const World& world, std::size_t ticks, const Budget& budget) {
  ticks = budget.ticks(ticks);
  Guide guide(world);
  // Best first is the better at pushing, and roaming at gathering speed and at waiting.
  std::array searches{best_first, roam};
  if (is_scripted(world.rules()) || has_inertia(world) || !world.parts().teams().empty())
    std::ranges::reverse(searches);
  for (const auto search : searches) {
    auto keys = search(world, guide, search == roam ? ticks / 2 : ticks, budget);
    // These searches jump from state to state, which misleads a script that hides some of its own.
    if (keys && (!is_scripted(world.rules()) || (play_afresh(world, *keys) & mask_of(EventKind::win)) != 0))
      return shrunk(world, {EventKind::win, *std::move(keys), false}, budget);
  }
  return std::nullopt;
}

}  // namespace shadowbox
