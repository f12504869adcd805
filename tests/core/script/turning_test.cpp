#include "tests/core/script/scripted.hpp"

namespace shadowbox {
namespace {

using Spinning = Scripted;

constexpr const char* spin_the_bar = R"(local bar = game.named.wall
  bar.angle = (bar.angle + 15) % 360
  if game.overlap(game.player, bar) then game.lose() end)";

TEST_F(Spinning, AScriptSpinsABarIntoThePlayer) {
  bodies = R"({"name": "me", "kind": "player", "position": [44, 18], "size": [4, 4]},
    {"name": "wall", "kind": "decoration", "position": [60, 0], "size": [4, 40]})";
  Timeline run = play(in_tick(spin_the_bar), "-*9");
  EXPECT_FALSE(run.lost(4));
  EXPECT_TRUE(run.lost(5));
  const SnapshotPtr third = run.at(3);
  EXPECT_EQ(third->angle(1), 45);
  EXPECT_EQ(third->position(1), (Point{60, 0}));
}

TEST_F(Spinning, ItReadsTheScenesAngleAndTheUnturnedPlaceAndSize) {
  Scene scene = scene_with(in_tick("local b = game.named.wall print(b.angle, b.x, b.y, b.w, b.h)"));
  scene.bodies[1].shape = scene.bodies[1].shape.turned(225'000);
  Timeline run(std::make_shared<const World>(scene), {{Keys{}}});
  run.compute_to(1);
  EXPECT_THAT(notes(run, 1), testing::ContainsRegex("22.5.+60.+0.+4.+40"));
}

}  // namespace
}  // namespace shadowbox
