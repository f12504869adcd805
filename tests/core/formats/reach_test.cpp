#include "core/formats/guess/reach.hpp"

#include <set>

#include "tests/core/formats/maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using MarkRows = std::vector<std::vector<int>>;

FloorPlan plan_of_marks(const MarkRows& rows) {
  const Vec2 size{static_cast<std::int32_t>(rows[0].size()), static_cast<std::int32_t>(rows.size())};
  std::vector<std::uint32_t> cells;
  for (const auto& row : rows) cells.insert(cells.end(), row.begin(), row.end());
  Grid grid{.cell_size = {16, 16}, .columns = size.x};
  grid.cells = cells;
  const Level level{.area = {{}, size * 16},
                    .cell_size = {16, 16},
                    .kinds = std::vector<CellKind>(15),
                    .layers = {{.names = {"L"}, .grids = {grid}}}};
  Vocabulary words;
  return {level, Casting(level, words),
          [](const Member& member) { return static_cast<FloorPlan::Marks>(member.cell); }};
}

/// Every x and y that is reached, by listing every state, with things falling toward the last row.
std::set<std::pair<int, int>> plainly_jumped_to(const MarkRows& rows, Vec2 start, int rise, int drift) {
  const auto at = [&](int x, int y) {
    const bool inside = x >= 0 && y >= 0 && y < std::ssize(rows) && x < std::ssize(rows[0]);
    return inside ? rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] : -1;
  };
  std::set<std::array<int, 4>> states;
  std::set<std::pair<int, int>> places;
  const std::function<void(int, int, int, int)> visit = [&](int x, int y, int up, int along) {
    if (at(x, y) == -1 || at(x, y) == terrain::solid || !states.insert({x, y, up, along}).second) return;
    places.emplace(x, y);
    const int under = at(x, y + 1);
    if (under == terrain::solid || under == terrain::ledge || at(x, y) == terrain::ladder)
      visit(x, y, std::max(up, rise), std::max(along, drift));
    if (under == terrain::spring || at(x, y) == terrain::spring) visit(x, y, 2 * rise, 2 * drift);
    if (up > 0) visit(x, y - 1, up - 1, along);
    if (along > 0) visit(x - 1, y, up, along - 1);
    if (along > 0) visit(x + 1, y, up, along - 1);
    visit(x, y + 1, 0, std::max(along, std::min(along + 1, drift)));
  };
  visit(start.x, start.y, 0, 0);
  return places;
}

TEST(Reach, AJumpGetsWhereAListOfEveryStateDoesAndNeverFurtherThanAWalk) {
  Random random(27);
  int cut_short = 0;
  for (int round = 0; round < 150; ++round) {
    const Vec2 size = random.point(2, 12);
    MarkRows rows(static_cast<std::size_t>(size.y), std::vector<int>(static_cast<std::size_t>(size.x)));
    for (auto& row : rows) {
      for (int& mark : row) mark = random.one_in(5) ? 1 : (random.one_in(25) ? 2 << random.below(3) : 0);
    }
    const Vec2 start{random.between(0, size.x - 1), random.between(0, size.y - 1)};
    const JumpReach jump{random.between(1, 3), random.between(1, 3)};
    const auto expected = plainly_jumped_to(rows, start, jump.rise, jump.drift);

    const FloorPlan plan = plan_of_marks(rows);
    const FloorPlan flipped = plan_of_marks({rows.rbegin(), rows.rend()});
    const auto flip = [&](Vec2 square) { return Vec2{square.x, size.y - 1 - square.y}; };
    const std::vector<bool> upright = jump_from(plan, start, {0, 1}, jump);
    const std::vector<bool> upside_down = jump_from(flipped, flip(start), {0, -1}, jump);
    std::vector<bool> walked(plan.square_count());
    cut_short += walk_from(plan, start, walked).size() > expected.size() && expected.size() > 10 ? 1 : 0;
    plan.each_square([&](Vec2 square) {
      const bool is_reached = expected.contains({square.x, square.y});
      EXPECT_EQ(upright[plan.index_of(square)], is_reached) << round;
      EXPECT_EQ(upside_down[plan.index_of(flip(square))], is_reached) << round;
      EXPECT_TRUE(walked[plan.index_of(square)] || !is_reached) << round;
    });
  }
  EXPECT_GT(cut_short, 20);
}

}  // namespace
}  // namespace shadowbox
