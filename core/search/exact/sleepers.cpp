#include "core/search/exact/sleepers.hpp"

namespace shadowbox {

Sleepers::Sleepers(const World& world) : world_(world) {
  for (const Team& team : world.parts().teams())
    bodies_.insert(bodies_.end(), team.members.begin(), team.members.end());
  find_areas();
}

void Sleepers::find_areas() {
  areas_.clear();
  for (const BodyIndex body : bodies_) areas_.push_back(grown(envelope_of(world_.body(body)), 1));
}

World Sleepers::stilled_world() const {
  Scene scene = world_.scene();
  for (const BodyIndex body : bodies_) set_path(scene.bodies[body], {});
  return World(std::move(scene), &world_.ruleset());
}

void Sleepers::wake(const std::vector<bool>& approached) {
  std::vector<bool> team_wakes(world_.parts().teams().size());
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    if (approached[i]) team_wakes[world_.team(bodies_[i])] = true;
  }
  std::erase_if(bodies_, [&](BodyIndex body) -> bool { return team_wakes[world_.team(body)]; });
  find_areas();
}

}  // namespace shadowbox
