#include "core/formats/level/patrols.hpp"

#include <algorithm>

#include "core/geometry/projection.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {
namespace {

bool is_standing_wall(const Body& body) { return body.kind == Kind::wall && body.path.empty(); }

}  // namespace

PatrolRoutes::PatrolRoutes(const Scene& scene) : field_{{}, scene.field.size} {
  std::vector<Box> boxes;
  for (const Body& body : scene.bodies) {
    if (is_standing_wall(body)) boxes.push_back(at_start(*walls_.emplace_back(&body)).bounds());
  }
  index_.assign(boxes);
}

Interval PatrolRoutes::room_for(const Body& body, Axis axis) const {
  const Box box = at_start(body).bounds();
  Box lane = box;
  lane.min[axis] = std::min(field_.min[axis], box.min[axis]);
  lane.max[axis] = std::max(field_.max[axis], box.max[axis]);
  Interval room = interval(lane, axis);
  index_.search(lane, [&](std::uint32_t i) {
    const Body& wall = *walls_[i];
    if (&wall == &body || wall.one_way) return;
    // A wall that it starts in, as a sunk enemy does in its floor, does not stop it.
    const Passage inside = passage(at_start(body), at_start(wall), along(axis, 1));
    if (inside.empty()) return;
    if (inside.first > 0) room.max = std::min(room.max, box.max[axis] + inside.first - 1);
    if (inside.last < 0) room.min = std::max(room.min, box.min[axis] + inside.last + 1);
  });
  return room;
}

std::optional<Interval> PatrolRoutes::floor_under(const Body& body) const {
  // Maps place their enemies a little above the floor, or a little into it.
  const Box box = at_start(body).bounds();
  const std::int32_t play = std::max(box.size().y / 2, 2);
  std::vector<Box> floors;
  std::optional<std::int32_t> top;
  index_.search({{field_.min.x, box.max.y - play}, {field_.max.x, box.max.y + play + 1}},
                [&](std::uint32_t i) {
                  const Box wall = at_start(*walls_[i]).bounds();
                  if (walls_[i] == &body || !walls_[i]->shape.is_box()) return;
                  floors.push_back(wall);
                  if (wall.min.y >= box.max.y - play &&
                      shared_length(interval(wall, Axis::x), interval(box, Axis::x)) > 0)
                    top = std::min(top.value_or(wall.min.y), wall.min.y);
                });
  std::erase_if(floors, [&](const Box& wall) { return wall.min.y != top; });
  std::ranges::sort(floors, {}, [](const Box& wall) { return wall.min.x; });
  std::optional<Interval> stretch;
  for (const Box& wall : floors) {
    const bool joins = stretch && wall.min.x <= stretch->max;
    if (!joins && stretch && stretch->max > box.min.x) break;
    stretch = joins ? Interval{stretch->min, std::max<std::int64_t>(stretch->max, wall.max.x)}
                    : interval(wall, Axis::x);
  }
  return stretch;
}

std::vector<Vec2> PatrolRoutes::path_of(const Body& body, Patrol patrol) const {
  const Axis axis = patrol == Patrol::y ? Axis::y : Axis::x;
  Interval room = room_for(body, axis);
  if (patrol == Patrol::floor) {
    const auto floor = floor_under(body);
    if (!floor) return {};
    room = {std::max(room.min, floor->min), std::min(room.max, floor->max)};
  }
  const Box box = at_start(body).bounds();
  std::vector<Vec2> path;
  const auto go = [&](std::int64_t distance) {
    path.push_back(within_limits(along(axis, static_cast<std::int32_t>(distance))));
  };
  if (room.max > box.max[axis]) go(room.max - box.max[axis]);
  if (room.min < box.min[axis]) go(room.min - box.min[axis]);
  if (path.size() == 2) path.emplace_back();
  return path;
}

const ClassType* ClassPaths::patrolling_class(const Body& body) const {
  const ClassType* of_class = body.type.empty() ? nullptr : find_class(classes_, body.type);
  const bool patrols = of_class != nullptr && of_class->patrol && body_property("path").belongs_to(body.kind);
  return patrols ? of_class : nullptr;
}

const PatrolRoutes& ClassPaths::routes() { return routes_ ? *routes_ : routes_.emplace(scene_); }

bool ClassPaths::complete(Body& body) {
  const ClassType* of_class = patrolling_class(body);
  if (of_class != nullptr && body.path.empty()) {
    body.path = routes().path_of(body, *of_class->patrol);
    if (of_class->stated.contains("speed")) body.speed = of_class->type.body.speed;
  }
  if (body.path.empty()) body.speed = Body{}.speed;
  // The map's pictures cannot show what moves.
  if (!body.path.empty() && body.art.image == no_art) body.art = {};
  return of_class == nullptr || !body.path.empty();
}

bool ClassPaths::is_on_patrol(const Body& body) {
  const ClassType* of_class = patrolling_class(body);
  return of_class != nullptr && body.path == routes().path_of(body, *of_class->patrol);
}

bool ClassPaths::has_drawn_path(const Body& copy) {
  if (copy.path.empty()) return false;
  const Axis across = *patrolling_class(copy)->patrol == Patrol::y ? Axis::x : Axis::y;
  if (std::ranges::any_of(copy.path, [&](Vec2 stop) { return stop[across] != 0; })) return true;
  if (!drawn_) {
    drawn_.emplace();
    for (const Body& body : scene_.bodies) {
      if (patrolling_class(body) != nullptr && !is_on_patrol(body)) drawn_->push_back(&body.path);
    }
  }
  return std::ranges::any_of(*drawn_, [&](const std::vector<Vec2>* path) { return *path == copy.path; });
}

void ClassPaths::follow(Edit& edit) {
  const auto is_ground = [&](const Body& body) {
    return is_standing_wall(body) && patrolling_class(body) == nullptr;
  };
  if (classes_.empty() || edit.field || std::ranges::any_of(edit.changed, is_ground) ||
      std::ranges::any_of(edit.inserted, is_ground, &Insertion::body))
    return;
  const auto send_anew = [&](Body& body) {
    body.path.clear();
    complete(body);
  };
  for (Body& body : edit.changed) {
    if (patrolling_class(body) == nullptr) continue;
    const Body& old = scene_.bodies[find_body(scene_, body.id)];
    if (body.path == old.path && at_start(body).bounds() != at_start(old).bounds() && is_on_patrol(old))
      send_anew(body);
  }
  // Bodies that are put in another order are removed and inserted, and are not new.
  if (!edit.removed.empty()) return;
  for (Insertion& added : edit.inserted) {
    if (patrolling_class(added.body) != nullptr && !has_drawn_path(added.body)) send_anew(added.body);
  }
}

}  // namespace shadowbox
