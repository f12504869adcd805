#include "core/sim/classic.hpp"

#include "core/geometry/boxes.hpp"
#include "core/sim/faults.hpp"

namespace shadowbox {
namespace {

Edges edges_crossed(const Box& box, const Box& field) {
  return {box.min.x<0, box.max.x> field.max.x, box.min.y<0, box.max.y> field.max.y};
}

Axis facing_axis(Stage& stage) { return direction_of(stage.state().facing).x != 0 ? Axis::x : Axis::y; }

/// Puts the body flush inside each edge that it sticks out of, and says which those were.
Edges clamp(Stage& stage, BodyIndex body) {
  const Box box = stage.bounds(body);
  const Box field = stage.world().field();
  const Edges edges = edges_crossed(box, field);
  Vec2 shift;
  if (edges.left) shift.x = -box.min.x;
  if (edges.right) shift.x = field.max.x - box.max.x;
  if (edges.top) shift.y = -box.min.y;
  if (edges.bottom) shift.y = field.max.y - box.max.y;
  if (edges.any()) stage.shift(body, shift);
  stage.note([&] { return Phase{.kind = PhaseKind::border, .body = body, .edges = edges}; });
  if (edges.any()) stage.report(EventKind::edge, body);
  return edges;
}

void move_player(Stage& stage, Keys keys) {
  const BodyIndex player = stage.world().player();
  const Axis axis = facing_axis(stage);
  const Vec2 direction = direction_of(stage.state().facing);
  if (keys.any()) {
    stage.shift(player, direction * classic_step(stage.rules()));
    stage.mover(player).frame ^= 1U;
  }
  stage.note([&] { return Phase{.kind = PhaseKind::move, .body = player, .direction = direction}; });
  clamp(stage, player);
  find_tunnels(stage, player, axis, stage.origin(player).position[axis]);
}

/// In a crowd, tests against distant bodies would bury the ones that matter.
bool worth_noting(const Stage& stage, const Placed& player, const Placed& pushable) {
  constexpr std::size_t crowd = 6;
  const std::int32_t reach = classic_step(stage.rules()) + 16;
  return stage.world().pushables().size() < crowd ||
         overlap(grown(player.bounds(), reach), pushable.bounds());
}

bool overlaps_player(Stage& stage, BodyIndex body) {
  const BodyIndex player = stage.world().player();
  if (stage.keeps_phases() && worth_noting(stage, stage.placed(player), stage.placed(body))) {
    for (const Projection& projection : explain(stage.placed(player), stage.placed(body)).axes) {
      stage.note([&] {
        return Phase{.kind = PhaseKind::project, .body = player, .other = body, .projection = projection};
      });
    }
  }
  if (!stage.overlapping(player, body)) return false;
  stage.report(EventKind::contact, player, body);
  return true;
}

void back_off(Stage& stage, BodyIndex pushed, Edges edges, Keys keys) {
  const BodyIndex player = stage.world().player();
  Vec2 steps;
  if (edges.left) steps = steps + Vec2{keys.left ? 1 : 0, -keys.direction().y};
  if (edges.right) steps = steps + Vec2{keys.right ? -1 : 0, -keys.direction().y};
  if (edges.top) ++steps.y;
  if (edges.bottom) --steps.y;
  stage.shift(player, steps * classic_step(stage.rules()));
  stage.note(
      [&] { return Phase{.kind = PhaseKind::back_off, .body = player, .other = pushed, .edges = edges}; });
}

void push(Stage& stage, BodyIndex body, Keys keys) {
  const BodyIndex player = stage.world().player();
  const Axis axis = facing_axis(stage);
  const Vec2 direction = direction_of(stage.state().facing);
  const Box pusher = stage.bounds(player);
  const Box box = stage.bounds(body);
  const std::int32_t from = stage.mover(body).position[axis];
  stage.shift(body, along(axis, direction[axis] > 0 ? pusher.max[axis] - box.min[axis]
                                                    : pusher.min[axis] - box.max[axis]));
  stage.mover(body).frame ^= 1U;
  stage.note(
      [&] { return Phase{.kind = PhaseKind::push, .body = player, .other = body, .direction = direction}; });
  stage.report(EventKind::push, player, body);
  const Edges edges = clamp(stage, body);
  find_tunnels(stage, body, axis, from);
  if (edges.any()) back_off(stage, body, edges, keys);
}

/// The first solid in file order that overlaps the body and that `counts`.
template <class Test>
BodyIndex first_overlapping(const Stage& stage, BodyIndex body, Test counts) {
  BodyIndex first = no_body;
  stage.solids_near(body, stage.bounds(body), [&](BodyIndex other) {
    if (other < first && counts(other) && stage.overlapping(body, other)) first = other;
  });
  return first;
}

void take_back(Stage& stage, BodyIndex body, BodyIndex obstacle) {
  // One phase shows the overlap, and the next shows everything put back.
  const Phase found{.kind = PhaseKind::obstacles, .body = body, .other = obstacle, .stop = Stop::solid};
  stage.note([&] { return Phase{found}; });
  stage.report(EventKind::contact, body, obstacle);
  stage.report(EventKind::blocked, body, obstacle);
  for (const BodyIndex mover : stage.disturbed()) stage.place(mover, stage.origin(mover).position);
  stage.note([&] { return Phase{found}; });
  if (stage.log() != nullptr) {
    std::erase_if(stage.log()->events, [](const Event& event) { return event.kind == EventKind::tunnel; });
  }
}

void check_obstacles(Stage& stage) {
  const World& world = stage.world();
  if (world.walls().empty() && world.pushables().size() < 2) return;
  BodyIndex moved = no_body;
  for (const BodyIndex body : stage.disturbed()) {
    if (!stage.has_moved(body)) continue;
    moved = body;
    const BodyIndex obstacle = first_overlapping(stage, body, [&](BodyIndex other) {
      return !world.moves(other) || (body != world.player() && other != world.player());
    });
    if (obstacle != no_body) return take_back(stage, body, obstacle);
  }
  if (moved != no_body) {
    stage.note([&] { return Phase{.kind = PhaseKind::obstacles, .body = moved}; });
  }
}

void drift(Stage& stage, BodyIndex body, Axis axis) {
  Mover& mover = stage.mover(body);
  const std::int32_t distance = mover.velocity[axis] / 100;
  if (distance == 0) return;
  const Vec2 from = mover.position;
  stage.shift(body, along(axis, distance));
  const BodyIndex hit = first_overlapping(stage, body, [](BodyIndex) { return true; });
  const Edges edges = edges_crossed(stage.bounds(body), stage.world().field());
  const Vec2 direction = along(axis, sign(distance));
  stage.note([&] {
    return Phase{
        .kind = PhaseKind::drift, .body = body, .other = hit, .direction = direction, .edges = edges};
  });
  if (hit == no_body && !edges.any()) return find_tunnels(stage, body, axis, from[axis]);
  if (hit != no_body) stage.report(EventKind::contact, body, hit);
  stage.report(hit != no_body ? EventKind::blocked : EventKind::edge, body, hit);
  stage.place(body, from);
  mover.velocity[axis] = -mover.velocity[axis];
  stage.note([&] {
    return Phase{.kind = PhaseKind::rebound,
                 .body = body,
                 .other = hit,
                 .direction = direction,
                 .speed = mover.velocity[axis]};
  });
}

}  // namespace

void tick_classic(Stage& stage, Keys keys) {
  if (keys.any()) stage.state().facing = keys.first();
  stage.state().walking = keys.any();
  move_player(stage, keys);
  for (const BodyIndex body : stage.world().pushables()) {
    if (overlaps_player(stage, body)) push(stage, body, keys);
  }
  check_obstacles(stage);
  for (const BodyIndex body : stage.world().drifters()) {
    for (const Axis axis : both_axes) drift(stage, body, axis);
  }
}

bool is_settled_classic(const World& world, const State& state) {
  const auto box = [&](BodyIndex body) {
    return shifted(world.bounds(body), state.movers[world.slot(body)].position);
  };
  const Box player = box(world.player());
  return contains(world.field(), player) && std::ranges::none_of(world.pushables(), [&](BodyIndex body) {
           return overlap(player, box(body)) &&
                  overlap(world.placed(world.player(), state), world.placed(body, state));
         });
}

}  // namespace shadowbox
