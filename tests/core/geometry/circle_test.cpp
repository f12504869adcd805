#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/geometry/point.hpp"
#include "core/geometry/projection.hpp"
#include "core/geometry/shape.hpp"
#include "core/run/narration.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

/// Without projections: the squared distance from the centre to each edge, as a fraction of doubled lengths.
bool overlap_by_distance(const Placed& circle, const Placed& other) {
  const Vec2 centre = circle.bounds().min + circle.bounds().max;
  const std::int64_t reach =
      circle.bounds().size().x + (other.shape->is_circle() ? other.bounds().size().x : 0);
  const auto within = [&](Vec2 point) { return dot(point - centre, point - centre) < reach * reach; };
  if (other.shape->is_circle()) return within(other.bounds().min + other.bounds().max);
  const std::vector<Vec2> points = corners(other);
  std::set<int> sides;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = (points[(i + 1) % points.size()] - points[i]) * 2;
    const std::int64_t off = cross(edge, centre - points[i] * 2);
    const std::int64_t on = dot(edge, centre - points[i] * 2);
    if (within(points[i] * 2) ||
        (on >= 0 && on <= dot(edge, edge) && off * off < reach * reach * dot(edge, edge)))
      return true;
    sides.insert(sign(off));
  }
  return !sides.contains(1) || !sides.contains(-1);
}

TEST(Circle, OverlapItsWorkingItsPushOutAndItsPassageAllAgreeWithDistances) {
  int overlapping = 0;
  for (unsigned seed = 0; seed < 6000; ++seed) {
    Random random(seed);
    const Shape round = Shape::circle(random.between(1, 24));
    const Shape other = random.one_in(3) ? Shape::circle(random.between(1, 24)) : random.shape(24);
    Placed a{&round, random.point(-14, 14)};
    Placed b{&other, random.point(-5, 5)};
    const bool expected = overlap_by_distance(a, b);
    if (random.one_in(2)) std::swap(a, b);
    const Explanation working = explain(a, b);
    ASSERT_EQ(overlap(a, b), expected) << seed;
    ASSERT_EQ(working.push_out.has_value(), expected) << seed;
    ASSERT_EQ(judge(a, b).verdict == Verdict::overlapping, expected) << seed;
    overlapping += expected ? 1 : 0;
    ASSERT_FALSE(expected && overlap({a.shape, a.position + whole_pixels(*working.push_out)}, b)) << seed;

    const Vec2 direction = along(both_axes[seed % 2], random.one_in(2) ? 1 : -1);
    const Passage inside = passage(a, b, direction);
    for (std::int32_t distance = -60; distance <= 60; ++distance)
      ASSERT_EQ(overlap({a.shape, a.position + direction * distance}, b),
                inside.first <= distance && distance <= inside.last)
          << seed;
    if (inside.empty()) continue;
    const Placed before{a.shape, a.position + direction * static_cast<std::int32_t>(inside.first - 1)};
    const Vec2 normal = contact_normal(before, b, direction);
    ASSERT_GT(dot(normal, direction), 0) << seed;
    ASSERT_FALSE(
        project(before, b, normal * (normal.x < 0 || (normal.x == 0 && normal.y < 0) ? -1 : 1)).overlaps())
        << seed;
  }
  EXPECT_GT(overlapping, 1500);
}

TEST(Circle, TouchingAtAThreeFourFiveTriangleIsNoOverlapAtAnySize) {
  for (const std::int32_t unit : {1, 100'000}) {
    const Shape round = Shape::circle(10 * unit);
    const Shape box = Shape::box({9, 9});
    const Vec2 corner = Vec2{8, 9} * unit;
    EXPECT_EQ(judge({&round, {}}, {&box, corner}).text, "Only touching on (3, 4): no collision");
    EXPECT_TRUE(overlap({&round, {}}, {&box, corner - Vec2{1, 0}}));
    EXPECT_EQ(judge({&round, {}}, {&round, Vec2{6, 8} * unit}).verdict, Verdict::touching);
  }
}

TEST(Circle, ShowsItsTrueGapAndPushOutOnItsOwnAxis) {
  const Shape round = Shape::circle(20);
  const Shape box = Shape::box({10, 10});
  EXPECT_EQ(judge({&round, {}}, {&box, {18, 18}}).text, "Separated on (1, 1) by 1.31 px");
  const PushOut out = explain({&round, {}}, {&box, {16, 16}}).push_out.value();
  EXPECT_NEAR(out.x(), 6 - 10 / std::sqrt(2), 1e-3);
  EXPECT_EQ(out.x(), out.y());
}

}  // namespace
}  // namespace shadowbox
