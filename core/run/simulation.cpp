#include "core/run/simulation.hpp"

namespace shadowbox {

void Simulation::save_key(std::string& key) {
  std::string bytes;
  save(bytes);
  key.clear();
  put_part(key, bytes);
}

void Simulation::load_key(std::string_view key) { load(take_part(key)); }

KeySets Simulation::keys_worth_trying() const {
  const Keys read = abilities().keys;
  KeySets sets = 0;
  for (KeySet set = 0; set < 64; ++set) {
    if (!keys_in(set).without(read).any()) sets |= only(set);
  }
  return sets;
}

Result<void> check_playable(const World& world) {
  if (world.traits().is_built_in) return world.check_player();
  const std::unique_ptr<Simulation> game = simulate(world);
  return game->start_failure() != nullptr ? Error{game->start_failure()->what()} : Result<void>{};
}

}  // namespace shadowbox
