#include "core/scene/free_spot.hpp"

#include <gmock/gmock.h>

#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

TEST(FreeSpot, IsTheNearestOfAllThereAre) {
  Random random(1);
  int crowded = 0;
  for (int i = 0; i < 300; ++i) {
    Scene scene{.field = {random.point(10, 24)}};
    for (int wall = 0; wall < 8; ++wall)
      scene.bodies.push_back({.position = random.point(-4, 20), .shape = random.shape(14)});
    const Shape shape = random.shape(9);
    const Vec2 wanted = random.point(-5, 30);
    const auto fits = [&](Vec2 at) {
      return contains({{}, scene.field.size}, Placed{&shape, at}.bounds()) &&
             std::ranges::none_of(scene.bodies, [&](const Body& wall) {
               return overlap({&shape, at}, at_start(wall));
             });
    };
    std::optional<std::int64_t> least;
    for (Vec2 at{-10, -10}; at.y < 35; ++at.y) {
      for (at.x = -10; at.x < 35; ++at.x) {
        if (const std::int64_t distance = dot(at - wanted, at - wanted); fits(at))
          least = std::min(least.value_or(distance), distance);
      }
    }
    const auto spot = free_spot(scene, shape, wanted);
    ASSERT_EQ(spot ? std::optional{dot(*spot - wanted, *spot - wanted)} : std::nullopt, least) << i;
    ASSERT_TRUE(!spot || fits(*spot)) << i;
    crowded += spot ? 0 : 1;
  }
  EXPECT_GT(crowded, 5);
}

}  // namespace
}  // namespace shadowbox
