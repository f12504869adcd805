#include "core/sources/built_in/built_in_game.hpp"

#include <algorithm>
#include <cstring>

namespace shadowbox {
namespace {

/// Calls `visit(address, bytes)` for each part of a state. Their sizes follow from its world.
template <class AnyState, class Visit>
void each_part_of(AnyState& state, Visit visit) {
  auto& [movers, facing, walking, lost, controller, flight, clock, offsets, taken, taken_count] = state;
  const auto values = [&](auto&... each) { (visit(&each, sizeof(each)), ...); };
  const auto lists = [&](auto&... each) {
    ((each.empty() ? void() : visit(each.data(), each.size() * sizeof(each[0]))), ...);
  };
  values(facing, walking, lost, controller, flight, clock, taken_count);
  lists(movers, offsets, taken);
}

}  // namespace

BuiltInGame::BuiltInGame(std::shared_ptr<const World> world) : now_(std::move(world)) {
  if (const auto playable = now_.world->check_player(); !playable) failure_.emplace(playable.error().message);
  take_state();
}

Abilities BuiltInGame::abilities() const {
  constexpr EventMask of_others = mask_of(EventKind::teleport) | mask_of(EventKind::not_a_number) |
                                  mask_of(EventKind::script) | mask_of(EventKind::note) |
                                  mask_of(EventKind::fall_through);
  const bool jumps = world().traits().jumps;
  // Where Up jumps, the button is recorded as Up.
  const Keys button = world().parts().has_ladders() ? Keys{.jump = true} : Keys{.up = true};
  return {true, true, {true, true, true, true, jumps}, jumps ? button : Keys{}, ~of_others};
}

void BuiltInGame::take_state() {
  is_in_step_ = !world().goals().empty();
  now_.won = is_in_step_ && ticker_.won(world(), now_.state);
  now_.lost = now_.state.lost;
}

void BuiltInGame::start() {
  now_.state = world().start();
  take_state();
}

void BuiltInGame::step(Keys keys, TickLog* log) {
  if (failure_) throw RefusedTick(*failure_);
  if (!std::exchange(is_in_step_, true)) ticker_.take_positions(world(), now_.state);
  // Phases are asked for only of a tick that has been played within the limit.
  ticker_.limit_work(log != nullptr && log->keeps_phases ? std::numeric_limits<std::size_t>::max()
                                                         : max_tick_work);
  ticker_.tick_on(world(), now_.state, keys, log);
  now_.won = ticker_.has_won(world(), now_.state);
  now_.lost = now_.state.lost;
}

void BuiltInGame::save(std::string& bytes) const {
  bytes.clear();
  each_part_of(now_.state, [&](const void* part, std::size_t size) {
    bytes.append(static_cast<const char*>(part), size);
  });
  bytes.shrink_to_fit();
}

void BuiltInGame::load(std::string_view bytes) {
  each_part_of(now_.state, [&](void* part, std::size_t size) {
    std::memcpy(part, bytes.data(), size);
    bytes.remove_prefix(size);
  });
  assert(bytes.empty());
  take_state();
}

/// One model's variables, such as speed gathered by falling, mean nothing to another.
void BuiltInGame::take_places(const Snapshot& old) {
  State& state = now_.state = world().start();
  state.lost = old.lost;
  for (const BodyIndex body : world().movers()) {
    const Pose pose = old.pose(body);
    Mover& mover = state.movers[world().slot(body)];
    mover.position = old.placed(body).position;
    mover.frame = pose.frame;
    mover.gone = old.is_gone(body);
    if (body != world().player()) continue;
    state.facing = pose.facing;
    state.walking = pose.walking;
  }
  const std::vector<BodyIndex>& pickups = world().parts().pickups();
  for (std::uint32_t i = 0; i < pickups.size(); ++i) state.set_taken(i, old.is_gone(pickups[i]));
}

void BuiltInGame::go_on_from(const Snapshot& old, const RunEdit& edit) {
  const World& before = *old.world;
  const Rules& rules = world().rules();
  State& state = now_.state;
  if (before.rules().model == rules.model) {
    state = dynamic_cast<const PixelSnapshot&>(old).state;
  } else {
    take_places(old);
  }
  for (const BodyIndex body : find_bodies(before.scene(), edit.edit.changed)) {
    if (!before.moves(body)) continue;
    const Body& edited = world().body(body);
    Mover& mover = state.movers[before.slot(body)];
    if (edited.velocity != before.body(body).velocity) {
      mover.velocity = velocity_of(edited);
      mover.carry = {};
    }
    if (body == before.player() && edited.facing != before.body(body).facing) state.facing = edited.facing;
  }
  for (const Placement& placement : edit.placed)
    state.movers[before.slot(find_body(before.scene(), placement.body))].position = placement.position;
  if (!edit.edit.empty()) {
    state.controller.asked = std::min(state.controller.asked, rules.jump_buffer.value_or(0) + 1);
    state.controller.air_jumps = std::min(state.controller.air_jumps, rules.air_jumps);
    world().parts().set_clock(state, state.clock);
  }
  take_state();
}

}  // namespace shadowbox
