#include "core/sources/built_in/pixel_snapshot.hpp"

#include <algorithm>

#include "core/sim/ruleset.hpp"

namespace shadowbox {
namespace {

Gait gait_of(const World& world, const State& state, BodyIndex body) {
  if (!world.moves(body)) return world.body(body).path.empty() ? Gait::idle : Gait::run;
  const Velocity velocity = state.movers[world.slot(body)].velocity;
  if (body != world.player()) return velocity == Velocity{} ? Gait::idle : Gait::run;
  if (state.controller.climbing) return Gait::climb;
  if (state.flight.ticks > 0) return velocity.y < 0 ? Gait::jump : Gait::fall;
  return state.walking ? Gait::run : Gait::idle;
}

}  // namespace

std::uint64_t digest(const State& state) {
  Digest hash;
  for (const Mover& mover : state.movers) hash.add_mover(mover.position, mover.gone);
  // What is as it was at the start adds nothing, so that runs of scenes with and without it can be compared.
  for (const Vec2 offset : state.offsets) {
    if (offset != Vec2{}) hash.add(offset);
  }
  for (std::size_t i = 0; i < state.taken.size() && state.taken_count > 0; ++i) hash.add(state.taken[i]);
  if (state.lost) hash.add(2);
  return hash.value();
}

std::shared_ptr<Snapshot> PixelSnapshot::after(std::span<const Phase> phases, const Snapshot& end) const {
  const auto later = std::make_shared<PixelSnapshot>(*this);
  State& now = later->state;
  now.facing = end.pose(world->player()).facing;
  now.walking = end.pose(world->player()).walking;
  for (const Phase& done : phases) {
    if (done.kind == PhaseKind::take) now.set_taken(world->parts().pickup_number(done.other), true);
    if (done.kind == PhaseKind::crush && done.body != world->player())
      now.movers[world->slot(done.body)].gone = true;
    for (const Displacement& move : done.moves) {
      if (world->moves(move.body)) {
        now.movers[world->slot(move.body)].position = move.to;
        now.movers[world->slot(move.body)].frame = end.pose(move.body).frame;
      } else {
        now.offsets[world->team(move.body)] = move.to - world->body(move.body).position;
      }
    }
  }
  if (phases.back().kind == PhaseKind::touch || phases.back().kind == PhaseKind::pit)
    now.movers[world->slot(world->player())].position = phases.back().at;
  return later;
}

Rect PixelSnapshot::bounds(BodyIndex body) const {
  return to_rect(shifted(world->bounds(body), world->moves(body) ? state.movers[world->slot(body)].position
                                                                 : world->offset(body, state)));
}

Pose PixelSnapshot::pose(BodyIndex body) const {
  return {body == world->player() ? state.facing : world->body(body).facing, state.walking,
          world->moves(body) ? state.movers[world->slot(body)].frame : std::uint8_t{0},
          gait_of(*world, state, body)};
}

std::optional<Point> PixelSnapshot::velocity(BodyIndex body) const {
  if (!world->moves(body) || (body == world->player() && !world->traits().has_momentum)) return std::nullopt;
  const Velocity held = state.movers[world->slot(body)].velocity;
  return Point{in_pixels(held.x), in_pixels(held.y)};
}

std::vector<BodyNumber> PixelSnapshot::numbers(BodyIndex body) const {
  using Type = StateVariable::Type;
  std::vector<BodyNumber> found;
  if (!world->traits().is_built_in) return found;
  for (const StateVariable& variable : world->ruleset().variables()) {
    if (!variable.describes(*world, body)) continue;
    const std::int64_t held = variable.value(state, world->slot(body));
    BodyNumber& number = found.emplace_back(
        BodyNumber{.name = std::string(variable.name),
                   .value = variable.type == Type::speed ? in_pixels(held) : static_cast<double>(held),
                   .unit = variable.unit,
                   .is_users = false});
    if (variable.type == Type::position) number.style = BodyNumber::Style::position;
    if (variable.type == Type::flag) number.style = BodyNumber::Style::flag;
    if (variable.type == Type::facing) number.style = BodyNumber::Style::facing;
  }
  return found;
}

std::vector<BodyIndex> PixelSnapshot::gone() const {
  std::vector<BodyIndex> found;
  const auto add = [&](const std::vector<BodyIndex>& bodies) {
    std::ranges::copy_if(bodies, std::back_inserter(found), [this](BodyIndex body) { return is_gone(body); });
  };
  add(world->pushables());
  if (state.taken_count > 0) add(world->parts().pickups());
  if (state.taken_count > 0) add(world->parts().doors());
  std::ranges::sort(found);
  return found;
}

std::optional<Jump> PixelSnapshot::jump(JumpStyle style) const {
  if (!world->traits().jumps || world->player() == no_body) return std::nullopt;
  return trace_jump(*world, tick == 0 ? landed(*world, state) : state, style);
}

}  // namespace shadowbox
