#include "core/formats/guess/gravity_signs.hpp"

#include <algorithm>
#include <array>

namespace shadowbox {

namespace {

/// Down comes first.
constexpr std::array<Vec2, 4> four_sides{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
using BySide = std::array<int, four_sides.size()>;

int most_but_down(const BySide& counts) { return std::max({counts[1], counts[2], counts[3]}); }

bool is_filled(const FloorPlan& plan, Vec2 square) { return plan.at(square) != 0; }

/// Pickups float in any game, and the rest of these are no things.
bool may_rest(const Member& member) {
  constexpr std::array never{Sign::scenery, Sign::helper,  Sign::foreground, Sign::label,
                             Sign::ladder,  Sign::one_way, Sign::pickup,     Sign::key};
  return member.object != nullptr && member.role != Role::wall && !is_wall_like(member.clue.sign) &&
         std::ranges::count(never, member.clue.sign) == 0;
}

/// The stretches of flat wall that lie this way from an open square.
int count_faces(const FloorPlan& plan, Vec2 way) {
  const auto faces = [&](Vec2 square) { return !is_filled(plan, square) && is_filled(plan, square + way); };
  int count = 0;
  plan.each_square([&](Vec2 square) { count += faces(square) && !faces(square - Vec2{1, 0}) ? 1 : 0; });
  return count;
}

int count_floating_bars(const FloorPlan& plan, Vec2 along) {
  const Vec2 across{along.y, along.x};
  const auto is_open = [&](Vec2 square) { return plan.is_inside(square) && !is_filled(plan, square); };
  int count = 0;
  plan.each_square([&](Vec2 square) {
    if (is_filled(plan, square - along)) return;
    int length = 0;
    for (; is_filled(plan, square); square = square + along, ++length) {
      if (!is_open(square - across) || !is_open(square + across)) return;
    }
    count += length >= 2 ? 1 : 0;
  });
  return count;
}

}  // namespace

int resting_objects(const FloorPlan& plan, const Casting& casting) {
  const Vec2 square = plan.box_of({}).size();
  int all = 0;
  BySide touching{};
  for (const Member& member : casting.members) {
    if (!may_rest(member)) continue;
    const Box box = member.object->bounds();
    const Vec2 half{box.size().x / 2, box.size().y / 2};
    const Vec2 middle = box.min + half;
    if (half.x > 3 * square.x || half.y > 3 * square.y || is_filled(plan, plan.square_at(middle))) continue;
    ++all;
    const std::int32_t margin = square.y * (box.size().y == 0 ? 3 : 1) / 4 + 1;
    for (std::size_t side = 0; side < four_sides.size(); ++side) {
      const Vec2 beyond{four_sides[side].x * (half.x + margin), four_sides[side].y * (half.y + margin)};
      touching[side] += is_filled(plan, plan.square_at(middle + beyond)) ? 1 : 0;
    }
  }
  const int resting = touching[0];
  return resting >= 3 && 3 * resting >= all && 2 * resting >= 3 * most_but_down(touching) ? resting : 0;
}

bool hazards_lie_on_floors(const FloorPlan& plan, const Level& level, const Casting& casting) {
  const FloorPlan hazards(level, casting, [](const Member& member) {
    return member.role == Role::hazard && member.clue.sign != Sign::enemy ? 1 : 0;
  });
  BySide touching{};
  hazards.each_square([&](Vec2 square) {
    if (!is_filled(hazards, square) || is_filled(plan, square)) return;
    for (std::size_t side = 0; side < four_sides.size(); ++side)
      touching[side] += is_filled(plan, square + four_sides[side]) ? 1 : 0;
  });
  return touching[0] >= 3 && touching[0] >= 2 * most_but_down(touching);
}

bool has_uneven_floors(const FloorPlan& plan) {
  const int floors = count_faces(plan, {0, 1});
  return floors >= 5 && floors >= 2 * count_faces(plan, {0, -1});
}

bool has_floating_ledges(const FloorPlan& plan) {
  const int level = count_floating_bars(plan, {1, 0});
  return level >= 2 && level > 4 * count_floating_bars(plan, {0, 1});
}

}  // namespace shadowbox
