// What `BuiltInGame` tells the general searches.
#include <algorithm>
#include <bit>

#include "core/rules/jumping.hpp"
#include "core/rules/variables.hpp"
#include "core/sources/built_in/built_in_game.hpp"

namespace shadowbox {

BuiltInGame::Coding::Coding(const World& world)
    : coder(world, StateCoder::Twins::told_apart),
      code(coder.words()),
      simplified(world.start()),
      gathers_speed(has_inertia(world)) {
  for (const Team& team : world.parts().teams()) {
    Box& envelope = envelopes.emplace_back(envelope_of(world.body(team.members[0])));
    for (const BodyIndex member : team.members) envelope = united(envelope, envelope_of(world.body(member)));
  }
  for (const std::uint32_t pickup : world.parts().needed_pickups()) simplified.set_taken(pickup, true);
  needed = simplified.taken;
}

BuiltInGame::Coding& BuiltInGame::coding() const { return coding_ ? *coding_ : coding_.emplace(world()); }

void BuiltInGame::save_key(std::string& key) {
  Coding& kept = coding();
  kept.simplified = now_.state;
  kept.coder.encode(kept.simplified, kept.code.data());
  key.clear();
  put_part(key, {reinterpret_cast<const char*>(kept.code.data()), kept.code.size() * sizeof(Word)});
}

void BuiltInGame::load_key(std::string_view key) {
  Coding& kept = coding();
  const std::string_view part = take_part(key);
  std::memcpy(kept.code.data(), part.data(), part.size());
  kept.coder.decode(kept.code.data(), now_.state);
  take_state();
}

KeySets BuiltInGame::keys_worth_trying() const { return world().ruleset().worth_trying(world(), now_.state); }

KeySets BuiltInGame::keys_still_due(KeySets due, KeySet played, const TickLog& log) const {
  return world().ruleset().still_worth_trying(due, played, world(), now_.state, log);
}

/// Where there are ladders, Up and Down are of little use away from them, and never together.
KeySets BuiltInGame::likely_keys(std::int32_t cell) const {
  KeySets sets = world().ruleset().steering(world());
  if (sets >> arrow_sets == 0 || !world().traits().jumps) return sets;
  bool near = false;
  world().parts().ladders_near(grown(now_.placed(world().player()).bounds(), cell),
                               [&](BodyIndex) { near = true; });
  for (KeySet set = 0; set < key_sets; ++set) {
    const Keys keys = keys_in(set);
    const bool may_drop = world().rules().drop_through && keys == Keys{.down = true};
    if ((keys.up && keys.down) || ((keys.up || keys.down) && !near && !may_drop)) sets &= ~only(set);
  }
  return sets;
}

Situation BuiltInGame::situation(std::int32_t cell) const {
  const State& state = now_.state;
  const Coding& kept = coding();
  const Controller& controller = state.controller;
  const FineSpeed fall = state.movers[world().slot(world().player())].velocity.y;
  const std::int64_t rise =
      std::max<std::int64_t>(-floor_divide(fall, std::int64_t{cell} * fine_pixel / 5), 0);
  const bool holds_jump = controller.jump_held && world().traits().jumps && reads_presses(world().rules());
  const std::int64_t manner = (rise << 16U) + std::int64_t{controller.air_jumps} * 8 +
                              (controller.ground > 1 ? 4 : 0) + (holds_jump ? 2 : 0) +
                              (controller.climbing ? 1 : 0);
  Situation found{static_cast<Word>(manner)};
  if (kept.gathers_speed) {
    const Velocity velocity = state.movers[world().slot(world().player())].velocity;
    const FineSpeed most = std::max<FineSpeed>(world().rules().step.fine(), 1);
    // Backward at full speed, slowly, at rest, and the same forward.
    const auto grade = [&](FineSpeed speed) {
      const int graded = sign(speed) * (std::abs(speed) * 4 > most * 3 ? 2 : 1) + 2;
      return static_cast<Word>(graded);
    };
    found.pace = grade(velocity.x) + (world().traits().jumps ? 0 : 5 * grade(velocity.y));
  }
  Digest needed;
  for (std::size_t i = 0; i < kept.needed.size(); ++i) {
    needed.add(state.taken[i] & kept.needed[i]);
    found.needed_count += static_cast<std::size_t>(std::popcount(state.taken[i] & kept.needed[i]));
  }
  found.needed = needed.value();
  Digest nearby;
  // Only what travels near the player counts, or every wait would make every place new.
  for (std::size_t team = 0; team < kept.envelopes.size(); ++team) {
    const Box player = now_.placed(world().player()).bounds();
    if (!overlap(kept.envelopes[team], grown(player, 2 * std::max(player.size().x, player.size().y))))
      continue;
    const Team& each = world().parts().teams()[team];
    nearby.add(static_cast<Word>(state.clock * each.speed / fine_pixel % each.route.lap() /
                                 (std::int64_t{2} * cell)));
  }
  found.nearby = nearby.value();
  return found;
}

std::uint64_t BuiltInGame::motion_hash() const {
  Digest hash;
  hash.add(digest(now_.state) + static_cast<Word>(now_.state.clock));
  for (const Mover& mover : now_.state.movers) hash.add(static_cast<Word>(mover.carry.x));
  return hash.value();
}

bool BuiltInGame::may_keep_moving() const { return has_inertia(world()) || !world().parts().teams().empty(); }

}  // namespace shadowbox
