#include <algorithm>
#include <cmath>

#include "core/geometry/projection.hpp"
#include "core/geometry/wide.hpp"
#include "tests/support/reference.hpp"

namespace shadowbox {

void Reference::kick(Vec2 direction) {
  for (const BodyIndex ball : pushables_) {
    if (!rules_.kick || bodies_[ball].kind != Kind::ball || !meets(player_, ball, direction)) continue;
    const Vec2 normal = contact_normal(at_start(bodies_[player_]), at_start(bodies_[ball]), direction);
    for (const Axis axis : both_axes) {
      velocity_[ball][axis] = static_cast<FineSpeed>((Wide{*rules_.kick} << 20) * normal[axis] /
                                                     ceiling_root(Wide{dot(normal, normal)} << 40));
    }
    carry_[ball] = {};
  }
}

bool Reference::bounce(BodyIndex ball, Vec2 direction) {
  std::vector<std::tuple<long double, BodyIndex, Vec2>> met;
  for (const BodyIndex other : all_) {
    if (at_edge(ball, direction) || !meets(ball, other, direction)) continue;
    const Vec2 each = contact_normal(at_start(bodies_[ball]), at_start(bodies_[other]), direction);
    met.emplace_back(static_cast<long double>(std::abs(cross(each, direction))) / dot(each, direction), other,
                     each);
  }
  std::ranges::stable_sort(met, {}, [](const auto& each) { return std::get<0>(each); });
  const BodyIndex other = met.empty() ? no_body : std::get<1>(met[0]);
  Vec2 normal = met.empty() ? direction : std::get<2>(met[0]);
  for (const auto& [slant, body, each] : met) {
    if (slant == std::get<0>(met[0]) && each != std::get<2>(met[0])) normal = direction;
  }

  const auto part = [&](BodyIndex body) {
    return Wide{velocity_[body].x} * normal.x + Wide{velocity_[body].y} * normal.y;
  };
  const auto replace_part = [&](BodyIndex body, Wide with) {
    FineSpeed least = rules_.bounce < fine_pixel ? 500 : 0;
    if (rules_.model == Model::platformer && with * normal.y < 0)
      least = std::max(least, rules_.gravity.fine());
    const Wide kept = with * *rules_.bounce / fine_pixel;
    const Wide square = dot(normal, normal);
    const Wide change =
        (kept * kept > least * square * least ? with * *rules_.bounce : 0) - part(body) * fine_pixel;
    for (const Axis axis : both_axes) {
      FineSpeed& speed = velocity_[body][axis];
      speed = static_cast<FineSpeed>((speed * square * fine_pixel + change * normal[axis]) /
                                     (square * fine_pixel));
    }
  };
  const bool pair = other != no_body && bodies_[other].kind == Kind::ball;
  const Wide own = part(ball);
  if (own <= (pair ? part(other) : 0)) return false;
  replace_part(ball, pair ? part(other) : -own);
  if (pair) replace_part(other, own);
  return true;
}

void Reference::roll(BodyIndex body) {
  Velocity& velocity = velocity_[body];
  if (!rules_.friction || bodies_[body].kind != Kind::ball || velocity == Velocity{}) return;
  const FineSpeed speed = floor_root(Wide{velocity.x} * velocity.x + Wide{velocity.y} * velocity.y);
  const FineSpeed left = std::max<FineSpeed>(speed - *rules_.friction, 0);
  velocity = {velocity.x * left / speed, velocity.y * left / speed};
}

}  // namespace shadowbox
