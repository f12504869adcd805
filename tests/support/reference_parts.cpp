#include <algorithm>
#include <cmath>

#include "tests/support/reference.hpp"

namespace shadowbox {
namespace {

std::vector<Vec2> route_of(const Body& body) {
  std::vector<Vec2> route{{}};
  for (const Vec2 point : body.path) {
    if (point != route.back()) route.push_back(point);
  }
  return route;
}

Vec2 offset_on_path(const Body& body, std::int64_t ticks) {
  const std::vector<Vec2> route = route_of(body);
  const auto length = [&](std::size_t end) {
    return static_cast<std::int32_t>(
        std::sqrt(dot(route[end] - route[end - 1], route[end] - route[end - 1])));
  };
  std::int64_t total = 0;
  for (std::size_t end = 1; end < route.size(); ++end) total += length(end);
  std::int64_t gone = ticks * body.speed / fine_pixel % (route.back() == Vec2{} ? total : 2 * total);
  if (gone > total) gone = 2 * total - gone;
  std::size_t end = 1;
  for (; gone > length(end); ++end) gone -= length(end);
  const Vec2 leg = route[end] - route[end - 1];
  return route[end - 1] + Vec2{static_cast<std::int32_t>(leg.x * gone / length(end)),
                               static_cast<std::int32_t>(leg.y * gone / length(end))};
}

}  // namespace

void Reference::touch() {
  lost_ = lost_ || (rules_.pit && box(player_).max.y >= field_.y);
  for (const BodyIndex body : all_) {
    const Kind kind = bodies_[body].kind;
    if ((kind != Kind::hazard && kind != Kind::pickup) || !overlaps(player_, position(player_), body))
      continue;
    lost_ = lost_ || kind == Kind::hazard;
    if (kind == Kind::pickup) touched_.insert(body);
  }
}

bool Reference::needs_met(const Body& body) const {
  std::vector<std::string> names = body.needs.names;
  for (const BodyIndex other : all_) {
    if (bodies_[other].kind != Kind::pickup) continue;
    if (body.needs.all && !gone(other)) return false;
    if (gone(other)) std::erase(names, bodies_[other].name);
  }
  return names.empty();
}

void Reference::remove_touched() {
  gone_.insert(touched_.begin(), touched_.end());
  for (const BodyIndex body : all_) {
    const Body& wall = bodies_[body];
    if (!touched_.empty() && wall.kind == Kind::wall && wall.needs.any() && needs_met(wall))
      gone_.insert(body);
  }
}

bool Reference::follow_paths() {
  std::set<BodyIndex> done;
  for (const BodyIndex first : all_) {
    if (route_of(bodies_[first]).size() == 1 || done.contains(first)) continue;
    std::set<BodyIndex> team;
    for (const BodyIndex body : all_) {
      if (route_of(bodies_[body]) == route_of(bodies_[first]) && bodies_[body].speed == bodies_[first].speed)
        team.insert(body);
    }
    done.insert(team.begin(), team.end());
    const Vec2 target = starts_[first] + offset_on_path(bodies_[first], ticks_);
    for (const Axis axis : both_axes) {
      while (position(first)[axis] != target[axis]) {
        if (!team_pixel(team, along(axis, sign(target[axis] - position(first)[axis])))) return false;
        touch();
      }
    }
  }
  return true;
}

std::set<BodyIndex> Reference::pushed_by(const std::set<BodyIndex>& team, Vec2 direction) const {
  std::set<BodyIndex> pushed;
  for (std::size_t known = 1; std::exchange(known, pushed.size()) != pushed.size();) {
    for (const BodyIndex mover : movers_) {
      if (std::ranges::any_of(team, [&](BodyIndex wall) { return meets(mover, wall, direction * -1); }) ||
          std::ranges::any_of(pushed, [&](BodyIndex other) { return meets(other, mover, direction); }))
        pushed.insert(mover);
    }
  }
  return pushed;
}

bool Reference::stuck(BodyIndex body, const std::set<BodyIndex>& team, Vec2 direction) const {
  return pushed_by(team, direction).contains(body) &&
         (at_edge(body, direction) || std::ranges::any_of(all_, [&](BodyIndex wall) {
            return bodies_[wall].kind == Kind::wall && !team.contains(wall) && meets(body, wall, direction);
          }));
}

bool Reference::slip(const std::set<BodyIndex>& team, Vec2 direction) {
  const Vec2 from = position(player_);
  for (std::int32_t d = 1; d <= rules_.nudge; ++d) {
    for (const std::int32_t side : {-1, 1}) {
      const Vec2 way = along(direction.x != 0 ? Axis::y : Axis::x, side);
      bool free = true;
      for (std::int32_t i = 0; i < d && free; ++i) free = pixel(player_, way, 0);
      free = free && !stuck(player_, team, direction);
      bodies_[player_].position = from;
      for (std::int32_t i = 0; i < d && free; ++i) real_pixel(player_, way, 0);
      if (free) return true;
    }
  }
  return false;
}

std::set<BodyIndex> Reference::riders_of(const std::set<BodyIndex>& team) const {
  std::set<BodyIndex> riders;
  for (std::size_t known = 1;
       rules_.model == Model::platformer && std::exchange(known, riders.size()) != riders.size();) {
    for (const BodyIndex mover : movers_) {
      const auto bears = [&](BodyIndex other) { return meets(mover, other, {0, 1}); };
      if (velocity_[mover].y >= 0 && (std::ranges::any_of(team, bears) || std::ranges::any_of(riders, bears)))
        riders.insert(mover);
    }
  }
  return riders;
}

bool Reference::team_pixel(const std::set<BodyIndex>& team, Vec2 direction) {
  const auto shift = [&](const std::set<BodyIndex>& bodies) {
    for (const BodyIndex body : bodies) bodies_[body].position = position(body) + direction;
  };
  while (true) {
    std::set<BodyIndex> jammed = pushed_by(team, direction);
    std::erase_if(jammed, [&](BodyIndex body) { return !stuck(body, team, direction); });
    if (jammed.empty()) break;
    if (std::ranges::all_of(team, [&](BodyIndex body) {
          return bodies_[body].kind != Kind::wall || gone(body) || one_way(body);
        })) {
      shift(team);
      return true;
    }
    jammed.erase(player_);
    for (const BodyIndex body : jammed) velocity_[body] = {};
    gone_.insert(jammed.begin(), jammed.end());
    if (!jammed.empty() || slip(team, direction)) continue;
    lost_ = true;
    return false;
  }
  const std::set<BodyIndex> pushed = pushed_by(team, direction);
  std::set<BodyIndex> riders = riders_of(team);
  std::erase_if(riders, [&](BodyIndex body) { return pushed.contains(body); });
  shift(team);
  shift(pushed);
  const auto held_back = [&](BodyIndex rider) {
    return at_edge(rider, direction) || std::ranges::any_of(all_, [&](BodyIndex other) {
             return !riders.contains(other) && meets(rider, other, direction);
           });
  };
  while (std::erase_if(riders, held_back) > 0) continue;
  shift(riders);
  return true;
}

}  // namespace shadowbox
