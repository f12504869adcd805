#include <algorithm>

#include "core/search/exact/state_graph.hpp"

namespace shadowbox {

StateGraph::StateGraph(const World& its_world)
    : world(its_world),
      player_coder(world, StateCoder::Twins::told_apart, StateCoder::Share::player),
      rest_coder(world, StateCoder::Twins::told_apart, StateCoder::Share::rest),
      parts(world.parts().doors()),
      player_numbers(player_coder.words()),
      rest_numbers(rest_coder.words()) {
  for (const Team& team : world.parts().teams())
    parts.insert(parts.end(), team.members.begin(), team.members.end());
  for (const std::uint32_t pickup : world.parts().needed_pickups())
    parts.push_back(world.parts().pickups()[pickup]);
  areas_of_a_rest = parts.size() + world.pushables().size();
}

std::size_t StateGraph::memory() const {
  const auto bytes = [](const auto& table) { return table.size() * sizeof(table[0]); };
  const std::array growing{player_numbers.memory(), rest_numbers.memory(), states.memory(),
                           bytes(players),          bytes(rests),          bytes(moves),
                           bytes(player_areas),     bytes(rest_areas)};
  std::size_t total = bytes(depths) * 17 / 16 + bytes(meetings) * 17 / 16;
  for (const std::size_t each : growing) total += each;
  const std::size_t backward =
      bytes(moves) + bytes(players) + bytes(rests) + bytes(meetings) + states.blocks() * 40;
  return total + std::max(2 * std::ranges::max(growing), backward);
}

}  // namespace shadowbox
