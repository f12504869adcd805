#include <cmath>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/projection.hpp"
#include "core/geometry/shape.hpp"
#include "core/run/narration.hpp"
#include "tests/support/random.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(Projection, ShapesThatShareOnlyAnEdgeOrACornerDoNotOverlap) {
  const Shape box = Shape::box({10, 10});
  EXPECT_FALSE(overlap({&box, {0, 0}}, Placed{&box, {10, 0}}));
  EXPECT_TRUE(overlap({&box, {0, 0}}, Placed{&box, {9, 9}}));
  EXPECT_EQ(judge({&box, {0, 0}}, {&box, {10, 10}}).text, "Only touching on X: no collision");
  EXPECT_EQ(judge({&box, {0, 0}}, {&box, {10, 15}}).text, "Separated on Y by 5 px");
}

TEST(Projection, ThePushOutIsTheShortestWayOutAndNotTheIntersection) {
  const Shape small = Shape::box({16, 16});
  const Shape large = Shape::box({100, 100});
  EXPECT_EQ(push_out_text(PairView(Placed{&small, {10, 40}}, Placed{&large, {}})), "(-26, 0)");
  EXPECT_EQ(push_out_text(PairView(Placed{&small, {40, 80}}, Placed{&large, {}})), "(0, 20)");
}

TEST(Projection, ATiedPushOutTakesTheEarlierAxisAndThenTheNegativeSide) {
  const Shape box = Shape::box({10, 10});
  EXPECT_EQ(push_out_text(PairView(Placed{&box, {}}, Placed{&box, {}})), "(-10, 0)");
}

TEST(Projection, SlantedAxesComeInPointOrderInLowestTermsWithoutRepeats) {
  const Shape diamond = must(Shape::polygon({{10, 0}, {20, 10}, {10, 20}, {0, 10}}));
  const Shape wedge = must(Shape::polygon({{0, 0}, {30, 30}, {-10, 10}}));
  std::vector<Vec2> axes;
  for (const Projection& projection : explain({&diamond, {}}, {&wedge, {}}).axes)
    axes.push_back(projection.axis);
  EXPECT_EQ(axes, (std::vector<Vec2>{{1, 0}, {0, 1}, {1, -1}, {1, 1}, {1, -2}}));
}

TEST(Projection, TheExplanationEndsAtTheFirstGapAndAPushOutMayBeFractional) {
  const Shape box = Shape::box({4, 4});
  const Shape wedge = must(Shape::polygon({{0, 0}, {20, 0}, {0, 20}}));
  EXPECT_EQ(explain({&box, {30, 0}}, {&wedge, {}}).axes.size(), 1);
  EXPECT_FALSE(explain({&box, {10, 10}}, {&wedge, {}}).push_out);
  EXPECT_EQ(push_out_text(PairView(Placed{&box, {9, 8}}, Placed{&wedge, {}})), "(1.5, 1.5)");
}

TEST(Projection, OverlapAgreesWithClipping) {
  Random random(1);
  int overlapping = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Shape first = random.shape(14);
    const Shape second = random.shape(14);
    const Placed a{&first, random.point(-6, 6)};
    const Placed b{&second, random.point(-6, 6)};
    const bool expected = overlap_by_clipping(a, b);
    ASSERT_EQ(overlap(a, b), expected) << i;
    ASSERT_EQ(explain(a, b).push_out.has_value(), expected) << i;
    overlapping += expected ? 1 : 0;
  }
  EXPECT_GT(overlapping, 5000);
  EXPECT_LT(overlapping, 15'000);
}

TEST(Projection, ThePushOutEndsTheOverlapAndNoShorterMoveDoes) {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const Shape first = random.shape(20);
    const Shape second = random.shape(20);
    const Placed b{&second, random.point(-5, 5)};
    const auto push_out = explain({&first, {}}, b).push_out;
    if (!push_out) continue;
    ASSERT_FALSE(overlap({&first, whole_pixels(*push_out)}, b)) << i;
    for (int attempt = 0; attempt < 30; ++attempt) {
      const Vec2 move = random.point(-12, 12);
      const bool shorter = std::hypot(move.x, move.y) < std::hypot(push_out->x(), push_out->y()) - 1e-9;
      ASSERT_TRUE(!shorter || overlap({&first, move}, b)) << i;
    }
  }
}

