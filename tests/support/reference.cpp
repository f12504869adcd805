#include "tests/support/reference.hpp"

#include "core/geometry/boxes.hpp"
#include "core/geometry/shape.hpp"
#include "core/geometry/wide.hpp"

namespace shadowbox {

Reference::Reference(Scene scene)
    : rules_(scene.rules),
      field_(scene.field.size),
      bodies_(std::move(scene.bodies)),
      carry_(bodies_.size()),
      push_limit_(rules_.push_limit.value_or(1 << 30)) {
  for (BodyIndex i = 0; i < bodies_.size(); ++i) {
    all_.push_back(i);
    starts_.push_back(position(i));
    velocity_.push_back(velocity_of(bodies_[i]));
    if (is_mover(bodies_[i].kind)) movers_.push_back(i);
    if (is_pushable(bodies_[i].kind)) pushables_.push_back(i);
    if (bodies_[i].kind == Kind::player) player_ = i;
  }
}

bool Reference::overlaps(BodyIndex a, Vec2 at, BodyIndex b) const {
  return overlap(Placed{&bodies_[a].shape, at}, at_start(bodies_[b]));
}

bool Reference::inside(BodyIndex body) const {
  const Box at = box(body);
  return at.min.x >= 0 && at.min.y >= 0 && at.max.x <= field_.x && at.max.y <= field_.y;
}

std::vector<Vec2> Reference::positions() const {
  std::vector<Vec2> saved;
  saved.reserve(bodies_.size());
  for (const Body& body : bodies_) saved.push_back(body.position);
  return saved;
}

void Reference::restore(const std::vector<Vec2>& saved) {
  for (const BodyIndex i : all_) bodies_[i].position = saved[i];
}

bool Reference::won() const {
  int goals = 0;
  int filled = 0;
  for (const BodyIndex goal : all_) {
    if (bodies_[goal].kind != Kind::goal) continue;
    ++goals;
    const auto fills = [&](BodyIndex body) {
      return bodies_[body].kind == bodies_[goal].accepts && hits(goal, body);
    };
    filled += needs_met(bodies_[goal]) && std::ranges::any_of(all_, fills) ? 1 : 0;
  }
  return !lost_ && filled > 0 && (filled == goals || rules_.win == Winning::any);
}

Reference::FaultSet Reference::tick(Keys keys) {
  const Reference before = *this;
  faults_.clear();
  if (lost_) return faults_;
  keys_ = keys;
  ++ticks_;
  touch();
  if (rules_.model == Model::classic) {
    classic(keys);
    touch();
  } else if (follow_paths()) {
    rules_.model == Model::swept ? swept(keys) : platformer(keys);
  }
  for (const BodyIndex a : all_) {
    if (is_mover(bodies_[a].kind) && before.inside(a) && !inside(a))
      faults_.emplace(EventKind::escape, a, no_body);
    for (BodyIndex b = a + 1; b < bodies_.size() && is_solid(bodies_[a].kind); ++b) {
      if ((is_mover(bodies_[a].kind) || is_mover(bodies_[b].kind)) && hits(a, b) && !before.hits(a, b) &&
          !one_way(a) && !one_way(b))
        faults_.emplace(EventKind::overlap, a, b);
    }
  }
  remove_touched();
  return faults_;
}

// classic

Edges Reference::clamp(BodyIndex body) {
  const Edges out{box(body).min.x<0, box(body).max.x> field_.x, box(body).min.y<0, box(body).max.y> field_.y};
  Vec2& at = bodies_[body].position;
  if (out.left) at.x -= box(body).min.x;
  if (out.right) at.x -= box(body).max.x - field_.x;
  if (out.top) at.y -= box(body).min.y;
  if (out.bottom) at.y -= box(body).max.y - field_.y;
  return out;
}

void Reference::leg(BodyIndex body, Axis axis, std::int32_t from) {
  const Vec2 end = position(body);
  Vec2 start = end;
  start[axis] = from;
  for (const BodyIndex other : all_) {
    if (other == body || !is_solid(bodies_[other].kind) || gone(other) || overlaps(body, start, other) ||
        overlaps(body, end, other))
      continue;
    for (Vec2 at = start; at != end; at[axis] += sign(end[axis] - from)) {
      if (overlaps(body, at, other)) faults_.emplace(EventKind::tunnel, body, other);
    }
  }
}

void Reference::classic_push(BodyIndex body, Keys keys) {
  const std::int32_t step = std::max(static_cast<std::int32_t>(rules_.step.pixels()), 1);
  const Facing facing = bodies_[player_].facing;
  const Vec2 from = position(body);
  Vec2& at = bodies_[body].position;
  if (facing == Facing::left) at.x += box(player_).min.x - box(body).max.x;
  if (facing == Facing::right) at.x += box(player_).max.x - box(body).min.x;
  if (facing == Facing::up) at.y += box(player_).min.y - box(body).max.y;
  if (facing == Facing::down) at.y += box(player_).max.y - box(body).min.y;
  const Edges out = clamp(body);
  const Axis axis = facing == Facing::left || facing == Facing::right ? Axis::x : Axis::y;
  leg(body, axis, from[axis]);
  Vec2& player = bodies_[player_].position;
  for (const bool side : {out.left, out.right}) {
    if (side && keys.up) player.y += step;
    if (side && keys.down) player.y -= step;
  }
  if (out.left && keys.left) player.x += step;
  if (out.right && keys.right) player.x -= step;
  if (out.top) player.y += step;
  if (out.bottom) player.y -= step;
}

bool Reference::ran_into_obstacle(const std::vector<Vec2>& start) const {
  for (const BodyIndex a : all_) {
    for (const BodyIndex b : all_) {
      const bool counts =
          bodies_[b].kind == Kind::wall || (is_pushable(bodies_[a].kind) && is_pushable(bodies_[b].kind));
      if (position(a) != start[a] && counts && hits(a, b)) return true;
    }
  }
  return false;
}

void Reference::classic_drift(BodyIndex body, Axis axis) {
  FineSpeed& speed = velocity_[body][axis];
  if (speed / fine_pixel == 0) return;
  const std::int32_t from = position(body)[axis];
  bodies_[body].position[axis] += static_cast<std::int32_t>(speed / fine_pixel);
  if (inside(body) && std::ranges::none_of(all_, [&](BodyIndex other) { return hits(body, other); })) {
    return leg(body, axis, from);
  }
  bodies_[body].position[axis] = from;
  speed = -speed;
}

void Reference::classic(Keys keys) {
  const std::vector<Vec2> start = positions();
  Body& player = bodies_[player_];
  if (keys.any_arrow()) {
    player.facing = keys.first();
    player.position = player.position + direction_of(player.facing) *
                                            std::max(static_cast<std::int32_t>(rules_.step.pixels()), 1);
  }
  clamp(player_);
  const Axis axis = direction_of(player.facing).x != 0 ? Axis::x : Axis::y;
  leg(player_, axis, start[player_][axis]);
  for (const BodyIndex body : pushables_) {
    if (hits(player_, body)) classic_push(body, keys);
  }
  if (ran_into_obstacle(start)) {
    restore(start);
    faults_.clear();
  }
  for (const BodyIndex body : pushables_) {
    for (const Axis each : both_axes) classic_drift(body, each);
  }
}

// swept

bool Reference::above_an_edge(BodyIndex body, BodyIndex polygon) const {
  if (!bodies_[polygon].shape.is_polygon()) return false;
  const std::vector<Vec2> points = corners(at_start(bodies_[polygon]));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    const Vec2 up = Vec2{edge.y, -edge.x} * sign(edge.x);
    const auto height = [&](Vec2 point) { return dot(point - points[i], up); };
    if (edge.x == 0 || std::ranges::any_of(points, [&](Vec2 point) { return height(point) > 0; })) continue;
    const std::int64_t doubled = height(box(body).min) + height(box(body).max);
    const std::int64_t diameter = box(body).size().x;
    if (bodies_[body].shape.is_circle()
            ? doubled >= 0 && Wide{doubled} * doubled >= Wide{diameter} * diameter * dot(up, up)
            : std::ranges::all_of(corners(at_start(bodies_[body])),
                                  [&](Vec2 point) { return height(point) >= 0; }))
      return true;
  }
  return false;
}

