#include <gtest/gtest.h>

#include "core/geometry/flush.hpp"
#include "core/geometry/pair_view.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

TEST(Flush, ABoxStopsExactlyAtTheFootAndOnTheSideOfASlope) {
  const Corners corners({{0, 40}, {80, 0}, {128, 0}, {208, 40}});
  const Figure mound{.position = {128, 376}, .size = {208, 40}, .polygon = &corners};
  for (const double from : {336.0, 336.0001, 336.01, 339.0})
    EXPECT_EQ(flush_with({{from, 386}, {20, 30}}, Axis::x, from - 4, mound), 336) << from;
  EXPECT_EQ(flush_with({{100, 380}, {20, 30}}, Axis::x, 500, mound), 120);
  EXPECT_EQ(flush_with({{121, 300}, {20, 30}}, Axis::y, 500, mound), 379.5);
  EXPECT_FALSE(flush_with({{100, 346}, {20, 30}}, Axis::x, 500, mound)) << "along its top";
  EXPECT_FALSE(flush_with({{120, 380}, {20, 30}}, Axis::x, 0, mound)) << "away from it";
}

TEST(Flush, AnyMoveEndsTouchingWhatStoppedItOrGoesIntoNothing) {
  Random random(5);
  int stopped = 0;
  for (int round = 0; round < 4000; ++round) {
    std::array<std::optional<Corners>, 2> corners;
    const auto any_figure = [&](std::optional<Corners>& kept) {
      const Shape shape = random.one_in(3) ? Shape::circle(random.between(1, 30)) : random.shape(30);
      return Figure{.position = to_point(random.point(0, 150)) * (1.0 / 3),
                    .size = to_point(shape.bounds().size()),
                    .polygon = shape.is_polygon() ? &kept.emplace(corners_of(shape)) : nullptr,
                    .round = shape.is_circle()};
    };
    Figure a = any_figure(corners[0]);
    const Figure b = any_figure(corners[1]);
    const Axis axis = random.one_in(2) ? Axis::x : Axis::y;
    const double way = random.one_in(2) ? 1 : -1;
    if (depth_of(a, b) > 0) continue;
    const double target = a.position[axis] + way * random.between(1, 80);
    const auto flush = flush_with(a, axis, target, b);
    const double end = flush.value_or(target);
    ASSERT_FALSE(goes_into(a, on_axis(axis, end - a.position[axis], 0), b, 1e-6)) << round;
    if (!flush) continue;
    ++stopped;
    a.position[axis] = end;
    ASSERT_LE(depth_of(a, b), 0) << round;
    ASSERT_FALSE(PairView(a, b).push_out) << round;
    ASSERT_EQ(flush_with(a, axis, target, b), end) << round;
    a.position[axis] += way * 1e-4;
    ASSERT_GT(depth_of(a, b), 0) << round;
  }
  EXPECT_GT(stopped, 300);
}

}  // namespace
}  // namespace shadowbox
