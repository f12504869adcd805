#include "core/sim/level_parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/geometry/shape.hpp"

namespace shadowbox {

Box envelope_of(const Body& body) {
  const Box start = at_start(body).bounds();
  Box envelope = start;
  for (const Vec2 point : body.path) envelope = united(envelope, shifted(start, point));
  return envelope;
}

bool is_level_part(const Body& body) {
  return body.kind == Kind::hazard || body.kind == Kind::pickup || body.kind == Kind::ladder ||
         !body.path.empty() || body.spring > 0 || body.needs.any();
}

LevelParts::LevelParts(const Scene& scene, bool follows_paths) {
  std::vector<Box> touchable_boxes;
  std::vector<Box> ladder_boxes;
  bool travels = false;
  bool needs = false;
  for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (!is_level_part(body)) continue;
    if (body.kind == Kind::pickup) pickups_.push_back(i);
    if (body.kind == Kind::pickup || body.kind == Kind::hazard) {
      touchables_.push_back(i);
      touchable_boxes.push_back(envelope_of(body));
    } else if (body.kind == Kind::ladder) {
      ladders_.push_back(i);
      ladder_boxes.push_back(envelope_of(body));
    }
    springs_ = {std::max(springs_.greatest, body.spring), std::gcd(springs_.grain, body.spring)};
    travels = travels || !body.path.empty();
    needs = needs || body.needs.any();
  }
  touchable_index_.assign(touchable_boxes);
  ladder_index_.assign(ladder_boxes);
  if (travels && follows_paths) form_teams(scene);
  if (needs) resolve_needs(scene);
}

void LevelParts::form_teams(const Scene& scene) {
  constexpr std::int64_t longest_period = std::int64_t{1} << 40U;
  std::map<std::vector<std::int64_t>, std::size_t> places;
  for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (body.path.empty()) continue;
    Route route(body.path);
    if (route.stands_still()) continue;
    std::vector<std::int64_t> key{body.speed};
    for (const Vec2 point : route.points()) key.insert(key.end(), {point.x, point.y});
    const auto [place, fresh] = places.try_emplace(std::move(key), teams_.size());
    if (fresh) {
      const std::int64_t factor = route.period(body.speed) / std::gcd(period_, route.period(body.speed));
      period_ = factor > longest_period / period_ ? longest_period : period_ * factor;
      teams_.push_back({std::move(route), body.speed});
    }
    teams_[place->second].members.push_back(i);
  }
}

void LevelParts::resolve_needs(const Scene& scene) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  for (std::uint32_t i = 0; i < pickups_.size(); ++i) numbers.emplace(scene.bodies[pickups_[i]].name, i);
  std::vector<bool> named(pickups_.size());
  bool needs_all = false;
  for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (!has_needs(body)) continue;
    const bool is_door = body.kind == Kind::wall;
    if (is_door) doors_.push_back(i);
    if (is_door && body.needs.all) doors_needing_all_.push_back(i);
    needs_all = needs_all || body.needs.all;
    if (body.needs.all) continue;
    for (const std::string& name : body.needs.names) {
      const auto found = numbers.find(name);
      needed_[i].push_back(found == numbers.end() ? no_body : found->second);
      if (found == numbers.end()) continue;
      named[found->second] = true;
      if (is_door) named_by_[found->second].push_back(i);
    }
  }
  for (std::uint32_t i = 0; i < pickups_.size(); ++i) {
    if (needs_all || named[i]) needed_pickups_.push_back(i);
  }
}

void LevelParts::set_clock(State& state, std::int64_t ticks) const {
  state.clock = ticks % period_;
  state.offsets.resize(teams_.size());
  for (std::size_t i = 0; i < teams_.size(); ++i)
    state.offsets[i] = teams_[i].route.offset_after(state.clock, teams_[i].speed);
}

std::uint32_t LevelParts::pickup_number(BodyIndex pickup) const {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(pickups_, pickup) - pickups_.begin());
}

std::span<const BodyIndex> LevelParts::doors_naming(std::uint32_t pickup) const {
  const auto found = named_by_.find(pickup);
  return found == named_by_.end() ? std::span<const BodyIndex>{} : found->second;
}

bool LevelParts::needs_are_met(BodyIndex body, const State& state) const {
  return needs_are_met(body, state.taken_count, [&](std::uint32_t pickup) { return state.is_taken(pickup); });
}

}  // namespace shadowbox
