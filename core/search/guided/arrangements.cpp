#include "core/search/guided/arrangements.hpp"

#include <algorithm>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

Arrangements::Arrangements(const World& world, std::int32_t cell) : cell_(cell), player_(world.player()) {
  // Where a drifter is says more about the time than about progress, unless a goal wants it.
  for (const BodyIndex body : world.pushables()) {
    const auto wants = [&](BodyIndex goal) { return world.body(goal).accepts == world.body(body).kind; };
    if (world.body(body).velocity == StartVelocity{} || std::ranges::any_of(world.goals(), wants))
      followed_.push_back(body);
  }
}

Word Arrangements::place(const Snapshot& now, BodyIndex body) const {
  const Vec2 at = now.placed(body).position;
  return mixed(mixed(body + 1, static_cast<Word>(floor_divide(at.x, cell_))),
               static_cast<Word>(floor_divide(at.y, cell_)));
}

Word Arrangements::player_place(const Simulation& game) const {
  return mixed(place(game.now(), player_), game.situation(cell_).player);
}

Word Arrangements::of(const Simulation& game) const {
  const Situation situation = game.situation(cell_);
  const Snapshot& now = game.now();
  Word hash = mixed(mixed(place(now, player_), situation.player), situation.nearby + situation.needed);
  for (const BodyIndex body : followed_) hash = mixed(hash, place(now, body));
  return hash;
}

}  // namespace shadowbox