bool Reference::meets(BodyIndex member, BodyIndex other, Vec2 direction) const {
  const bool controlled = member == player_ && rules_.model == Model::platformer;
  const bool ladder = controlled && bodies_[other].kind == Kind::ladder;
  if (member == other || gone(member) || gone(other) || !(ladder || is_solid(bodies_[other].kind)))
    return false;
  if (!overlaps(member, position(member) + direction, other) || overlaps(member, position(member), other))
    return false;
  if (!ladder && !one_way(other)) return true;
  if (ladder && (keys_.down || on_ladder(position(member)))) return false;
  if (controlled && keys_.down && (rules_.drop_through || on_ladder(position(member) + Vec2{0, 1})))
    return false;
  return (direction.y > 0 && box(member).max.y == box(other).min.y) ||
         (rules_.one_way_slopes && above_an_edge(member, other));
}

bool Reference::at_edge(BodyIndex body, Vec2 direction) const {
  const Box at = box(body);
  return (direction.x < 0 && at.min.x <= 0) || (direction.x > 0 && at.max.x >= field_.x) ||
         (direction.y < 0 && at.min.y <= 0) || (direction.y > 0 && at.max.y >= field_.y);
}

bool Reference::pixel(BodyIndex body, Vec2 direction, std::int32_t limit) {
  std::vector<BodyIndex> group{body};
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (at_edge(group[i], direction)) return false;
    for (const BodyIndex other : all_) {
      if (std::ranges::count(group, other) > 0 || !meets(group[i], other, direction)) continue;
      if (!is_pushable(bodies_[other].kind)) return false;
      group.push_back(other);
    }
  }
  if (std::ssize(group) - 1 > limit) return false;
  for (const BodyIndex member : group) bodies_[member].position = position(member) + direction;
  return true;
}

