#include "core/formats/guess/start_spot.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/formats/guess/reach.hpp"

namespace shadowbox {

namespace {

constexpr FloorPlan::Marks tile_mark = 16;
constexpr FloorPlan::Marks thing_mark = 32;
constexpr FloorPlan::Marks goal_mark = 64;
constexpr FloorPlan::Marks hazard_mark = 128;

FloorPlan::Marks marks_for_start(const Member& member) {
  if (member.becomes(Role::wall)) return terrain::solid;
  if (member.becomes(Role::one_way)) return terrain::ledge;
  if (member.role == Role::ignore) return member.object == nullptr ? tile_mark : 0;
  if (member.role == Role::goal) return goal_mark;
  return member.role == Role::hazard ? hazard_mark : thing_mark;
}

}  // namespace

std::optional<Box> start_spot(const Level& level, const Casting& casting, bool side_view) {
  const FloorPlan plan(level, casting, marks_for_start);
  const auto is_floor = [&](Vec2 square) {
    return side_view ? plan.has(square + Vec2{0, 1}, terrain::solid | terrain::ledge)
                     : plan.has(square, tile_mark);
  };

  std::vector<bool> seen(plan.square_count());
  std::vector<Vec2> best;
  std::pair<std::size_t, std::size_t> most;
  plan.each_square([&](Vec2 first) {
    std::vector<Vec2> part = walk_from(plan, first, seen);
    std::pair<std::size_t, std::size_t> worth{0, part.size()};
    for (const Vec2 square : part)
      worth.first +=
          (plan.has(square, thing_mark | goal_mark | hazard_mark) ? 20U : 0U) + (is_floor(square) ? 1U : 0U);
    if (worth <= most) return;
    most = worth;
    best = std::move(part);
  });
  if (best.empty()) return std::nullopt;

  Box bounds{best[0], best[0]};
  bool ends_on_the_left = false;
  for (const Vec2 square : best) {
    bounds = united(bounds, {square, square});
    ends_on_the_left = ends_on_the_left || (plan.has(square, goal_mark) && square.x < plan.size().x / 3);
  }
  // From the side it starts low down at the end that is far from a goal, and from above in the middle.
  const Vec2 wanted = side_view ? Vec2{ends_on_the_left ? bounds.max.x - 1 : bounds.min.x + 1, bounds.max.y}
                                : bounds.min + Vec2{bounds.size().x / 2, bounds.size().y / 2};
  const auto fault = [&](Vec2 square) {
    const Vec2 away = square - wanted;
    const bool is_near_harm = std::ranges::any_of(std::array{Vec2{}, Vec2{1, 0}, Vec2{-1, 0}}, [&](Vec2 by) {
      return plan.has(square + by, hazard_mark | goal_mark);
    });
    return std::tuple{is_near_harm, !is_floor(square), plan.has(square, thing_mark),
                      side_view ? std::int64_t{3} * std::abs(away.x) + std::abs(away.y) : dot(away, away)};
  };
  return plan.box_of(std::ranges::min(best, {}, fault));
}

}  // namespace shadowbox
