#include "core/search/general/tick_graph.hpp"

#include <algorithm>
#include <numeric>

namespace shadowbox {

std::vector<std::uint32_t> new_pickups(const Snapshot& now, const std::vector<bool>& reached) {
  std::vector<std::uint32_t> found;
  if (reached.empty() || now.lost || now.pickups_taken() == 0) return found;
  for (std::uint32_t pickup = 0; pickup < reached.size(); ++pickup) {
    if (!reached[pickup] && now.is_gone(now.world->parts().pickups()[pickup])) found.push_back(pickup);
  }
  return found;
}

std::vector<Keys> TickGraph::keys_to(std::uint32_t state) const {
  std::vector<Keys> keys;
  for (; state != 0; state = nodes[state].parent) keys.push_back(keys_in(nodes[state].keys));
  return {keys.rbegin(), keys.rend()};
}

std::array<std::vector<bool>, 2> TickGraph::ways_out() const {
  std::vector<std::uint32_t> starts(nodes.size() + 1);
  for (const std::uint32_t target : targets) ++starts[target];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> sources(targets.size());
  for (std::uint32_t state = 0; state < nodes.size(); ++state) {
    for (std::uint32_t tick = ticks_begin(state); tick < nodes[state].ticks_end; ++tick)
      sources[--starts[targets[tick]]] = state;
  }
  std::array<std::vector<bool>, 2> leads;
  for (const bool or_loss : {false, true}) {
    std::vector<bool>& marked = leads[or_loss ? 1 : 0] = std::vector<bool>(nodes.size());
    std::vector<std::uint32_t> due;
    const auto mark = [&](std::uint32_t state) {
      if (!marked[state]) due.push_back(state);
      marked[state] = true;
    };
    for (std::uint32_t state = 0; state < nodes.size(); ++state) {
      if (nodes[state].won || (or_loss && nodes[state].lost)) mark(state);
    }
    while (!due.empty()) {
      const std::uint32_t state = due.back();
      due.pop_back();
      for (std::uint32_t i = starts[state]; i < starts[state + 1]; ++i) mark(sources[i]);
    }
  }
  return leads;
}

void TickGraph::answer(Simulation& game, Findings& findings, ReachRecorder* reach) const {
  const auto [can_win, can_end] = ways_out();
  // Again from the start, but a win now ends the game.
  struct Visit {
    std::uint32_t state = 0;
    std::uint32_t from = 0;
    KeySet keys = 0;
  };
  std::deque<Visit> visits{{}};
  std::vector<bool> seen(nodes.size());
  seen[0] = true;
  findings.reached.assign(findings.reached.size(), false);
  findings.pickup_keys.clear();
  const auto keys_of_visit = [&](std::uint32_t place) {
    std::vector<Keys> keys;
    for (; place != 0; place = visits[place].from) keys.push_back(keys_in(visits[place].keys));
    std::ranges::reverse(keys);
    return keys;
  };
  std::string key;
  for (std::uint32_t place = 0; place < visits.size(); ++place) {
    const std::uint32_t number = visits[place].state;
    if (reach != nullptr || !findings.reached.empty()) {
      states.get(number, key);
      game.load_key(key);
    }
    const std::vector<std::uint32_t> taken = new_pickups(game.now(), findings.reached);
    for (const std::uint32_t pickup : taken) findings.reached[pickup] = true;
    if (!taken.empty()) findings.pickup_keys.push_back(keys_of_visit(place));
    for (const bool of_player : {true, false}) {
      if (reach != nullptr) reach->note_fate(game.now(), of_player, !can_end[number]);
    }
    if (!can_end[number] && !findings.dead_end) {
      findings.dead_end = DeadEnd{keys_of_visit(place)};
      for (std::uint32_t step = place; step != 0; step = visits[step].from)
        findings.dead_end->last_chance += can_win[visits[step].state] ? 1U : 0U;
    }
    for (std::uint32_t tick = ticks_begin(number); tick < nodes[number].ticks_end && !nodes[number].won;
         ++tick) {
      if (!seen[targets[tick]]) visits.push_back({targets[tick], place, target_keys[tick]});
      seen[targets[tick]] = true;
    }
  }
  findings.has_no_dead_end = !findings.dead_end;
  findings.reaches_no_more = true;
}

}  // namespace shadowbox
