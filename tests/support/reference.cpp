#include "tests/support/reference.hpp"

#include "core/geometry/boxes.hpp"

namespace shadowbox {

Reference::Reference(Scene scene)
    : rules_(scene.rules),
      field_(scene.field.size),
      bodies_(std::move(scene.bodies)),
      carry_(bodies_.size()),
      push_limit_(rules_.push_limit.value_or(1 << 30)) {
  for (BodyIndex i = 0; i < bodies_.size(); ++i) {
    all_.push_back(i);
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
  bool any = false;
  for (const BodyIndex goal : all_) {
    if (bodies_[goal].kind != Kind::goal) continue;
    any = std::ranges::any_of(all_, [&](BodyIndex body) {
      return bodies_[body].kind == bodies_[goal].accepts && hits(goal, body);
    });
    if (!any) return false;
  }
  return any;
}

Reference::FaultSet Reference::tick(Keys keys) {
  const Reference before = *this;
  faults_.clear();
  if (rules_.model == Model::classic) classic(keys);
  if (rules_.model == Model::swept) swept(keys);
  if (rules_.model == Model::platformer) platformer(keys);
  for (const BodyIndex a : all_) {
    if (before.inside(a) && !inside(a)) faults_.emplace(EventKind::escape, a, no_body);
    for (BodyIndex b = a + 1; b < bodies_.size() && is_solid(bodies_[a].kind); ++b) {
      if (hits(a, b) && !before.hits(a, b) && !one_way(a) && !one_way(b))
        faults_.emplace(EventKind::overlap, a, b);
    }
  }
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
    if (other == body || !is_solid(bodies_[other].kind) || overlaps(body, start, other) ||
        overlaps(body, end, other))
      continue;
    for (Vec2 at = start; at != end; at[axis] += sign(end[axis] - from)) {
      if (overlaps(body, at, other)) faults_.emplace(EventKind::tunnel, body, other);
    }
  }
}

void Reference::classic_push(BodyIndex body, Keys keys) {
  const std::int32_t step = std::max(rules_.step / 100, 1);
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
  Speed& speed = bodies_[body].velocity[axis];
  if (speed / 100 == 0) return;
  const std::int32_t from = position(body)[axis];
  bodies_[body].position[axis] += speed / 100;
  if (inside(body) && std::ranges::none_of(all_, [&](BodyIndex other) { return hits(body, other); })) {
    return leg(body, axis, from);
  }
  bodies_[body].position[axis] = from;
  speed = -speed;
}

void Reference::classic(Keys keys) {
  const std::vector<Vec2> start = positions();
  Body& player = bodies_[player_];
  if (keys.any()) {
    player.facing = keys.first();
    player.position = player.position + direction_of(player.facing) * std::max(rules_.step / 100, 1);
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

bool Reference::meets(BodyIndex member, BodyIndex other, Vec2 direction) const {
  if (!is_solid(bodies_[other].kind) || hits(member, other)) return false;
  if (one_way(other) && !(direction.y > 0 && box(member).max.y == box(other).min.y)) return false;
  return overlaps(member, position(member) + direction, other);
}

bool Reference::pixel(BodyIndex body, Vec2 direction, std::int32_t limit) {
  std::vector<BodyIndex> group{body};
  for (std::size_t i = 0; i < group.size(); ++i) {
    const Box at = box(group[i]);
    if ((direction.x < 0 && at.min.x <= 0) || (direction.x > 0 && at.max.x >= field_.x)) return false;
    if ((direction.y < 0 && at.min.y <= 0) || (direction.y > 0 && at.max.y >= field_.y)) return false;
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

bool Reference::nudge(BodyIndex body, Axis axis, Vec2 direction, std::int32_t limit, Aside aside) {
  const std::vector<Vec2> saved = positions();
  for (std::int32_t d = 1; d <= rules_.nudge && aside != Aside::no; ++d) {
    for (const std::int32_t side : {-1, 1}) {
      bool free = side < 0 || aside == Aside::both_sides;
      for (std::int32_t i = 0; i < d && free; ++i) free = pixel(body, along(across(axis), side), 0);
      const bool works = free && pixel(body, direction, limit);
      if (works && aside == Aside::upward) return true;
      restore(saved);
      if (works) return pixel(body, along(across(axis), side), 0);
    }
  }
  return false;
}

bool Reference::move(BodyIndex body, Axis axis, Speed speed, std::int32_t limit, Aside aside) {
  Speed& carry = carry_[body][axis];
  carry = speed == 0 ? 0 : carry + speed;
  const std::int32_t distance = carry / 100;
  carry -= distance * 100;
  const Vec2 direction = along(axis, sign(distance));
  for (std::int32_t i = 0; i < std::abs(distance); ++i) {
    if (pixel(body, direction, limit) || nudge(body, axis, direction, limit, aside)) continue;
    carry = 0;
    return false;
  }
  return true;
}

void Reference::drift(BodyIndex body, Axis axis) {
  Speed& speed = bodies_[body].velocity[axis];
  if (!move(body, axis, speed, 0, Aside::no)) speed = -speed;
}

void Reference::swept(Keys keys) {
  Vec2 direction = keys.direction();
  if (!rules_.diagonal && keys.any()) direction = direction_of(keys.first());
  move(player_, Axis::x, direction.x * rules_.step, push_limit_,
       direction.y == 0 ? Aside::both_sides : Aside::no);
  move(player_, Axis::y, direction.y * rules_.step, push_limit_,
       direction.x == 0 ? Aside::both_sides : Aside::no);
  for (const BodyIndex body : pushables_) {
    for (const Axis axis : both_axes) drift(body, axis);
  }
}

// platformer

bool Reference::standing(BodyIndex body) {
  const Vec2 at = position(body);
  const bool blocked = !pixel(body, {0, 1}, 0);
  bodies_[body].position = at;
  return blocked && bodies_[body].velocity.y >= 0;
}

void Reference::pull(BodyIndex body) {
  Speed& speed = bodies_[body].velocity.y;
  speed = standing(body) ? 0 : std::min(speed + rules_.gravity, rules_.max_fall);
}

void Reference::platformer(Keys keys) {
  const bool stood = standing(player_);
  move(player_, Axis::x, keys.direction().x * rules_.step, push_limit_, Aside::upward);
  const Vec2 ran_to = position(player_);
  for (std::int32_t d = 0; stood && d < rules_.nudge && !standing(player_); ++d) pixel(player_, {0, 1}, 0);
  if (!standing(player_)) bodies_[player_].position = ran_to;

  counter_ = standing(player_) ? rules_.coyote + 1 : std::max(counter_ - 1, 0);
  Speed& speed = bodies_[player_].velocity.y;
  if (keys.up && counter_ > 0) {
    speed = -rules_.jump;
    counter_ = carry_[player_].y = 0;
  } else {
    pull(player_);
  }
  if (!move(player_, Axis::y, speed, speed < 0 ? push_limit_ : 0, speed < 0 ? Aside::both_sides : Aside::no))
    speed = 0;

  for (const BodyIndex body : pushables_) {
    drift(body, Axis::x);
    pull(body);
    if (!move(body, Axis::y, bodies_[body].velocity.y, 0, Aside::no)) bodies_[body].velocity.y = 0;
  }
}

}  // namespace shadowbox