TEST(Projection, ThePushOutIsExactForTheLargestPolygons) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const Scene scene = random.extreme_scene(Model::swept);
    const Placed b = at_start(scene.bodies[0]);
    for (const Body& body : scene.bodies) {
      const auto push_out = explain(at_start(body), b).push_out;
      ASSERT_EQ(push_out.has_value(), overlap(at_start(body), b));
      ASSERT_TRUE(!push_out || !overlap({&body.shape, body.position + whole_pixels(*push_out)}, b));
    }
  }
}

TEST(Projection, APassageHoldsExactlyTheDistancesThatOverlap) {
  Random random(4);
  for (int i = 0; i < 3000; ++i) {
    const Shape first = random.shape(16);
    const Shape second = random.shape(16);
    const Placed b{&second, random.point(-15, 15)};
    const Vec2 direction = direction_of(static_cast<Facing>(i % 4));
    const Passage inside = passage({&first, {}}, b, direction);
    for (std::int32_t d = -40; d <= 40; ++d) {
      ASSERT_EQ(d >= inside.first && d <= inside.last, overlap({&first, direction * d}, b)) << i;
    }
  }
}

TEST(Polygons, MustBeConvexWithSomeArea) {
  EXPECT_EQ(refusal(Shape::polygon({{0, 0}, {5, 0}, {10, 0}, {10, 10}, {10, 10}})), "accepted");
  EXPECT_EQ(refusal(Shape::polygon({{0, 0}, {5, 5}})), "found 2 points, expected 3 to 64");
  EXPECT_EQ(refusal(Shape::polygon({{0, 0}, {5, 5}, {9, 9}})),
            "the polygon has no area: its points lie on one line");
  const std::string concave = "the polygon is not convex; split it into convex pieces";
  EXPECT_EQ(refusal(Shape::polygon({{0, 0}, {10, 0}, {3, 3}, {0, 10}})), concave);
  EXPECT_EQ(refusal(Shape::polygon({{50, 0}, {80, 90}, {0, 35}, {100, 35}, {20, 90}})), concave);  // A star.
}

TEST(Polygons, DropRepeatedPoints) {
  EXPECT_EQ(must(Shape::polygon({{0, 0}, {0, 0}, {9, 0}, {9, 9}, {9, 9}, {0, 0}, {0, 0}})).points(),
            (std::vector<Vec2>{{0, 0}, {9, 0}, {9, 9}}));
  EXPECT_EQ(refusal(Shape::polygon({{4, 4}, {4, 4}, {4, 4}})),
            "the polygon has no area: its points lie on one line");
}

TEST(Polygons, ResizeToTheAskedBounds) {
  Random random(5);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 size = random.point(8, 90);
    if (const auto shape = resized(random.shape(40), size)) {
      ASSERT_EQ(shape->bounds().size(), size);
    }
  }
}

TEST(BoxIndex, FindsWhatBruteForceFindsWhileBoxesMove) {
  Random random(6);
  BoxIndex index;
  for (const std::size_t count : {700U, 0U, 1U, 8U, 9U, 64U, 65U}) {
    const auto any_box = [&] {
      return box_at(random.point(-300, 300), random.point(1, random.one_in(20) ? 400 : 30));
    };
    std::vector<Box> boxes(count);
    std::ranges::generate(boxes, any_box);
    index.assign(boxes);
    for (int round = 0; round < 600; ++round) {
      if (count > 0) {
        const auto moved = static_cast<std::uint32_t>(random.below(count));
        index.move(moved, boxes[moved] = any_box());
      }
      index.tighten();
      const Box area = any_box();
      std::vector<std::uint32_t> found;
      index.search(area, [&](std::uint32_t number) { found.push_back(number); });
      std::ranges::sort(found);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < count; ++i) {
        if (overlap(boxes[i], area)) expected.push_back(i);
      }
      ASSERT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace shadowbox
