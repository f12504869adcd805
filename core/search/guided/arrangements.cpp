#include "core/search/guided/arrangements.hpp"

#include <algorithm>

#include "core/geometry/boxes.hpp"
#include "core/rules/jumping.hpp"
#include "core/scene/speeds.hpp"
#include "core/sim/ruleset.hpp"

namespace shadowbox {

Arrangements::Arrangements(const World& world, std::int32_t cell) : world_(world), cell_(cell) {
  // Where a drifter is says more about the time than about progress, unless a goal wants it.
  for (const BodyIndex body : world.pushables()) {
    const auto wants = [&](BodyIndex goal) { return world.body(goal).accepts == world.body(body).kind; };
    if (velocity_of(world.body(body)) == Velocity{} || std::ranges::any_of(world.goals(), wants))
      followed_.push_back(world.slot(body));
  }
  for (const Team& team : world.parts().teams()) {
    Box& envelope = envelopes_.emplace_back(envelope_of(world.body(team.members[0])));
    for (const BodyIndex member : team.members) envelope = united(envelope, envelope_of(world.body(member)));
  }
  State all = world.start();
  for (const std::uint32_t pickup : world.parts().needed_pickups()) all.set_taken(pickup, true);
  needed_ = all.taken;
}

Word Arrangements::place(const State& state, std::uint32_t slot) const {
  const Vec2 at = state.movers[slot].position;
  return mixed(mixed(slot + 1, static_cast<Word>(floor_divide(at.x, cell_))),
               static_cast<Word>(floor_divide(at.y, cell_)));
}

Word Arrangements::player_place(const State& state) const {
  const std::uint32_t slot = world_.slot(world_.player());
  const Mover& player = state.movers[slot];
  const std::int64_t rise =
      std::min<std::int64_t>(floor_divide(player.velocity.y, std::int64_t{cell_} * fine_pixel / 5), 0);
  const Controller& controller = state.controller;
  const Word hash = mixed(place(state, slot), static_cast<Word>(rise * 2 + (controller.ground > 1 ? 1 : 0)));
  const bool presses = world_.ruleset().traits.jumps && reads_presses(world_.rules());
  const int extras =
      controller.air_jumps * 4 + (presses && controller.jump_held ? 2 : 0) + (controller.climbing ? 1 : 0);
  return extras == 0 ? hash : mixed(hash, static_cast<Word>(extras));
}

Word Arrangements::of(const State& state) const {
  Word hash = player_place(state) + state.figures.size();
  for (const std::uint32_t slot : followed_) hash = mixed(hash, place(state, slot));
  for (std::size_t i = 0; i < needed_.size(); ++i) hash = mixed(hash, state.taken[i] & needed_[i]);
  // Only what travels near the player counts, or every wait would make every place new.
  const Box player = world_.placed(world_.player(), state).bounds();
  const Box near = grown(player, 2 * std::max(player.size().x, player.size().y));
  for (std::size_t team = 0; team < envelopes_.size(); ++team) {
    if (!overlap(envelopes_[team], near)) continue;
    const Team& each = world_.parts().teams()[team];
    hash = mixed(hash,
                 static_cast<Word>(state.clock * each.speed / fine_pixel % each.route.lap() / (2 * cell_)));
  }
  return hash;
}

KeySets Arrangements::likely_keys(const State& state) const {
  KeySets sets = world_.ruleset().steering(world_);
  if (sets >> arrow_sets == 0 || !world_.ruleset().traits.jumps) return sets;
  const Box player = world_.placed(world_.player(), state).bounds();
  bool near = false;
  world_.parts().ladders_near(grown(player, cell_), [&](BodyIndex) { near = true; });
  for (KeySet set = 0; set < key_sets; ++set) {
    const Keys keys = keys_in(set);
    const bool may_drop = world_.rules().drop_through && keys == Keys{.down = true};
    if ((keys.up && keys.down) || ((keys.up || keys.down) && !near && !may_drop)) sets &= ~only(set);
  }
  return sets;
}

}  // namespace shadowbox
