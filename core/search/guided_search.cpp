// A best-first search that keeps one state for each coarse arrangement of the bodies, and holds each key set
// until that arrangement changes. It takes turns between the state that seems nearest to a win and the most
// novel one, which is what gets a crate pushed to a ledge that is nowhere near the goal. When it runs out of
// arrangements it starts again with finer ones.

#include "core/search/guided_search.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <queue>

#include "core/run/run.hpp"
#include "core/search/code_set.hpp"
#include "core/search/guide.hpp"
#include "core/search/successors.hpp"
#include "core/search/trials.hpp"

namespace shadowbox {
namespace {

constexpr std::uint8_t longest_hold = 12;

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
        cell_(cell),
        coder_(world, StateCoder::Twins::told_apart),
        code_(coder_.words()),
        from_(world.start()),
        state_(from_) {
    // Where a drifter is says more about the time than about progress, unless a goal wants it.
    for (const BodyIndex body : world.pushables()) {
      const auto wants = [&](BodyIndex goal) { return world.body(goal).accepts == world.body(body).kind; };
      if (world.body(body).velocity == Vec2{} || std::ranges::any_of(world.goals(), wants))
        followed_.push_back(world.slot(body));
    }
    is_new(arrangement(state_));
    add({});
  }

  std::size_t nodes() const { return nodes_.size(); }
  std::size_t ticks() const { return ticks_; }
  std::size_t memory() const {
    return nodes_.size() * (sizeof(Node) + 2 * sizeof(Entry) + coder_.words() * sizeof(Word)) * 9 / 8 +
           seen_.memory() * 5 / 2;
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
    const Word left = arrangement(from_);
    for (KeySets due = world_.ruleset().steering(world_.rules()); due != 0; due &= due - 1) {
      const auto keys = static_cast<KeySet>(std::countr_zero(due));
      state_ = from_;
      ticker_.take_positions(world_, state_);
      for (Node node{parent, keys, 1}; node.ticks <= longest_hold; ++node.ticks) {
        ++ticks_;
        const std::uint64_t before = digest(state_);
        ticker_.tick_on(world_, state_, keys_in(keys));
        if (ticker_.has_won(world_, state_)) return keys_to(node);
        const Word reached = arrangement(state_);
        if (reached != left && is_new(reached)) add(node);
        if (reached != left || (node.ticks > 1 && digest(state_) == before)) break;
      }
    }
    return std::nullopt;
  }

 private:
  Word place(const State& state, std::uint32_t slot) const {
    const Vec2 at = state.movers[slot].position;
    return mixed(mixed(slot + 1, static_cast<Word>(floor_divide(at.x, cell_))),
                 static_cast<Word>(floor_divide(at.y, cell_)));
  }

  /// With how fast it rises, and whether it can jump.
  Word player_place(const State& state) const {
    const std::uint32_t slot = world_.slot(world_.player());
    const Mover& player = state.movers[slot];
    const std::int64_t rise =
        std::min<std::int64_t>(floor_divide(player.velocity.y, std::int64_t{cell_} * 20), 0);
    return mixed(place(state, slot), static_cast<Word>(rise * 2 + (state.ground > 1 ? 1 : 0)));
  }

  Word arrangement(const State& state) const {
    Word hash = player_place(state);
    for (const std::uint32_t slot : followed_) hash = mixed(hash, place(state, slot));
    return hash;
  }

  bool is_new(Word feature) {
    feature_[0] = feature | 1U;
    return seen_.insert(feature_.data(), hash_of(feature_.data(), 1));
  }

  /// 0 if some body is where it has never been, 1 if that goes for the player and one pushable together,
  /// else 2. Each count of filled goals starts afresh.
  std::int64_t staleness(const State& state, std::size_t goals_filled) {
    const Word player = player_place(state) + goals_filled * 2;
    bool single = is_new(mixed(player, 1));
    bool pair = false;
    for (const std::uint32_t slot : followed_) {
      const Word body = place(state, slot) + goals_filled * 2;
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
    queues_[1].emplace((staleness(state_, goals_filled) << 48U) + distance, number);
  }

  std::vector<Keys> keys_to(Node node) const {
    std::vector<Keys> keys;
    for (; node.ticks > 0; node = nodes_[node.parent])
      keys.insert(keys.end(), node.ticks, keys_in(node.keys));
    return {keys.rbegin(), keys.rend()};
  }

  const World& world_;
  Guide& guide_;
  std::int32_t cell_;
  StateCoder coder_;
  std::vector<Word> code_;
  State from_;
  State state_;
  Ticker ticker_{max_tick_work};
  std::vector<std::uint32_t> followed_;
  std::deque<Node> nodes_;
  std::deque<Word> codes_;
  std::vector<Word> feature_{0};
  CodeSet seen_{sizeof(Word)};
  std::array<Queue, 2> queues_;
  std::size_t steps_ = 0;
  std::size_t ticks_ = 0;
};

}  // namespace

std::optional<Example> guided_win(const World& world, std::size_t ticks, const Budget& budget) {
  Guide guide(world);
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
      if (auto keys = round.step()) return shrunk(world, {EventKind::win, *std::move(keys), false}, budget);
    }
    played += round.ticks();
    stored += round.nodes();
  }
  return std::nullopt;
}

}  // namespace shadowbox
