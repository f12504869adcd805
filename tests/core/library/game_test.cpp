#include <gmock/gmock.h>
#include <shadowbox/game.hpp>

#include <functional>

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kick = scene_text(R"("model": "swept", "step": 10)", R"(
  {"kind": "player", "position": [0, 0], "size": [10, 10], "mass": 1},
  {"kind": "ball", "position": [10, 0], "size": [10, 10]},
  {"kind": "goal", "position": [35, 0], "size": [10, 10]})");

TEST(Game, PlaysAsTheTimelineDoes) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Scene scene = random.scene(all_models[seed % 3]);
    Timeline timeline(std::make_shared<const World>(scene), {random.keys(40)});
    Game game = must(Game::start(scene));
    for (Tick tick = 1; tick <= timeline.length(); ++tick) {
      const Keys keys = timeline.log().keys[tick - 1];
      game.tick({keys.up, keys.down, keys.left, keys.right});
      const SnapshotPtr held = timeline.at(tick);
      const Snapshot& snapshot = *held;
      for (BodyIndex body = 0; body < scene.bodies.size(); ++body)
        ASSERT_EQ(game.position(body), snapshot.placed(body).position) << "seed " << seed;
      ASSERT_EQ(game.won(), timeline.won(tick));
    }
    EXPECT_EQ(game.scene(), scene);
  }
}

TEST(Game, ACopyGoesItsOwnWayAndOutlivesTheOriginal) {
  std::optional game = must(Game::start(must(scene_from_text(kick))));
  game->tick({.right = true});
  Game saved = *game;
  game->tick({.right = true});
  EXPECT_TRUE(game->won());
  EXPECT_FALSE(saved.won());
  *game = saved;
  EXPECT_EQ(game->position(1), (Vec2{20, 0}));
  game.reset();
  saved.tick({.down = true});
  EXPECT_EQ(saved.position(0), (Vec2{10, 10}));
}

TEST(Game, ScenesComeFromFilesAndTextWithTheirWarningsAndErrors) {
  const TempFolder folder;
  std::vector<std::string> warnings;
  EXPECT_EQ(must(scene_from_file(folder.write("kick.json", kick), &warnings)), must(scene_from_text(kick)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("mass")));
  EXPECT_THAT(refusal(scene_from_file(folder / "none.json")), HasSubstr("none.json"));
  EXPECT_THAT(refusal(scene_from_text("{]")), HasSubstr("line 1"));
}

TEST(Game, RefusesBadValuesInASceneMadeByHandAndNamesThePlace) {
  const Scene good{.bodies = {{.kind = Kind::player, .shape = Shape::box({8, 8})},
                              {.kind = Kind::ball, .position = {20, 0}, .shape = Shape::box({8, 8})},
                              {.kind = Kind::label}}};
  Game game = must(Game::start(good));
  game.tick({.down = true});
  EXPECT_EQ(game.position(0), (Vec2{0, 10}));

  const std::pair<const char*, std::function<void(Scene&)>> faults[] = {
      {"field.size", [](Scene& scene) { scene.field.size.y = 0; }},
      {"rules.model", [](Scene& scene) { scene.rules.model = Model{4}; }},
      {"rules.step", [](Scene& scene) { scene.rules.step = hundredths(INT32_MIN); }},
      {"rules.push_limit", [](Scene& scene) { scene.rules.push_limit = -2; }},
      {"rules.nudge", [](Scene& scene) { scene.rules.nudge = 65; }},
      {"bodies[1].kind", [](Scene& scene) { scene.bodies[1].kind = Kind{10}; }},
      {"bodies[0].facing", [](Scene& scene) { scene.bodies[0].facing = Facing{4}; }},
      {"bodies[1].accepts", [](Scene& scene) { scene.bodies[1].accepts = Kind::wall; }},
      {"bodies[1].position", [](Scene& scene) { scene.bodies[1].position.x = INT32_MAX; }},
      {"bodies[1].size", [](Scene& scene) { scene.bodies[1].shape = {}; }},
      {"bodies[2].size",
       [](Scene& scene) {
         scene.bodies[2].shape = Shape::box({INT32_MAX, 1});
       }},
      {"bodies[1].velocity",
       [](Scene& scene) { scene.bodies[1].velocity.y = TickSpeed::from_fine(INT64_MIN); }},
      {"bodies[0].velocity", [](Scene& scene) { scene.bodies[0].velocity.y = hundredths(1); }},
      {"bodies[1].one_way", [](Scene& scene) { scene.bodies[1].one_way = true; }},
      {"playing needs exactly one player", [](Scene& scene) { scene.bodies.clear(); }}};
  for (const auto& [place, spoil] : faults) {
    Scene scene = good;
    spoil(scene);
    EXPECT_THAT(refusal(Game::start(scene)), StartsWith(place));
  }
}

}  // namespace
}  // namespace shadowbox
