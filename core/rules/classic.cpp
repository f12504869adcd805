#include <bit>

#include "core/geometry/boxes.hpp"
#include "core/rules/rulesets.hpp"
#include "core/rules/variables.hpp"
#include "core/sim/faults.hpp"
#include "core/sim/tick_context.hpp"

namespace shadowbox {
namespace {

/// The step in whole pixels.
std::int32_t classic_step(const Rules& rules) {
  return static_cast<std::int32_t>(real_step(rules) / fine_pixel);
}

Edges edges_crossed(const Box& box, const Box& field) {
  return {box.min.x<0, box.max.x> field.max.x, box.min.y<0, box.max.y> field.max.y};
}

Axis facing_axis(TickContext& context) {
  return direction_of(context.state().facing).x != 0 ? Axis::x : Axis::y;
}

/// Puts the body flush inside each edge that it sticks out of, and says which those were.
Edges clamp(TickContext& context, BodyIndex body) {
  const Box box = context.bounds(body);
  const Box field = context.world().field();
  const Edges edges = edges_crossed(box, field);
  Vec2 shift;
  if (edges.left) shift.x = -box.min.x;
  if (edges.right) shift.x = field.max.x - box.max.x;
  if (edges.top) shift.y = -box.min.y;
  if (edges.bottom) shift.y = field.max.y - box.max.y;
  if (edges.any()) context.shift(body, shift);
  context.note([&] { return Phase{.kind = PhaseKind::border, .body = body, .edges = edges}; });
  if (edges.any()) context.report(EventKind::edge, body);
  return edges;
}

void move_player(TickContext& context, Keys keys) {
  const BodyIndex player = context.world().player();
  const Axis axis = facing_axis(context);
  const Vec2 direction = direction_of(context.state().facing);
  if (keys.any_arrow()) {
    context.shift(player, direction * classic_step(context.rules()));
    context.mover(player).frame ^= 1U;
  }
  context.note([&] { return Phase{.kind = PhaseKind::move, .body = player, .direction = direction}; });
  clamp(context, player);
  find_tunnels(context, player, axis, context.origin(player).position[axis]);
}

/// In a crowd, tests against distant bodies would bury the ones that matter.
bool worth_noting(const TickContext& context, const Placed& player, const Placed& pushable) {
  constexpr std::size_t crowd = 6;
  const std::int32_t reach = classic_step(context.rules()) + 16;
  return context.world().pushables().size() < crowd ||
         overlap(grown(player.bounds(), reach), pushable.bounds());
}

bool overlaps_player(TickContext& context, BodyIndex body) {
  const BodyIndex player = context.world().player();
  if (context.keeps_phases() && worth_noting(context, context.placed(player), context.placed(body))) {
    for (const Projection& projection : explain(context.placed(player), context.placed(body)).axes) {
      context.note([&] {
        return Phase{.kind = PhaseKind::project, .body = player, .other = body, .projection = projection};
      });
    }
  }
  if (!context.overlapping(player, body)) return false;
  context.report(EventKind::contact, player, body);
  return true;
}

void back_off(TickContext& context, BodyIndex pushed, Edges edges, Keys keys) {
  const BodyIndex player = context.world().player();
  Vec2 steps;
  if (edges.left) steps = steps + Vec2{keys.left ? 1 : 0, -keys.direction().y};
  if (edges.right) steps = steps + Vec2{keys.right ? -1 : 0, -keys.direction().y};
  if (edges.top) ++steps.y;
  if (edges.bottom) --steps.y;
  context.shift(player, steps * classic_step(context.rules()));
  context.note(
      [&] { return Phase{.kind = PhaseKind::back_off, .body = player, .other = pushed, .edges = edges}; });
}

void push(TickContext& context, BodyIndex body, Keys keys) {
  const BodyIndex player = context.world().player();
  const Axis axis = facing_axis(context);
  const Vec2 direction = direction_of(context.state().facing);
  const Box pusher = context.bounds(player);
  const Box box = context.bounds(body);
  const std::int32_t from = context.mover(body).position[axis];
  context.shift(body, along(axis, direction[axis] > 0 ? pusher.max[axis] - box.min[axis]
                                                      : pusher.min[axis] - box.max[axis]));
  context.mover(body).frame ^= 1U;
  context.note(
      [&] { return Phase{.kind = PhaseKind::push, .body = player, .other = body, .direction = direction}; });
  context.report(EventKind::push, player, body);
  const Edges edges = clamp(context, body);
  find_tunnels(context, body, axis, from);
  if (edges.any()) back_off(context, body, edges, keys);
}

/// The first solid in file order that overlaps the body and that `counts`.
template <class Test>
BodyIndex first_overlapping(const TickContext& context, BodyIndex body, Test counts) {
  BodyIndex first = no_body;
  context.solids_near(body, context.bounds(body), [&](BodyIndex other) {
    if (other < first && counts(other) && context.overlapping(body, other)) first = other;
  });
  return first;
}

void take_back(TickContext& context, BodyIndex body, BodyIndex obstacle) {
  // One phase shows the overlap, and the next shows everything put back.
  const Phase found{.kind = PhaseKind::obstacles, .body = body, .other = obstacle, .stop = Stop::solid};
  context.note([&] { return Phase{found}; });
  context.report(EventKind::contact, body, obstacle);
  context.report(EventKind::blocked, body, obstacle);
  for (const BodyIndex mover : context.disturbed()) context.place(mover, context.origin(mover).position);
  context.note([&] { return Phase{found}; });
  if (context.log() != nullptr) {
    std::erase_if(context.log()->events, [](const Event& event) { return event.kind == EventKind::tunnel; });
  }
}

void check_obstacles(TickContext& context) {
  const World& world = context.world();
  if (world.walls().empty() && world.pushables().size() < 2) return;
  BodyIndex moved = no_body;
  for (const BodyIndex body : context.disturbed()) {
    if (!context.has_moved(body)) continue;
    moved = body;
    const BodyIndex obstacle = first_overlapping(context, body, [&](BodyIndex other) {
      return !world.moves(other) || (body != world.player() && other != world.player());
    });
    if (obstacle != no_body) return take_back(context, body, obstacle);
  }
  if (moved != no_body) {
    context.note([&] { return Phase{.kind = PhaseKind::obstacles, .body = moved}; });
  }
}

void drift(TickContext& context, BodyIndex body, Axis axis) {
  Mover& mover = context.mover(body);
  const auto distance = static_cast<std::int32_t>(mover.velocity[axis] / fine_pixel);
  if (distance == 0) return;
  const Vec2 from = mover.position;
  context.shift(body, along(axis, distance));
  const BodyIndex hit = first_overlapping(context, body, [](BodyIndex) { return true; });
  const Edges edges = edges_crossed(context.bounds(body), context.world().field());
  const Vec2 direction = along(axis, sign(distance));
  context.note([&] {
    return Phase{
        .kind = PhaseKind::drift, .body = body, .other = hit, .direction = direction, .edges = edges};
  });
  if (hit == no_body && !edges.any()) return find_tunnels(context, body, axis, from[axis]);
  if (hit != no_body) context.report(EventKind::contact, body, hit);
  context.report(hit != no_body ? EventKind::blocked : EventKind::edge, body, hit);
  context.place(body, from);
  mover.velocity[axis] = -mover.velocity[axis];
  context.note([&] {
    return Phase{.kind = PhaseKind::rebound,
                 .body = body,
                 .other = hit,
                 .direction = direction,
                 .speed = mover.velocity[axis]};
  });
}

void tick_classic(TickContext& context, Keys keys) {
  if (keys.any_arrow()) context.state().facing = keys.first();
  context.state().walking = keys.any_arrow();
  move_player(context, keys);
  for (const BodyIndex body : context.world().pushables()) {
    if (overlaps_player(context, body)) push(context, body, keys);
  }
  check_obstacles(context);
  for (const BodyIndex body : context.world().drifters()) {
    for (const Axis axis : both_axes) drift(context, body, axis);
  }
}

/// Whether the player is inside the field and overlaps no pushable. With no key held it then stays so, since
/// nothing drifts into it: it is not clamped and pushes nothing, so its facing has no effect.
bool is_settled(const World& world, const State& state) {
  const auto box = [&](BodyIndex body) {
    return shifted(world.bounds(body), state.movers[world.slot(body)].position);
  };
  const Box player = box(world.player());
  return contains(world.field(), player) && std::ranges::none_of(world.pushables(), [&](BodyIndex body) {
           return overlap(player, box(body)) &&
                  overlap(world.placed(world.player(), state), world.placed(body, state));
         });
}

/// Backing off can leave the player outside the field: by a step sideways and three up or down for each
/// pushable, for as long as any is within reach.
std::vector<Range> classic_positions(const World& world, Axis axis) {
  const std::int32_t grid =
      grid_of(world, axis, [](FineSpeed speed) { return static_cast<std::int32_t>(speed / fine_pixel); });
  const std::int64_t step = classic_step(world.rules());
  const std::int64_t overshoot =
      step * std::min<std::int64_t>(std::ssize(world.pushables()) * (axis == Axis::x ? 1 : 3),
                                    20 * max_coordinate / step);
  return for_movers(world, [&](BodyIndex body) {
    const Range range = position_range(world, body, axis, grid);
    return body == world.player() ? Range{range.low - overshoot, range.high + overshoot, grid} : range;
  });
}

constexpr std::array classic_variables{
    position_variable<Axis::x>(classic_positions),
    position_variable<Axis::y>(classic_positions),
    velocity_variable<Axis::x>(drift_velocities),
    velocity_variable<Axis::y>(drift_velocities),
    StateVariable{
        .name = "facing",
        .type = StateVariable::Type::facing,
        .ranges =
            [](const World&, Axis) {
              return std::vector<Range>{{0, 3}};
            },
        .get = [](const State& state, std::uint32_t) { return static_cast<std::int64_t>(state.facing); },
        .set = [](const World&, State& state, std::uint32_t,
                  std::int64_t value) { state.facing = static_cast<Facing>(value); }},
    taken_variable,
    lost_variable};

class Classic final : public Ruleset {
 public:
  void tick(TickContext& context, Sweeper& /*sweeper*/, Keys keys) const override {
    tick_classic(context, keys);
  }

  std::span<const StateVariable> variables() const override { return classic_variables; }
  void simplify(const World& world, State& state) const override {
    if (is_settled(world, state)) state.facing = Facing{};
  }

  KeySets steering(const World& /*world*/) const override { return straight_keys; }
  KeySets worth_trying(const World& world, const State& state) const override {
    return world.drifters().empty() && !world.minds_touching() && is_settled(world, state)
               ? straight_keys & ~key_sets_of({0})
               : straight_keys;
  }
  /// Keys after the first are read only when the player backs off from a pushable at the field's edge.
  KeySets still_worth_trying(KeySets due, KeySet played, const World& world, const State& /*after*/,
                             const TickLog& log) const override {
    const auto backs_off = [&](const Event& event) {
      return event.kind == EventKind::edge && event.body != world.player();
    };
    if (std::has_single_bit(played) && std::ranges::any_of(log.events, backs_off)) {
      for (unsigned set = 3U * played; set < arrow_sets; set += 2U * played) due |= only(set);
    }
    return due;
  }

  bool reads_one_key(const Rules& /*rules*/) const override { return true; }
};

}  // namespace

const Ruleset& classic_ruleset() {
  static const Classic ruleset;
  return ruleset;
}

}  // namespace shadowbox
