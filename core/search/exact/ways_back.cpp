#include <algorithm>
#include <cassert>
#include <numeric>

#include "core/search/exact/successors.hpp"
#include "core/search/exact/ways_back.hpp"

namespace shadowbox {

/// `each(add)` calls `add(list, item)` for every item, and is called twice.
template <class Item, class Each>
WaysBack::Lists<Item> WaysBack::gather(std::size_t lists, Each each) const {
  Lists<Item> found{std::vector<std::uint32_t>(lists + 2), {}};
  each([&](std::size_t list, const Item&) {
    count_work();
    ++found.starts[list + 2];
  });
  std::partial_sum(found.starts.begin(), found.starts.end(), found.starts.begin());
  found.items.resize(found.starts.back());
  each([&](std::size_t list, const Item& item) {
    count_work();
    found.items[found.starts[list + 1]++] = item;
  });
  return found;
}

WaysBack::WaysBack(const StateGraph& graph, std::function<void()> poll)
    : graph_(graph), poll_(std::move(poll)) {
  earlier_players_ = gather<std::uint32_t>(graph.players.size(), [&](auto add) {
    for (std::uint32_t player = 0; player < graph.players.size(); ++player) {
      for (const std::uint32_t next : graph.moves_of(player)) add(next, player);
    }
  });
  earlier_rests_ = gather<std::uint32_t>(graph.rests.size(), [&](auto add) {
    for (std::uint32_t rest = 0; rest < graph.rests.size(); ++rest) {
      if (graph.rests[rest].next != StateGraph::unknown) add(graph.rests[rest].next, rest);
    }
  });
  meetings_ = gather<std::pair<Place, Place>>(graph.states.blocks(), [&](auto add) {
    for (const auto& meeting : graph.meetings) add(meeting.first / 64, meeting);
  });
  for (const auto& meeting : meetings_.items) met_.add(meeting.first);
}

template <class Visit>
void WaysBack::each_before(Place place, Visit visit) const {
  count_work();
  const Pair pair = graph_.states.pair_at(place);
  for (const std::uint32_t rest : earlier_rests_.of(pair.rest)) {
    for (const std::uint32_t player : earlier_players_.of(pair.player)) {
      if (!graph_.keeps_apart({player, rest})) continue;
      if (const auto before = graph_.states.find({player, rest})) visit(*before);
    }
  }
  if (!met_.has(place)) return;
  for (const auto& [to, from] : meetings_.of(place / 64)) {
    if (to == place) visit(from);
  }
}

std::vector<Place> WaysBack::way_to(Place end) const {
  std::vector<Place> way(graph_.depth_at(end) + std::size_t{1}, StateGraph::unknown);
  way.back() = end;
  for (std::size_t depth = way.size() - 1; depth-- > 0;) {
    each_before(way[depth + 1], [&](Place before) {
      if (graph_.depth_at(before) == depth && !graph_.won.has(before))
        way[depth] = std::min(way[depth], before);
    });
    assert(way[depth] != StateGraph::unknown);
  }
  return way;
}

std::vector<Keys> WaysBack::keys_along(std::span<const Place> way) const {
  Successors successors(graph_.world, false);
  State state = graph_.world.start();
  std::vector<Word> code(std::max(graph_.player_coder.words(), graph_.rest_coder.words()));
  const auto is_half = [&](const State& next, const StateCoder& coder, const Word* wanted) {
    coder.pack(next, code.data());
    return is_same_code(code.data(), wanted, coder.words());
  };
  std::vector<Keys> keys;
  for (std::size_t i = 1; i < way.size(); ++i) {
    graph_.decode(graph_.states.pair_at(way[i - 1]), state);
    const Pair wanted = graph_.states.pair_at(way[i]);
    successors.each(state, [&](KeySet set, State& next, const TickLog&) {
      graph_.world.ruleset().simplify(graph_.world, next);
      if (keys.size() < i && is_half(next, graph_.player_coder, graph_.player_numbers.code(wanted.player)) &&
          is_half(next, graph_.rest_coder, graph_.rest_numbers.code(wanted.rest)))
        keys.push_back(keys_in(set));
    });
    assert(keys.size() == i);
  }
  return keys;
}

void WaysBack::spread(Place from, PlaceMarks& marks) const {
  std::vector<Place>& open = open_ = {from};
  // Last in, first out, which keeps to one part of the tables for a while.
  while (!open.empty()) {
    const Place place = open.back();
    open.pop_back();
    each_before(place, [&](Place before) {
      if (marks.add(before)) open.push_back(before);
    });
  }
}

std::optional<DeadEnd> WaysBack::find_dead_end(ReachRecorder* reach) const {
  const PlaceMarks all{graph_.states.bits()};
  PlaceMarks can_win = graph_.won;
  graph_.won.each([&](Place won) { spread(won, can_win); });
  PlaceMarks can_end = can_win;
  if (graph_.world.can_be_lost()) {
    all.each([&](Place place) {
      count_work();
      if (graph_.players[graph_.states.pair_at(place).player].lost && can_end.add(place))
        spread(place, can_end);
    });
  }
  std::optional<Place> nearest;
  // For each half: 1 if it is in a dead end, and 2 if it is in any other state.
  std::vector<std::uint8_t> players(graph_.players.size());
  std::vector<std::uint8_t> rests(graph_.rests.size());
  all.each([&](Place place) {
    count_work();
    const bool is_dead = !can_end.has(place);
    if (is_dead && (!nearest || graph_.depth_at(place) < graph_.depth_at(*nearest))) nearest = place;
    if (reach == nullptr) return;
    const Pair pair = graph_.states.pair_at(place);
    for (std::uint8_t* fate : {&players[pair.player], &rests[pair.rest]}) *fate |= is_dead ? 1U : 2U;
  });
  if (!nearest) return std::nullopt;

  State state = graph_.world.start();
  for (std::uint32_t half = 0; reach != nullptr && half < std::max(players.size(), rests.size()); ++half) {
    count_work();
    graph_.decode({half < players.size() ? half : 0, half < rests.size() ? half : 0}, state);
    if (half < players.size() && players[half] != 0) reach->note_fate(state, true, players[half] == 1);
    if (half < rests.size() && rests[half] != 0) reach->note_fate(state, false, rests[half] == 1);
  }
  const std::vector<Place> way = way_to(*nearest);
  const auto hopeful = std::ranges::count_if(way, [&](Place place) { return can_win.has(place); });
  return DeadEnd{keys_along(way), static_cast<std::size_t>(hopeful - 1)};
}

}  // namespace shadowbox
