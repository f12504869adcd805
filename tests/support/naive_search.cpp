#include "tests/support/naive_search.hpp"

#include "core/run/run.hpp"
#include "core/sim/ruleset.hpp"
#include "core/sim/ticker.hpp"
#include "core/sources/built_in/pixel_snapshot.hpp"

#include <set>
#include <unordered_map>

namespace shadowbox {
namespace {

/// It names no other part of a state, so one that is added is compared too.
State without_looks(State state) {
  state.walking = false;
  state.flight = {};
  for (Mover& mover : state.movers) mover.frame = 0;
  return state;
}

std::vector<Mover> bare(std::vector<Mover> movers) {
  for (Mover& mover : movers) mover = {mover.position};
  return movers;
}

struct PositionsHash {
  std::size_t operator()(const State& state) const {
    return static_cast<std::size_t>(digest(state) +
                                    static_cast<std::size_t>(state.clock + state.movers[0].velocity.y));
  }
};

}  // namespace

std::optional<NaiveFindings> search_naively(const World& world, std::size_t most_states,
                                            Thoroughness thoroughness) {
  unsigned sets = world.traits().jumps ? key_sets : arrow_sets;
  if (thoroughness == Thoroughness::every_key) sets = 2 * key_sets;
  const auto key_of = [&](const State& state) {
    return thoroughness == Thoroughness::whole_states ? state : without_looks(state);
  };
  NaiveFindings found;
  Ticker ticker;
  TickLog log;
  std::vector<std::pair<State, std::size_t>> queue{{world.start(), 0}};
  std::unordered_map<State, std::size_t, PositionsHash> seen{{key_of(world.start()), 0}};
  std::vector<std::vector<std::size_t>> ways;
  std::vector<bool> ends;
  std::set<std::uint64_t> positions;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue.size() > most_states) return std::nullopt;
    const auto [from, depth] = queue[next];
    positions.insert(digest({.movers = bare(from.movers)}));
    if (ticker.won(world, from)) found.ticks.emplace(EventKind::win, depth);
    ends.push_back(from.lost || ticker.won(world, from));
    ways.emplace_back();
    for (unsigned bits = 0; bits < sets; ++bits) {
      State state = from;
      ticker.tick(world, state, keys_in(static_cast<KeySet>(bits)), &log);
      for (const Event& event : log.events) {
        if (is_fault(event.kind)) found.ticks.emplace(event.kind, depth + 1);
      }
      const auto [known, fresh] = seen.emplace(key_of(state), queue.size());
      if (fresh) queue.emplace_back(state, depth + 1);
      if (!ends.back() && std::ranges::count(ways.back(), known->second) == 0)
        ways.back().push_back(known->second);
    }
  }
  found.positions = positions.size();

  for (bool spreads = true; std::exchange(spreads, false);) {
    for (std::size_t state = queue.size(); state-- > 0;) {
      if (!ends[state] && std::ranges::any_of(ways[state], [&](std::size_t next) { return ends[next]; }))
        ends[state] = spreads = true;
    }
  }
  // Again from the start, but no further than a win or a loss.
  found.reached.resize(world.parts().pickups().size());
  std::vector<std::pair<std::size_t, std::size_t>> open{{0, 0}};
  std::set<std::size_t> opened{0};
  for (std::size_t i = 0; i < open.size(); ++i) {
    const auto [number, depth] = open[i];
    const State& state = queue[number].first;
    if (!ends[number] && found.ticks.contains(EventKind::win) && !found.ticks_to_dead_end)
      found.ticks_to_dead_end = depth;
    for (std::uint32_t pickup = 0; pickup < found.reached.size(); ++pickup)
      found.reached[pickup] = found.reached[pickup] || (!state.lost && state.is_taken(pickup));
    for (const std::size_t next : ways[number]) {
      if (opened.insert(next).second) open.emplace_back(next, depth + 1);
    }
  }
  return found;
}

}  // namespace shadowbox
