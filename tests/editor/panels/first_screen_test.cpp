#include "core/io/key_script.hpp"
#include "core/sim/ruleset.hpp"
#include "tests/editor/driver.hpp"

#include <gmock/gmock.h>

namespace shadowbox {
namespace {

using testing::HasSubstr;

TEST(FirstScreen, ShowsTheSlidersThatMatterAndALargeFieldAt1280By720) {
  Driver user;
  user.size = {1280, 720};
  user.settle();
  for (const char* control :
       {"rules.step", "rules.tick_rate", "player.size.y", "other.size.y", "other.position.y"})
    EXPECT_LT(user.area(control).max.y, 690) << control;
  EXPECT_GT(user.editor.view.camera().zoom, 0.85);
}

TEST(FirstScreen, HasOnlyTheTabsThatServeTheMode) {
  Driver user;
  const auto tabs = [&] {
    std::string shown;
    for (const std::string id : {"timeline", "plots", "breakpoints", "problems", "history", "sprite", "check",
                                 "sweep", "performance"})
      shown += user.shows("tabs." + id) ? id + " " : "";
    return shown;
  };
  EXPECT_EQ(tabs(), "timeline plots breakpoints check ");
  user.click("menu.View");
  user.click("menu.performance");
  EXPECT_EQ(tabs(), "timeline plots breakpoints check performance ");
  user.press(key::function(3));
  EXPECT_EQ(tabs(), "problems history sprite check ");
}

TEST(FirstScreen, ShowMeStillReachesTheBallAfterTheStepIsChanged) {
  for (const char* step : {"3", "36"}) {
    Driver user;
    user.enter("rules.step", step);
    user.click("note.show_me");
    user.wait(12, 0.1);
    const Cursor& cursor = user.editor.playback.cursor();
    EXPECT_NE(cursor.run().events(cursor.tick()) & mask_of(EventKind::contact), 0) << step;
    EXPECT_EQ(cursor.record()->log.phases.at(cursor.phase().value()).kind, PhaseKind::project) << step;
  }
}

TEST(FirstScreen, ShowMeOffersToPutBackValuesUnderWhichItsMomentCannotCome) {
  Driver user("tunnelling");
  const Scene lesson = user.scene();
  user.enter("rules.step", "35");
  user.click("note.show_me");
  EXPECT_THAT(user.editor.prompts.questions.at(0).text, HasSubstr("→ 35"));
  user.click("question.Put back and show");
  user.wait(5, 0.1);
  EXPECT_EQ(user.scene(), lesson);
  EXPECT_EQ(user.editor.playback.timeline().faults_until(user.editor.playback.cursor().tick()), 1);
}

TEST(FirstScreen, ThePanelsShowTheValuesOfTheTickOnShow) {
  Driver user;
  user.editor.debugger.show(must(parse_key_script("R*5")), {});
  user.wait(1);
  user.enter("rules.step", "36");
  EXPECT_FALSE(user.shows("rules.later"));
  user.press(key::home);
  EXPECT_EQ(user.editor.shown.scene().rules.step, hundredths(1000));
  EXPECT_TRUE(user.shows("rules.later"));
  user.enter("rules.step", "36");  // The document has this already, and the start does not.
  user.press(key::end);
  EXPECT_EQ(user.now("player").x, 180);
}

TEST(FirstScreen, TheInspectorAndThePlotsListWhatTheRulesetDeclares) {
  Driver user("chimney");
  user.size.y = 2400;
  user.settle();
  user.editor.debugger.show(must(parse_key_script("-*30 U*3")), {});
  user.wait(1);
  user.click("state.section");
  user.click("tabs.plots");
  user.click("plots.variable.open");
  const World& world = *user.editor.shown.snapshot().world;
  for (const StateVariable& variable : world.ruleset().variables()) {
    if (!variable.describes(world, world.player())) continue;
    const std::string name(variable.name);
    EXPECT_TRUE(user.shows("plots.variable." + name)) << name;
    EXPECT_EQ(user.shows("state.player." + name), variable.type != StateVariable::Type::position) << name;
  }
  for (const char* counter : {"ground counter", "jump asked", "air jumps", "steering lock"})
    EXPECT_TRUE(user.shows(std::string("state.player.") + counter));
}

}  // namespace
}  // namespace shadowbox
