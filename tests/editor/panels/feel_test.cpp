#include <gmock/gmock.h>

#include "core/io/key_script.hpp"
#include "core/run/measures.hpp"
#include "core/scene/speeds.hpp"
#include "editor/document/feels.hpp"
#include "tests/editor/driver.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Feel, AGroupIsClosedUntilItIsUsed) {
  Driver user("first-steps");
  user.size.y = 1600;
  user.settle();
  EXPECT_TRUE(user.shows("rules.gravity"));
  EXPECT_FALSE(user.shows("rules.wall_jump"));
  user.click("rules.walls_group");
  EXPECT_TRUE(user.shows("rules.wall_jump"));
  user.editor.opener.open("builtin:kick");
  user.settle();
  EXPECT_TRUE(user.shows("rules.kick"));
  EXPECT_FALSE(user.shows("rules.jump_group"));
}

TEST(Feel, HeightAndTimeSetTheJumpAndTheArcFollows) {
  Driver user("jump-cut");
  user.size.y = 1600;
  user.settle();
  user.enter("rules.height", "64");
  user.enter("rules.time_to_top", "0.333s");
  EXPECT_NEAR(in_pixels(*user.scene().rules.fall_gravity), 1.5 * in_pixels(user.scene().rules.gravity.fine()),
              0.001);
  EXPECT_EQ(jump_shape(user.scene().rules).value().ticks_to_top, 20);
  EXPECT_THAT(user.words(),
              Contains(testing::AllOf(HasSubstr("held"), HasSubstr("64 px up"), HasSubstr("(4 and"))));
  EXPECT_THAT(user.words(), Contains(HasSubstr("tapped")));
  user.move_to(user.area("field").centre());
  EXPECT_THAT(user.words(), testing::Not(Contains(HasSubstr("tapped"))));
}

TEST(Feel, SpeedsAreTypedByTheSecond) {
  Driver user("first-steps");
  user.size.y = 1600;
  user.settle();
  user.enter("rules.step", "100/s");
  EXPECT_EQ(user.scene().rules.step.fine(), 16'667);
  user.click("rules.units.open");
  user.click("rules.units.pixels a second");
  user.enter("rules.gravity", "900");
  EXPECT_EQ(user.scene().rules.gravity.fine(), 2500);
}

TEST(Feel, EachIsOneStepAndSuitsAnyPlayerAndTickRate) {
  Driver user("first-steps");
  user.click("rules.feel.open");
  user.click("rules.feel.icy");
  EXPECT_THAT(user.history(), testing::ElementsAre("Make it feel icy"));
  EXPECT_TRUE(user.scene().rules.acceleration);
  for (std::size_t feel = 0; feel < feel_names.size(); ++feel) {
    for (const auto& [rate, height] : {std::pair{1, 1'000'000}, {1, 1}, {1000, 1}, {30, 16}, {60, 30}}) {
      Rules rules = user.scene().rules;
      rules.tick_rate = rate;
      rules = with_feel(rules, feel, height);
      EXPECT_EQ(refusal(validate(rules)), "accepted") << feel << ' ' << rate << ' ' << height;
      if (rate == 30 || rate == 60) {
        EXPECT_GT(free_jump(rules).value().height, 2 * height);
      }
    }
  }
}

TEST(Parts, ALossShowsItsCauseAndSpaceStartsAgain) {
  Driver user("spikes");
  user.press(key::function(5));
  user.key_down(key::right);
  user.wait(4, 0.05);
  user.key_up(key::right);
  EXPECT_TRUE(user.shows("lost.restart"));
  EXPECT_EQ(user.editor.playback.cause_of_loss(), "player touched spikes");
  user.press(' ');
  EXPECT_EQ(user.editor.playback.cursor().tick(), 0);
}

TEST(Parts, JAndKAndAGamepadAreRecordedAsKeys) {
  Driver user("ladder");
  user.press(key::function(5));
  const auto latest = [&] {
    user.wait(0.05);
    return key_script(std::vector{user.editor.playback.timeline().log().keys.back()});
  };
  user.key_down('J');
  user.key_down('K');
  EXPECT_EQ(latest(), "JK");
  user.key_up('J');
  user.key_up('K');
  user.send({.type = InputEvent::Type::pad, .pad = {{.right = true, .jump = true}}});
  EXPECT_EQ(latest(), "RJ");
  user.send({.type = InputEvent::Type::pad, .pad = {.restart = true}});
  user.settle();
  EXPECT_EQ(user.editor.playback.cursor().tick(), 0);
}

TEST(Parts, BreakpointsStopOnALossAPickupALandingAndACrush) {
  const std::array<std::array<const char*, 3>, 4> stops{{{"spikes", "loss", "player touched spikes"},
                                                         {"door", "pickup", "player picks up key"},
                                                         {"jump-buffer", "landing", "player lands on "},
                                                         {"crush", "crush", "player is crushed by lift"}}};
  for (const auto& [lesson, event, reason] : stops) {
    Driver user(lesson);
    user.editor.debugger.show(must(parse_key_script(user.scene().about.script + " -*5")), {});
    user.settle();
    user.wait(8, 0.1);
    user.press(key::home);
    user.click("tabs.breakpoints");
    user.click(std::string("breakpoints.") + event);
    user.press(' ');
    user.wait(8, 0.1);
    EXPECT_THAT(user.editor.playback.halt_reason(), testing::StartsWith(reason));
  }
}

TEST(Parts, AKickShowsItsNormalAndBothSpeeds) {
  Driver user("kick");
  user.click("note.show_me");
  user.wait(5, 0.1);
  EXPECT_THAT(user.words(),
              testing::IsSupersetOf({"normal (0.87, 0.5)", "before: 0 px/tick", "after: 6 px/tick"}));
}

}  // namespace
}  // namespace shadowbox
