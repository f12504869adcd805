#include "core/run/run.hpp"

#include <utility>

namespace shadowbox {

State TickRecord::state_at(std::size_t phase) const {
  if (phase + 1 >= log.phases.size()) return after;
  State state = before.state;
  state.facing = after.facing;
  state.walking = after.walking;
  for (std::size_t i = 0; i <= phase; ++i) {
    for (const Displacement& move : log.phases[i].moves) {
      const std::uint32_t slot = before.world->slot(move.body);
      state.movers[slot].position = move.to;
      state.movers[slot].frame = after.movers[slot].frame;
    }
  }
  return state;
}

bool keeps_cast(const Edit& edit, const Scene& scene) {
  const auto same_kind = [&](const Body& body, BodyIndex index) {
    return index != no_body && scene.bodies[index].kind == body.kind;
  };
  return edit.removed.empty() && edit.inserted.empty() &&
         std::ranges::equal(edit.changed, find_bodies(scene, edit.changed), same_kind);
}

Result<void> check_edits(Rules rules, const RunLog& log) {
  for (const RunEdit& logged : log.edits) {
    for (const auto& [parameter, value] : logged.edit.rules) parameter->set(rules, value);
    if (const auto valid = validate(rules); !valid) {
      return Error{"with the edit after tick " + std::to_string(logged.after) + ", " + valid.error().message};
    }
  }
  return {};
}

void cross_edit(Moment& moment, const RunEdit& edit, std::shared_ptr<const World> edited) {
  const World& old = *moment.world;
  if (&edited->ruleset() != &old.ruleset()) {
    // One model's variables, such as speed gathered by falling, mean nothing to another.
    const State before = std::exchange(moment.state, edited->start());
    moment.state.facing = before.facing;
    moment.state.walking = before.walking;
    for (std::size_t slot = 0; slot < before.movers.size(); ++slot) {
      moment.state.movers[slot].position = before.movers[slot].position;
      moment.state.movers[slot].frame = before.movers[slot].frame;
    }
  }
  for (const BodyIndex body : find_bodies(old.scene(), edit.edit.changed)) {
    if (!old.moves(body)) continue;
    Mover& mover = moment.state.movers[old.slot(body)];
    if (edited->body(body).velocity != old.body(body).velocity) {
      mover.velocity = edited->body(body).velocity;
      mover.carry = {};
    }
    if (body == old.player() && edited->body(body).facing != old.body(body).facing) {
      moment.state.facing = edited->body(body).facing;
    }
  }
  for (const Placement& placement : edit.placed) {
    moment.state.movers[old.slot(find_body(old.scene(), placement.body))].position = placement.position;
  }
  moment.world = std::move(edited);
}

std::uint64_t digest(const State& state) {
  std::uint64_t hash = 0;
  for (const Mover& mover : state.movers) {
    hash ^= std::uint64_t{static_cast<std::uint32_t>(mover.position.x)} << 32U |
            static_cast<std::uint32_t>(mover.position.y);
    hash = (hash + 1) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29U;
  }
  return hash;
}

}  // namespace shadowbox
