#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "core/io/scene_file.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

class ScriptInTheWindow : public testing::Test {
 protected:
  ScriptInTheWindow() {
    save("");
    user.editor.take_dropped({folder / "rules.lua"});
    user.editor.debugger.show_until(std::vector<Keys>(5, {.right = true}), 5);
    user.settle();
  }

  /// The line goes in as the third.
  void save(const std::string& line) {
    folder.write("rules.lua",
                 "parameters = {stride = {default = 2, min = 1, max = 9}}\nfunction tick(game)\n" + line +
                     "\n  local me, by = game.player, game.rules.stride\n  me.x = me.x + by\n  me.y = me.y + "
                     "1\nend\n" +
                     std::string(++saves, ' '));
    user.wait(1.5);
  }
  double x() {
    return user.editor.shown.snapshot().bounds(user.editor.shown.snapshot().world->player()).min.x -
           user.body("player").position.x;
  }
  std::int32_t line() {
    return user.editor.shown.cursor().record()->log.phases[*user.editor.shown.phase()].report->source.line;
  }

  TempFolder folder;
  Driver user;
  std::size_t saves = 0;
};

TEST_F(ScriptInTheWindow, StepsFromLineToLineBothWaysWithTheLocals) {
  user.press(',');
  EXPECT_EQ(line(), 6);
  user.press(',');
  EXPECT_EQ(line(), 5);
  EXPECT_EQ(user.area("source.lit").min.y, user.area("source.line5").min.y);
  EXPECT_TRUE(user.shows("source.local.by"));
  user.press('.');
  EXPECT_EQ(line(), 6);
}

TEST_F(ScriptInTheWindow, StopsAtALineThatWasClickedAndKeepsItThroughAnEdit) {
  user.click("source.line4");
  save("\n\n");
  user.press(key::home);
  user.press(' ');
  user.wait(1);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 1);
  EXPECT_EQ(line(), 6);
  EXPECT_THAT(user.editor.playback.halt_reason(), HasSubstr("line 6"));
}

TEST_F(ScriptInTheWindow, SavingPlaysTheSameKeysBesideAGhostAndIsNoStep) {
  EXPECT_EQ(x(), 10);
  const auto history = user.history();
  save("game.player.x = game.player.x + 0.5");
  EXPECT_EQ(x(), 12.5);
  ASSERT_NE(user.editor.what_if.ghost(), nullptr);
  EXPECT_EQ(user.editor.what_if.ghost()->parting(), 1);
  EXPECT_EQ(user.history(), history);
  user.click("what_if.discard");
  EXPECT_EQ(user.editor.what_if.ghost(), nullptr);
}

TEST_F(ScriptInTheWindow, AnErrorKeepsTheRunAndTheLastScriptThatWorked) {
  for (const char* broken :
       {"this is no Lua", "while true do end", "if game.player.y > 2 then error('late') end"}) {
    save(broken);
    EXPECT_EQ(x(), 10) << broken;
    EXPECT_TRUE(user.shows("source.error"));
    EXPECT_EQ(user.area("source.lit").min.y, user.area("source.line3").min.y);
  }
  user.click("source.use");
  EXPECT_THAT(user.editor.playback.timeline().refusal()->message, HasSubstr("rules.lua:3: late"));
  save("");
  EXPECT_EQ(user.editor.playback.timeline().length(), 5);
  EXPECT_FALSE(user.shows("source.error"));
}

TEST_F(ScriptInTheWindow, AParameterIsASliderThatAWhatIfCanKeep) {
  user.press('I');
  user.enter("rules.parameter0.value", "4");
  EXPECT_EQ(x(), 20);
  EXPECT_EQ(user.editor.what_if.summary(), "stride 2 → 4");
  user.click("what_if.keep");
  EXPECT_THAT(scene_json(user.scene()), HasSubstr(R"("stride": 4)"));
}

TEST_F(ScriptInTheWindow, NewScriptWritesAStarterAndOpensIt) {
  user.click("rules.new_script");
  user.editor.prompts.choose_file(folder / "mine.lua");
  user.settle();
  EXPECT_THAT(user.edited, testing::ElementsAre(folder / "mine.lua"));
  EXPECT_THAT(folder.read("mine.lua"), HasSubstr("function tick(game)"));
  user.editor.debugger.restore_run();
  user.settle();
  EXPECT_EQ(x(), 20);
}

}  // namespace
}  // namespace shadowbox
