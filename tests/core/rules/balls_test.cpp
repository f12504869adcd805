#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fmt/core.h>

#include "core/geometry/point.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

Velocity velocity_on(Timeline& timeline, Tick tick, std::size_t slot = 1) {
  return state_of(timeline.at(tick)).movers[slot].velocity;
}
double speed_of(Velocity velocity) { return length({in_pixels(velocity.x), in_pixels(velocity.y)}); }

Timeline pitch(std::string_view rules, std::string_view balls, std::string_view keys) {
  return timeline_of(
      make_scene(rules,
                 fmt::format(R"({{"kind": "player", "position": [0, 100], "size": [10, 10]}}, {})", balls)),
      keys);
}

TEST(Balls, AKickGoesAlongTheNormalSoAnOffCentreOneGoesOffAtAnAngle) {
  constexpr const char* rules = R"("model": "swept", "step": 4, "kick": 5)";
  Timeline straight = pitch(rules, R"({"kind": "ball", "position": [12, 100], "diameter": 10})", "R");
  EXPECT_EQ(velocity_on(straight, 1), (Velocity{50'000, 0}));
  // The player's corner at (12, 110) meets the ball, whose centre is at (16, 113).
  Timeline angled = pitch(rules, R"({"kind": "ball", "position": [11, 108], "diameter": 10})", "R");
  EXPECT_EQ(velocity_on(angled, 1), (Velocity{40'000, 30'000}));
  Timeline crate = pitch(rules, R"({"kind": "crate", "position": [12, 100], "diameter": 10})", "R");
  EXPECT_EQ(velocity_on(crate, 1), Velocity{});
}

TEST(Balls, FrictionTakesSpeedAlongTheDirectionUntilItRests) {
  Timeline run =
      pitch(R"("model": "swept", "step": 1, "friction": 0.5)",
            R"({"kind": "ball", "position": [50, 50], "diameter": 10, "velocity": [3, 4]})", "-*30");
  EXPECT_EQ(velocity_on(run, 1), (Velocity{27'000, 36'000}));
  EXPECT_EQ(velocity_on(run, 10), Velocity{});
  EXPECT_EQ(position_of(run.at(30), "ball"), (Vec2{66, 72}));
}

TEST(Balls, ABounceKeepsItsShareAlongTheNormalAndAllAcrossIt) {
  Timeline run = pitch(R"("model": "swept", "step": 1, "bounce": 0.5)",
                       R"({"kind": "ball", "position": [388, 50], "diameter": 10, "velocity": [4, 1]})", "-");
  EXPECT_EQ(velocity_on(run, 1), (Velocity{-20'000, 10'000}));
  Timeline slope = pitch(R"("model": "swept", "step": 1, "bounce": 1)",
                         R"({"kind": "ball", "position": [80, 60], "diameter": 10, "velocity": [4, 0]},
      {"kind": "wall", "position": [60, 20], "points": [[0, 100], [100, 0], [100, 100]]})",
                         "-*10");
  EXPECT_EQ(velocity_on(slope, 10), (Velocity{0, -40'000}));
}

TEST(Balls, ABallThatMeetsABallHandsOnItsSpeed) {
  Timeline run = pitch(R"("model": "swept", "step": 1, "bounce": 0.75)",
                       R"({"kind": "ball", "position": [50, 50], "diameter": 10, "velocity": [4, 0]},
      {"kind": "ball", "position": [62, 50], "diameter": 10})",
                       "-");
  EXPECT_EQ(velocity_on(run, 1, 1), Velocity{});
  EXPECT_EQ(velocity_on(run, 1, 2), (Velocity{30'000, 0}));
}

/// A player that keeps out of the way, some walls and some balls.
Scene ball_park(Random& random, Model model) {
  Scene scene{
      .field = {{160, 120}},
      .rules = {.model = model, .step = hundredths(300), .gravity = hundredths(random.between(10, 120))}};
  scene.rules.bounce = random.between(0, 9500);
  scene.bodies.push_back({1, "player", Kind::player, {0, 110}, Shape::box({10, 10})});
  for (BodyId id = 2; id < 10; ++id) {
    Body body{id,
              "",
              id < 6 ? Kind::wall : Kind::ball,
              {random.between(20, 130), random.between(0, 90)},
              random.shape(40)};
    if (body.kind == Kind::ball) {
      body.shape = random.one_in(4) ? Shape::box({9, 9}) : Shape::circle(random.between(4, 14));
      body.velocity = hundredths(random.point(-800, 800));
    }
    scene.bodies.push_back(body);
  }
  return scene;
}

TEST(Balls, OnlyAKickOrGravityAddsSpeed) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Scene scene = ball_park(random, Model::swept);
    if (seed % 2 == 0) scene.rules.bounce = fine_pixel;
    Timeline run = timeline_of(scene, "-*200");
    double energy = 1e9;
    for (Tick tick = 0; tick <= 200; ++tick) {
      double now = 0;
      for (const Mover& mover : state_of(run.at(tick)).movers)
        now += speed_of(mover.velocity) * speed_of(mover.velocity);
      ASSERT_LE(now, std::exchange(energy, now) + 1e-9) << seed;
    }
  }
}

TEST(Balls, UnderGravityABouncingBallComesToRestAndStaysThere) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Scene scene = ball_park(random, Model::platformer);
    scene.rules.friction = 200;
    Timeline run = timeline_of(scene, "-*4100");
    run.compute_to(4100);
    for (Tick tick = 4000; tick < 4100; ++tick) ASSERT_EQ(run.digest(tick), run.digest(4100)) << seed;
  }
}

TEST(Balls, MirroringASceneMirrorsAllThatAKickDoes) {
  int kicks = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    Random random(seed);
    Scene scene = ball_park(random, seed % 2 == 0 ? Model::swept : Model::platformer);
    scene.rules.kick = random.between(1, 90'000);
    scene.rules.friction = random.between(0, 2000);
    Scene mirror = scene;
    for (Body& body : mirror.bodies) {
      std::vector<Vec2> points = body.shape.points();
      for (Vec2& point : points) point.x = -point.x;
      body.position.x = 160 - body.position.x - (points.empty() ? body.shape.bounds().max.x : 0);
      if (!points.empty()) body.shape = must(Shape::polygon({points.rbegin(), points.rend()}));
      body.velocity.x = TickSpeed::from_fine(-body.velocity.x.fine());
    }
    std::vector<Keys> keys = random.keys(150);
    Timeline run(std::make_shared<const World>(scene), {keys});
    for (Keys& held : keys) held = {held.up, held.down, held.right, held.left, held.jump};
    Timeline mirrored(std::make_shared<const World>(mirror), {keys});
    for (Tick tick = 1; tick <= 150; ++tick) {
      for (std::size_t slot = 1; slot < 5; ++slot) {
        const Velocity velocity = state_of(run.at(tick)).movers[slot].velocity;
        ASSERT_EQ(state_of(mirrored.at(tick)).movers[slot].velocity, (Velocity{-velocity.x, velocity.y}))
            << seed;
      }
      kicks += (run.events(tick) & mask_of(EventKind::kick)) != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(kicks, 200);
}

}  // namespace
}  // namespace shadowbox
