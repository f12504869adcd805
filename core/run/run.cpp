#include "core/run/run.hpp"

#include <bit>
#include <utility>
#include "core/sim/ruleset.hpp"

namespace shadowbox {

State TickRecord::state_at(std::size_t phase) const {
  const auto is_touch = [](PhaseKind kind) { return kind == PhaseKind::touch || kind == PhaseKind::pit; };
  const bool touches = phase < log.phases.size() && is_touch(log.phases[phase].kind);
  if (phase + 1 >= log.phases.size() && !touches) return after;
  const World& world = *before.world;
  State state = before.state;
  state.facing = after.facing;
  state.walking = after.walking;
  for (std::size_t i = 0; i <= phase; ++i) {
    const Phase& done = log.phases[i];
    for (const BodyFigure& changed :
         done.told ? std::span<const BodyFigure>(done.told->figures) : std::span<const BodyFigure>{})
      state.set_figure(changed);
    if (done.kind == PhaseKind::take) state.set_taken(world.parts().pickup_number(done.other), true);
    if (done.kind == PhaseKind::crush && done.body != world.player())
      state.movers[world.slot(done.body)].gone = true;
    for (const Displacement& move : done.moves) {
      if (!world.moves(move.body)) {
        state.offsets[world.team(move.body)] = move.to - world.body(move.body).position;
        continue;
      }
      const std::uint32_t slot = world.slot(move.body);
      state.movers[slot].position = move.to;
      state.movers[slot].frame = after.movers[slot].frame;
    }
  }
  if (touches) state.movers[world.slot(world.player())].position = log.phases[phase].at;
  return state;
}

bool keeps_cast(const Edit& edit, const Scene& scene) {
  const auto same_kind = [&](const Body& body, BodyIndex index) {
    return index != no_body && scene.bodies[index].kind == body.kind;
  };
  return edit.removed.empty() && edit.inserted.empty() &&
         edit.script.value_or(scene.rules.script) == scene.rules.script &&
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

namespace {

void place_figure(const World& world, BodyIndex body, Vec2 position, State& state) {
  Figure figure = world.figure(body, state);
  figure.position = to_point(position + world.bounds(body).min);
  world.put(body, figure, state);
}

/// As under any model, a mover stays where it has got to, and takes on a new shape.
void carry_figures(const World& old, const World& edited, const Edit& edit, State& state) {
  for (const BodyIndex body : find_bodies(old.scene(), edit.changed)) {
    const Figure& was = old.ruleset().first_figure(body);
    const Figure& is = edited.ruleset().first_figure(body);
    const Figure now = old.figure(body, state);
    Figure carried = was.has_shape_of(is) ? now : is;
    carried.position = old.moves(body) || was.position == is.position ? now.position : is.position;
    carried.gone = now.gone;
    edited.put(body, carried, state);
  }
}

}  // namespace

void cross_edit(Moment& moment, const RunEdit& edit, std::shared_ptr<const World> edited) {
  const World& old = *moment.world;
  if (edited->rules().model != old.rules().model) {
    // One model's variables, such as speed gathered by falling, mean nothing to another.
    const State before = std::exchange(moment.state, edited->start());
    moment.state.facing = before.facing;
    moment.state.walking = before.walking;
    moment.state.lost = before.lost;
    moment.state.taken = before.taken;
    moment.state.taken_count = before.taken_count;
    for (std::size_t slot = 0; slot < before.movers.size(); ++slot) {
      moment.state.movers[slot].position = before.movers[slot].position;
      moment.state.movers[slot].frame = before.movers[slot].frame;
      moment.state.movers[slot].gone = before.movers[slot].gone;
    }
    for (BodyIndex body = 0; edited->is_fractional() && body < old.scene().bodies.size(); ++body) {
      Figure figure = edited->figure(body, moment.state);
      if (old.moves(body)) figure.position = to_point(old.placed(body, before).bounds().min);
      figure.gone = figure.gone || old.is_gone(body, before);
      edited->put(body, figure, moment.state);
    }
  } else if (old.is_fractional()) {
    carry_figures(old, *edited, edit.edit, moment.state);
  }
  for (const BodyIndex body : find_bodies(old.scene(), edit.edit.changed)) {
    if (!old.moves(body)) continue;
    Mover& mover = moment.state.movers[old.slot(body)];
    if (velocity_of(edited->body(body)) != velocity_of(old.body(body))) {
      mover.velocity = velocity_of(edited->body(body));
      mover.carry = {};
    }
    if (body == old.player() && edited->body(body).facing != old.body(body).facing) {
      moment.state.facing = edited->body(body).facing;
    }
  }
  for (const Placement& placement : edit.placed) {
    const BodyIndex body = find_body(old.scene(), placement.body);
    moment.state.movers[old.slot(body)].position = placement.position;
    if (edited->is_fractional()) place_figure(*edited, body, placement.position, moment.state);
  }
  if (!edit.edit.empty()) {
    const Rules& rules = edited->rules();
    Controller& controller = moment.state.controller;
    controller.asked = std::min(controller.asked, rules.jump_buffer.value_or(0) + 1);
    controller.air_jumps = std::min(controller.air_jumps, rules.air_jumps);
    edited->parts().set_clock(moment.state, moment.state.clock);
  }
  moment.world = std::move(edited);
}

namespace {

void mix_into(std::uint64_t& hash, std::uint64_t word) {
  hash = ((hash ^ word) + 1) * 0x9E3779B97F4A7C15ULL;
  hash ^= hash >> 29U;
}

}  // namespace

std::uint64_t digest(const World& world, const State& state) {
  std::uint64_t hash = digest(state);
  for (const auto& [body, figure] : state.figures) {
    // Only what the whole pixels do not say, so that a script can be compared with a built-in model.
    Figure plain = world.ruleset().first_figure(body);
    if (world.moves(body)) plain.position = to_point(to_pixel(figure.position));
    if (world.moves(body) || world.body(body).kind == Kind::pickup || world.body(body).needs.any())
      plain.gone = figure.gone;
    if (plain == figure) continue;
    mix_into(hash, std::uint64_t{body} * 2 + (figure.gone ? 1 : 0));
    for (const double part : {figure.position.x, figure.position.y, figure.size.x, figure.size.y})
      mix_into(hash, std::bit_cast<std::uint64_t>(part));
  }
  return hash;
}

std::uint64_t digest(const State& state) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t word) { mix_into(hash, word); };
  const auto mix_pair = [&](Vec2 pair) {
    mix(std::uint64_t{static_cast<std::uint32_t>(pair.x)} << 32U | static_cast<std::uint32_t>(pair.y));
  };
  for (const Mover& mover : state.movers) {
    mix_pair(mover.position);
    if (mover.gone) mix(1);
  }
  // What is as it was at the start adds nothing, so that runs of scenes with and without it can be compared.
  for (const Vec2 offset : state.offsets) {
    if (offset != Vec2{}) mix_pair(offset);
  }
  for (std::size_t i = 0; i < state.taken.size() && state.taken_count > 0; ++i) mix(state.taken[i]);
  if (state.lost) mix(2);
  return hash;
}

std::vector<BodyIndex> gone_bodies(const World& world, const State& state) {
  std::vector<BodyIndex> gone;
  const auto add = [&](const std::vector<BodyIndex>& bodies) {
    std::ranges::copy_if(bodies, std::back_inserter(gone),
                         [&](BodyIndex body) { return world.is_gone(body, state); });
  };
  if (world.is_fractional()) {
    for (const auto& [body, figure] : state.figures) {
      if (figure.gone) gone.push_back(body);
    }
    return gone;
  }
  add(world.pushables());
  if (state.taken_count > 0) add(world.parts().pickups());
  if (state.taken_count > 0) add(world.parts().doors());
  std::ranges::sort(gone);
  return gone;
}

}  // namespace shadowbox
