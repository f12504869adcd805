#include "core/judge/judge.hpp"

#include <algorithm>
#include <tuple>

#include "core/scene/kinds.hpp"

namespace shadowbox {

Solidity solidity_of(Kind kind, bool one_way) {
  if (!is_solid(kind)) return Solidity::passable;
  if (one_way) return Solidity::one_way;
  return kind == Kind::wall ? Solidity::wall : Solidity::solid;
}

Event Ruling::event() const {
  const Box room = box_round(where);
  return {kind,
          body->index,
          other != nullptr ? other->index : no_body,
          0,
          {room.min + Vec2{1, 1}, room.max - Vec2{1, 1}}};
}

void Judge::begin(Keys keys, EventMask wanted) {
  keys_ = keys;
  wanted_ = wanted;
  crossings_.clear();
  rulings_.clear();
}

void Judge::meet(const JudgedBody& a, const JudgedBody& b) {
  if (!a.can_collide() || !b.can_collide()) return;
  // The one to speak of first is no wall, and then the one that went further.
  const auto rank = [](const JudgedBody& body) {
    const Point move = body.now.position - body.before.position;
    return std::tuple{body.solidity == Solidity::solid, body.now != body.before, dot(move, move),
                      no_body - body.index};
  };
  const bool a_is_first = rank(a) > rank(b);
  const JudgedBody& body = a_is_first ? a : b;
  const JudgedBody& other = a_is_first ? b : a;
  if (body.solidity != Solidity::solid) return;
  if (other.solidity == Solidity::one_way) return meet_one_way(body, other);
  meet_solids(body, other);
}

void Judge::meet_solids(const JudgedBody& body, const JudgedBody& other) {
  const double tolerance = setting_.tolerance;
  const double now = depth_of(body.now, other.now);
  const auto before = [&] { return depth_of(body.before, other.before); };
  if (wants(EventKind::contact_begins) && now >= -tolerance && before() < -tolerance)
    rulings_.push_back({EventKind::contact_begins, &body, &other, body.now.bounds()});
  if (now > tolerance) {
    if (wants(EventKind::overlap) && (before() <= tolerance || sinks_deeper(body, other, before(), now)))
      rulings_.push_back(
          {EventKind::overlap, &body, &other, common_part(body.now.bounds(), other.now.bounds())});
    return;
  }
  if (!wants(EventKind::tunnel)) return;
  const unsigned routes = routes_into(body.motion(), other.motion(), tolerance);
  const bool is_point = std::max(body.now.size.x, body.now.size.y) <= 2 * tolerance;
  if ((routes != 0 || is_point) && before() <= tolerance) crossings_.push_back({&body, &other, routes});
}

/// Two movers may well be made in each other, as a shot is in whoever fires it, so this is only of walls.
bool Judge::sinks_deeper(const JudgedBody& body, const JudgedBody& other, double before, double now) const {
  if (other.solidity != Solidity::wall || now <= before) return false;
  const double limit = setting_.first_depth(body, other) + setting_.tolerance;
  return before <= limit && now > limit;
}

void Judge::meet_one_way(const JudgedBody& body, const JudgedBody& wall) {
  if (!wants(EventKind::fall_through) || keys_.down) return;
  const std::optional<double> before = depth_below_top(body.before, wall.before);
  if (before && std::abs(*before) <= setting_.tolerance &&
      depth_below_top(body.now, wall.now) > setting_.tolerance)
    rulings_.push_back({EventKind::fall_through, &body, &wall, body.now.bounds()});
}

void Judge::follow(const JudgedBody& body) {
  if (!setting_.field || !wants(EventKind::escape) || body.solidity != Solidity::solid ||
      !body.has_travelled())
    return;
  Rect room = setting_.field->grown(setting_.tolerance);
  if (setting_.pit) room.max.y = std::numeric_limits<double>::infinity();
  if (united(room, body.now.bounds()) != room && united(room, body.before.bounds()) == room)
    rulings_.push_back({EventKind::escape, &body, nullptr, body.now.bounds()});
}

/// They are of one body, in the order of their solids.
void Judge::find_tunnel(std::span<const Crossing> crossings) {
  constexpr std::size_t most_seams = 64;
  const JudgedBody& body = *crossings[0].body;
  const Motion motion = body.motion();
  unsigned routes = 0;
  const JudgedBody* in_the_way = nullptr;
  std::vector<const JudgedBody*> grazed;
  for (const Crossing& each : crossings) {
    routes |= each.routes;
    if (in_the_way == nullptr && (each.routes & straight_route) != 0) in_the_way = each.solid;
    if ((each.routes & straight_route) == 0 && grazed.size() < most_seams &&
        each.solid->before == each.solid->now &&
        std::max(body.now.size.x, body.now.size.y) <= 2 * setting_.tolerance &&
        goes_into(body.before, motion.move(), each.solid->now, -std::max(setting_.tolerance, 1e-9)))
      grazed.push_back(each.solid);
  }
  for (std::size_t i = 0; in_the_way == nullptr && i < grazed.size() * grazed.size(); ++i) {
    const JudgedBody* first = grazed[i / grazed.size()];
    if (!slips_between(motion, first->now, grazed[i % grazed.size()]->now, setting_.tolerance)) continue;
    in_the_way = first;
    routes |= motion.move().x == 0 || motion.move().y == 0 ? every_route : straight_route;
  }
  if (routes == every_route) rulings_.push_back({EventKind::tunnel, &body, in_the_way, motion.bounds()});
}

const std::vector<Ruling>& Judge::finish() {
  std::ranges::sort(crossings_, {}, [](const Crossing& each) {
    return std::pair{each.body->index, each.solid->index};
  });
  for (std::size_t first = 0, end = 0; first < crossings_.size(); first = end) {
    while (end < crossings_.size() && crossings_[end].body == crossings_[first].body) ++end;
    find_tunnel(std::span(crossings_).subspan(first, end - first));
  }
  std::ranges::sort(rulings_, {}, [](const Ruling& each) {
    return std::tuple{each.body->index, each.kind != EventKind::tunnel,
                      each.other != nullptr ? each.other->index : no_body, each.kind};
  });
  return rulings_;
}

}  // namespace shadowbox
