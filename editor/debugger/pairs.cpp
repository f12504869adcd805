#include "editor/debugger/pairs.hpp"

#include <tuple>

namespace shadowbox {
namespace {

bool has_shadow(const Body& body) { return body.kind != Kind::label && body.kind != Kind::decoration; }

/// A solid that it overlaps, or else the nearest solid, or else the nearest goal.
BodyIndex nearest_among(const std::vector<BodyIndex>& others, const Snapshot& snapshot, BodyIndex body) {
  const World& world = *snapshot.world;
  const Rect own = snapshot.bounds(body);
  BodyIndex nearest = no_body;
  std::tuple<bool, double, bool, bool> least;
  for (const BodyIndex other : others) {
    if (other == body || !has_shadow(world.body(other)) || world.body(other).hidden) continue;
    const Rect theirs = snapshot.bounds(other);
    const Point shared = common_part(own, theirs).size();
    const Point gap{std::min(shared.x, 0.0), std::min(shared.y, 0.0)};
    const bool overlaps = shared.x > 0 && shared.y > 0 && snapshot.view(body, other).push_out;
    // Among bodies that all touch, a mover, a polygon or a circle has more to say than the floor.
    const bool dull = !world.moves(other) && world.is_box(other);
    const bool is_floor = theirs.min.y >= own.max.y;
    const std::tuple rank{!is_solid(world.body(other).kind), overlaps ? -1 : dot(gap, gap), dull, is_floor};
    if (nearest == no_body || rank < least) {
      nearest = other;
      least = rank;
    }
  }
  return nearest;
}

/// Looks further and further until there is a solid, and then as far again as a nearer one could be.
BodyIndex nearest_to(const Snapshot& snapshot, const BodyFinder& finder, BodyIndex body) {
  constexpr std::int32_t furthest = 20 * max_coordinate;
  const Box box = grown(box_round(snapshot.bounds(body)), -2);
  for (std::int32_t reach = 16;; reach *= 4) {
    const BodyIndex found = nearest_among(finder.near(grown(box, reach)), snapshot, body);
    const bool will_do = found != no_body && is_solid(snapshot.world->body(found).kind) &&
                         overlap(grown(box, reach), grown(box_round(snapshot.bounds(found)), -2));
    if (will_do || reach > furthest)
      return nearest_among(finder.near(grown(box, reach + reach / 2)), snapshot, body);
  }
}

}  // namespace

std::optional<BodyPair> pair_on_show(const Snapshot& snapshot, const BodyFinder& finder,
                                     const Selection& selection, const Phase* phase) {
  const World& world = *snapshot.world;
  std::vector<BodyIndex> chosen;
  for (std::size_t i = 0; i < selection.size() && chosen.size() < 2; ++i) {
    const BodyIndex body = find_body(world.scene(), selection.ids()[i]);
    if (body != no_body && has_shadow(world.body(body)) && !snapshot.is_gone(body)) chosen.push_back(body);
  }
  if (chosen.size() == 2) return BodyPair{chosen[0], chosen[1]};
  if (phase != nullptr && phase->other != no_body &&
      (chosen.empty() || chosen[0] == phase->body || chosen[0] == phase->other)) {
    return BodyPair{phase->body, phase->other};
  }
  const BodyIndex first = !chosen.empty()
                              ? chosen[0]
                              : (phase != nullptr && phase->body != no_body ? phase->body : world.player());
  const BodyIndex second =
      first == no_body || snapshot.is_gone(first) ? no_body : nearest_to(snapshot, finder, first);
  if (second == no_body) return std::nullopt;
  return second == world.player() ? BodyPair{second, first} : BodyPair{first, second};
}

}  // namespace shadowbox