bool Reference::real_pixel(BodyIndex body, Vec2 direction, std::int32_t limit) {
  if (body == player_) kick(direction);
  if (!pixel(body, direction, limit)) return false;
  touch();
  return true;
}

bool Reference::nudge(BodyIndex body, Axis axis, Vec2 direction, std::int32_t limit, Aside aside) {
  const std::vector<Vec2> saved = positions();
  for (std::int32_t d = 1; d <= rules_.nudge && aside != Aside::no; ++d) {
    for (const std::int32_t side : {-1, 1}) {
      bool free = side < 0 || aside == Aside::both_sides;
      for (std::int32_t i = 0; i < d && free; ++i) free = pixel(body, along(across(axis), side), 0);
      const bool works = free && pixel(body, direction, limit);
      restore(saved);
      if (!works) continue;
      for (std::int32_t i = 0; i < (aside == Aside::upward ? d : 1); ++i)
        real_pixel(body, along(across(axis), side), 0);
      return aside != Aside::upward || real_pixel(body, direction, limit);
    }
  }
  return false;
}

bool Reference::move(BodyIndex body, Axis axis, FineSpeed speed, std::int32_t limit, Aside aside,
                     bool climbs) {
  FineSpeed& carry = carry_[body][axis];
  carry = speed == 0 ? 0 : carry + speed;
  const FineSpeed distance = carry / fine_pixel;
  carry -= distance * fine_pixel;
  const Vec2 direction = along(axis, sign(distance));
  for (FineSpeed i = 0; i < std::abs(distance); ++i) {
    const bool went = real_pixel(body, direction, limit);
    const bool tops_out = went && climbs && distance < 0 && !on_ladder(position(body));
    if (!tops_out && (went || nudge(body, axis, direction, limit, aside))) continue;
    carry = 0;
    return tops_out;
  }
  return true;
}

void Reference::steer(Axis axis, std::int32_t wish, bool in_air) {
  constexpr FineSpeed infinite = FineSpeed{1} << 50;
  FineSpeed up = rules_.acceleration.value_or(infinite);
  FineSpeed down = rules_.deceleration.value_or(infinite);
  if (in_air) up = rules_.air_acceleration.value_or(up);
  if (in_air) down = rules_.air_deceleration.value_or(down);
  FineSpeed& speed = velocity_[player_][axis];
  const FineSpeed target = wish * rules_.step.fine();
  const FineSpeed rate =
      wish == 0 || speed * wish > rules_.step.fine() ? down : (speed * wish < 0 ? std::max(up, down) : up);
  speed = speed < target ? std::min(speed + rate, target) : std::max(speed - rate, target);
}

void Reference::drift(BodyIndex body, Axis axis) {
  const FineSpeed speed = velocity_[body][axis];
  if (move(body, axis, speed, 0, Aside::no)) return;
  if (bouncy(body)) bounce(body, along(axis, sign(speed)));
  if (!bouncy(body)) velocity_[body][axis] = -speed;
}

void Reference::swept(Keys keys) {
  Vec2 wish = keys.direction();
  if (!rules_.diagonal && keys.any_arrow()) wish = direction_of(keys.first());
  for (const Axis axis : both_axes) steer(axis, wish[axis], false);
  const Velocity speeds = velocity_[player_];
  for (const Axis axis : both_axes) {
    if (!move(player_, axis, speeds[axis], push_limit_,
              speeds[across(axis)] == 0 ? Aside::both_sides : Aside::no))
      velocity_[player_][axis] = 0;
  }
  for (const BodyIndex body : pushables_) {
    if (gone(body)) continue;
    for (const Axis axis : both_axes) drift(body, axis);
    roll(body);
  }
}

}  // namespace shadowbox
