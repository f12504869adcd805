#include "core/formats/guess/reach.hpp"

#include <algorithm>

namespace shadowbox {

namespace {

bool is_open_square(const FloorPlan& plan, Vec2 square) {
  return plan.is_inside(square) && !plan.has(square, terrain::solid);
}

}  // namespace

std::vector<Vec2> walk_from(const FloorPlan& plan, Vec2 start, std::vector<bool>& seen) {
  std::vector<Vec2> part;
  const auto reach = [&](Vec2 square) {
    if (!is_open_square(plan, square) || seen[plan.index_of(square)]) return;
    seen[plan.index_of(square)] = true;
    part.push_back(square);
  };
  reach(start);
  for (std::size_t i = 0; i < part.size(); ++i) {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) reach(part[i] + way);
  }
  return part;
}

std::vector<bool> jump_from(const FloorPlan& plan, Vec2 start, Vec2 down, JumpReach jump) {
  const auto rises = 2 * static_cast<std::size_t>(jump.rise) + 1;
  std::vector<bool> reached(plan.square_count());
  // For each square and each rise that is left there, the most drift that has been left with it.
  std::vector<std::int16_t> most_drift(reached.size() * rises, -1);
  std::vector<std::pair<Vec2, JumpReach>> queue;
  const auto reach = [&](Vec2 square, JumpReach left) {
    if (!is_open_square(plan, square)) return;
    const bool stands =
        plan.has(square + down, terrain::solid | terrain::ledge) || plan.has(square, terrain::ladder);
    const bool bounces = plan.has(square, terrain::spring) || plan.has(square + down, terrain::spring);
    if (stands || bounces) {
      const std::int32_t times = bounces ? 2 : 1;
      left = {std::max(left.rise, times * jump.rise), std::max(left.drift, times * jump.drift)};
    }
    std::int16_t& most = most_drift[plan.index_of(square) * rises + static_cast<std::size_t>(left.rise)];
    if (most >= left.drift) return;
    most = static_cast<std::int16_t>(left.drift);
    reached[plan.index_of(square)] = true;
    queue.emplace_back(square, left);
  };
  reach(start, {});
  const Vec2 side{down.y, down.x};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [square, left] = queue[i];
    if (left.rise > 0) reach(square - down, {left.rise - 1, left.drift});
    if (left.drift > 0) reach(square + side, {left.rise, left.drift - 1});
    if (left.drift > 0) reach(square - side, {left.rise, left.drift - 1});
    reach(square + down, {0, left.drift < jump.drift ? left.drift + 1 : left.drift});
  }
  return reached;
}

}  // namespace shadowbox
