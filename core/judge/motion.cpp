#include "core/judge/motion.hpp"

#include <numbers>

#include "core/geometry/flush.hpp"

namespace shadowbox {
namespace {

/// Its shape a share of the way from one end to the other, about a middle.
Figure shape_on_the_way(const Motion& motion, double share, Point middle) {
  Figure figure = share < 0.5 ? motion.before : motion.after;
  figure.size = motion.before.size + (motion.after.size - motion.before.size) * share;
  figure.angle = motion.before.angle + motion.turn() * share;
  figure.position = middle - figure.size * 0.5;
  return figure;
}

double thickness_of(const Motion& motion) {
  return std::min({motion.before.size.x, motion.before.size.y, motion.after.size.x, motion.after.size.y});
}

/// The most that any point of it moves about its middle.
double travel_about_middle(const Motion& motion) {
  const double radius = std::max(length(motion.before.size), length(motion.after.size)) / 2;
  return radius * std::abs(motion.turn()) * std::numbers::pi / 180 +
         length(motion.after.size - motion.before.size) / 2;
}

unsigned sampled_routes(const Motion& body, const Motion& solid, double tolerance) {
  constexpr double most_samples = 512;
  const Point move = body.move() - solid.move();
  const double depth = std::max({(thickness_of(body) + thickness_of(solid)) / 4, tolerance, 1e-9});
  const double legs = std::abs(move.x) + std::abs(move.y);
  const double travel = legs + travel_about_middle(body) + travel_about_middle(solid);
  const int samples = static_cast<int>(std::min(std::ceil(travel / depth), most_samples));
  unsigned routes = 0;
  for (int sample = 1; sample < samples && routes != every_route; ++sample) {
    const double share = static_cast<double>(sample) / samples;
    const Figure other = shape_on_the_way(solid, share, solid.before.middle());
    const auto round_the_corner = [&](Axis first) {
      const double gone = std::min(legs * share, std::abs(move[first]));
      return on_axis(first, std::copysign(gone, move[first]),
                     std::copysign(legs * share - gone, move[across(first)]));
    };
    for (const auto& [route, way] : {std::pair{straight_route, move * share},
                                     {x_first_route, round_the_corner(Axis::x)},
                                     {y_first_route, round_the_corner(Axis::y)}}) {
      if ((routes & route) == 0 &&
          depth_of(shape_on_the_way(body, share, body.before.middle() + way), other) > depth)
        routes |= route;
    }
  }
  return routes;
}

}  // namespace

Rect Motion::bounds() const {
  if (turn() == 0) return united(before.bounds(), after.bounds());
  return between(before.middle(), after.middle())
      .grown(std::max(length(before.size), length(after.size)) / 2);
}

unsigned routes_into(const Motion& body, const Motion& solid, double tolerance) {
  if (!body.keeps_shape() || !solid.keeps_shape()) return sampled_routes(body, solid, tolerance);
  const Point move = body.move() - solid.move();
  if (move == Point{}) return 0;
  const auto leg = [&](Point gone, Point further) {
    Figure from = body.before;
    from.position = from.position + gone;
    return goes_into(from, further, solid.before, tolerance);
  };
  const auto turning = [&](Point first) { return leg({}, first) || leg(first, move - first); };
  return (leg({}, move) ? straight_route : 0U) | (turning({move.x, 0}) ? x_first_route : 0U) |
         (turning({0, move.y}) ? y_first_route : 0U);
}

bool slips_between(const Motion& point, const Figure& a, const Figure& b, double tolerance) {
  const double slack = std::max(tolerance, 1e-9);
  const Point move = point.move();
  if (!a.is_upright_box() || !b.is_upright_box() || length(move) <= 8 * slack) return false;
  const auto side = [&](const Figure& solid) {
    return dot(perpendicular(move), solid.middle() - point.before.middle());
  };
  const Rect seam = common_part(a.bounds().grown(slack), b.bounds().grown(slack));
  if (side(a) * side(b) >= 0 || seam.size().x <= 0 || seam.size().y <= 0) return false;
  // Less its ends, since a point may well stop in a corner.
  const Point end = unit(move) * (4 * slack);
  return goes_into({point.before.middle() + end, {}}, move - end * 2, {seam.min, seam.size()}, 0);
}

std::optional<double> depth_below_top(const Figure& body, const Figure& solid) {
  Figure above = body;
  above.position.y += solid.bounds().min.y - body.bounds().max.y - 1;
  const auto standing = flush_with(
      above, Axis::y, above.position.y + solid.bounds().size().y + body.bounds().size().y + 2, solid);
  return standing ? std::optional{body.position.y - *standing} : std::nullopt;
}

}  // namespace shadowbox
