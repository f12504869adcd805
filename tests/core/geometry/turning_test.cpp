#include <gmock/gmock.h>

#include <fmt/core.h>
#include <cmath>
#include <numbers>

#include "core/geometry/shape.hpp"
#include "core/io/scene_file.hpp"
#include "core/scene/settings.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::UnorderedElementsAre;

TEST(Turning, GivesTheHullOfTheTurnedCornersAtTheirNearestPixels) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Shape shape = random.shape(i % 3 == 0 ? 400'000 : 60);
    const std::int64_t angle =
        i % 2 == 0 ? random.between(-48, 48) * 15 * fine_degree : random.between(-7'200'000, 7'200'000);
    const long double turn =
        static_cast<long double>(angle) / fine_degree * std::numbers::pi_v<long double> / 180;
    const long double middle_x = (shape.bounds().min.x + shape.bounds().max.x) / 2.0L;
    const long double middle_y = (shape.bounds().min.y + shape.bounds().max.y) / 2.0L;
    const auto nearest = [](long double value) {
      return static_cast<std::int32_t>(std::floor(value + 0.5L + 1e-9L));
    };
    std::vector<Vec2> points = corners({&shape, {}});
    for (Vec2& point : points) {
      const long double x = point.x - middle_x;
      const long double y = point.y - middle_y;
      point = {nearest(middle_x + x * std::cos(turn) - y * std::sin(turn)),
               nearest(middle_y + x * std::sin(turn) + y * std::cos(turn))};
    }
    const Shape turned = shape.turned(angle);
    const std::vector<Vec2> hull = convex_hull(corners({&turned, {}}));
    ASSERT_GE(hull.size(), 3);
    if (convex_hull(points).size() >= 3) {
      ASSERT_EQ(hull, convex_hull(points)) << i;
    }
    ASSERT_EQ(turned.turned(123).turned(0), shape);
  }
}

TEST(Turning, IsClockwiseAboutTheMiddleAndAHalfTurnLeavesABoxABox) {
  const Shape bar = Shape::box({10, 2});
  EXPECT_THAT(bar.turned(90 * fine_degree).points(),
              UnorderedElementsAre(Vec2{4, -4}, Vec2{6, -4}, Vec2{6, 6}, Vec2{4, 6}));
  EXPECT_THAT(bar.turned(30 * fine_degree).points(),
              UnorderedElementsAre(Vec2{1, -2}, Vec2{10, 3}, Vec2{9, 4}, Vec2{0, -1}));
  EXPECT_TRUE(bar.turned(180 * fine_degree).is_box());
  EXPECT_TRUE(Shape::circle(9).turned(33).is_circle());
}

TEST(Turning, AFileAndASettingKeepThePositionAndSizeOfTheUnturnedShape) {
  Scene scene = demo_scene({"ball.angle=22.5", "ball.width=40"});
  EXPECT_THAT(scene_json(scene), testing::HasSubstr(R"("size": [40, 16], "angle": 22.5)"));
  EXPECT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
  must(apply_settings(std::vector<std::string>{"ball.angle=0"}, scene));
  EXPECT_EQ(scene, demo_scene({"ball.width=40"}));
}

TEST(Turning, ATurnedWallStopsAPlayerAsThatPolygonDoes) {
  const auto end_against = [](const char* shape) {
    Timeline run =
        timeline_of(must(parse_scene(fmt::format(R"({{"version": 3, "field": {{"size": [400, 400]}},
      "rules": {{"model": "swept", "step": 7}}, "bodies": [{{"kind": "player", "position": [0, 95], "size": [4, 4]}},
      {{"kind": "wall", "position": [100, 100], {}}}]}})",
                                                 shape)))
                        .scene,
                    "R*40");
    return position_of(run.at(run.length()), "player");
  };
  EXPECT_EQ(end_against(R"("size": [40, 40], "angle": 45)"),
            end_against(R"("points": [[20, -8], [48, 20], [20, 48], [-8, 20]])"));
  EXPECT_EQ(end_against(R"("size": [40, 40], "angle": 45)"), (Vec2{109, 95}));
}

TEST(Turning, InAnOlderFileAngleIsTheAuthorsOwn) {
  const Body body =
      must(parse_scene(R"({"bodies": [{"kind": "wall", "position": [0, 0], "size": [9, 2], "angle": 30}],
    "field": {"size": [9, 9]}, "rules": {"model": "swept", "step": 1}, "version": 2})"))
          .scene.bodies[0];
  EXPECT_EQ(body.shape, Shape::box({9, 2}));
  EXPECT_EQ(body.properties, (Properties{{"angle", "30"}}));
}

}  // namespace
}  // namespace shadowbox
