#include "tests/support/naive_search.hpp"

#include "core/run/run.hpp"
#include "core/run/ticker.hpp"
#include "core/sim/ruleset.hpp"

#include <set>
#include <unordered_set>

namespace shadowbox {
namespace {

/// It names no other part of a state, so one that is added is compared too.
State key_of(State state) {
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
    return digest(state) + static_cast<std::size_t>(state.clock + state.movers[0].velocity.y);
  }
};

}  // namespace

std::optional<NaiveFindings> search_naively(const World& world, std::size_t most_states) {
  const unsigned sets = world.ruleset().traits.jumps ? key_sets : arrow_sets;
  NaiveFindings found;
  Ticker ticker;
  TickLog log;
  std::vector<std::pair<State, std::size_t>> queue{{world.start(), 0}};
  std::unordered_set<State, PositionsHash> seen{key_of(world.start())};
  std::set<std::uint64_t> positions;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue.size() > most_states) return std::nullopt;
    const auto [from, depth] = queue[next];
    positions.insert(digest({.movers = bare(from.movers)}));
    if (ticker.won(world, from)) found.ticks.emplace(EventKind::win, depth);
    for (unsigned bits = 0; bits < sets; ++bits) {
      State state = from;
      ticker.tick(world, state, keys_in(static_cast<KeySet>(bits)), &log);
      for (const Event& event : log.events) {
        if (is_fault(event.kind)) found.ticks.emplace(event.kind, depth + 1);
      }
      if (seen.insert(key_of(state)).second) queue.emplace_back(state, depth + 1);
    }
  }
  found.positions = positions.size();
  return found;
}

}  // namespace shadowbox
