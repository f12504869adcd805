#include "core/scene/settings.hpp"

#include <gmock/gmock.h>

#include "core/io/key_script.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::vector<std::string>& settings) {
  Scene scene = demo_scene();
  return refusal(apply_settings(settings, scene));
}

TEST(Settings, ChangeRulesTheFieldAndBodies) {
  const Scene scene =
      demo_scene({"Step=1.5", "model=Swept", "push_limit=2", "rules.push_limit=none", "field.size=800x600",
                  "ball.position=[200, -5]", "player.size=24,32", "ball.velocity=0.29,-1"});
  EXPECT_EQ(scene.rules, (Rules{Model::swept, hundredths(150)}));
  EXPECT_EQ(scene.field.size, (Vec2{800, 600}));
  EXPECT_EQ(scene.bodies[0].shape, Shape::box({24, 32}));
  EXPECT_EQ(scene.bodies[1].position, (Vec2{200, -5}));
  EXPECT_EQ(scene.bodies[1].velocity, hundredths(Vec2{29, -100}));
}

TEST(Settings, SayWhatIsWrong) {
  EXPECT_THAT(refusal_of({"stepp=3"}), HasSubstr(R"(the nearest is "step")"));
  EXPECT_THAT(refusal_of({"bal.size=3,3"}), HasSubstr(R"(the nearest is "ball")"));
  EXPECT_THAT(refusal_of({"ball.size=3"}), HasSubstr("expected two numbers"));
  EXPECT_THAT(refusal_of({"player.velocity=1,1"}), HasSubstr("a player has no velocity"));
  EXPECT_THAT(refusal_of({"step"}), HasSubstr("expected KEY=VALUE"));
  EXPECT_THAT(refusal_of({"nudge=1", "step=2000"}), HasSubstr("while nudge is above 0"));
}

TEST(Resizing, ScalesTheArtUnlessTheTwoAreParted) {
  Body body = demo_scene().bodies[0];
  body.art = {.offset = {-2, -6}, .size = Vec2{24, 36}};
  EXPECT_EQ(must(resized(body, {40, 15})).art, (Art{.offset = {-4, -3}, .size = Vec2{48, 18}}));
  body.art = {.linked = false};
  EXPECT_EQ(must(resized(body, {40, 15})).art.size, (Vec2{20, 30}));
}

TEST(KeyScripts, ComeBackAsWritten) {
  EXPECT_EQ(key_script(must(parse_key_script(" d*14\tR*66 ru -*3\n"))), "D*14 R*66 UR -*3");
  const std::vector<Keys> keys = Random(1).keys(500);
  EXPECT_EQ(must(parse_key_script(key_script(keys))), keys);
}

TEST(KeyScripts, RefuseABadWordByNumber) {
  for (const std::string word : {"X", "*3", "R*", "R*-1", "R*1.5", "-R", "R*99999999999"}) {
    EXPECT_THAT(refusal(parse_key_script("U " + word)), testing::StartsWith("word 2: found"));
  }
  EXPECT_THAT(refusal(parse_key_script("R*9000000 L*9000000")), HasSubstr("limit of 10,000,000 ticks"));
}

}  // namespace
}  // namespace shadowbox
