#include <thread>

#include "core/io/key_script.hpp"
#include "tests/editor/driver.hpp"
#include "tests/games/toy_link.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

class LinkedWindow : public testing::Test {
 protected:
  void link(const char* mode) {
    user.click("menu.File");
    user.click("menu.link_game");
    user.enter("link_dialog.command", command_line(toy_request(mode).launch.command));
    until([&] { return !game.is_waiting(); });
  }
  /// A frame at a time, since the window never settles while it waits for a game that hangs.
  void until(const std::function<bool()>& holds) {
    for (int frames = 0; frames == 0 || !holds(); ++frames) {
      if (frames == 10'000) throw std::runtime_error("what was awaited did not happen");
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      user.ui.frame(user.size, user.screen_scale);
    }
  }
  void show(std::string_view keys) {
    game.show(must(parse_key_script(keys)), max_ticks);
    catch_up();
  }
  void catch_up() {
    until([&] {
      return !game.is_waiting() && game.run().computed() == game.run().length() && !cursor.catching_up();
    });
  }

  Driver user;
  GameLink& game = user.editor.link;
  const Cursor& cursor = user.editor.playback.cursor();
};

TEST_F(LinkedWindow, TheArrowsPlayTheGameAndItGoesOnFromAnyTick) {
  link("");
  EXPECT_EQ(user.now("hero").x, 120);
  user.key_down(key::right);
  until([&] { return user.wait(0.02), cursor.sought() >= 10; });
  user.key_up(key::right);
  user.editor.playback.pause();
  user.editor.playback.seek(4);
  catch_up();
  EXPECT_EQ(user.now("hero").x, 128);
  user.key_down(key::left);
  user.press(' ');
  until([&] { return user.wait(0.02), cursor.sought() >= 7; });
  user.key_up(key::left);
  user.editor.playback.pause();
  user.editor.playback.seek(7);
  catch_up();
  EXPECT_EQ(user.now("hero").x, 122);
}

TEST_F(LinkedWindow, WhatIfPlaysTheSameKeysWithAnotherParameter) {
  link("saves");
  show("R*10");
  EXPECT_EQ(user.now("hero").x, 140);
  game.begin_what_if();
  user.enter("link.parameter0.value", "3");
  catch_up();
  EXPECT_EQ(user.now("hero").x, 150);
  user.editor.what_if.end(false);
  catch_up();
  EXPECT_EQ(user.now("hero").x, 140);
}

TEST_F(LinkedWindow, TheRunOutlastsTheGameAndRestartPlaysItAgain) {
  link("exits");
  show("R*30");
  EXPECT_THAT(game.run().failure().value().message, HasSubstr("exited with status 7"));
  EXPECT_TRUE(user.shows("link.gone"));
  game.restart(toy_request());
  catch_up();
  user.editor.playback.seek(30);
  catch_up();
  EXPECT_EQ(user.now("hero").x, 180);
}

TEST_F(LinkedWindow, AGameThatHangsHoldsNothingUp) {
  link("hangs");
  game.show(must(parse_key_script("R*30")), 30);
  until([&] { return game.run().seconds_waited() > 0.05; });
  user.editor.opener.adopt(
      {{make_scene(R"("model": "swept", "step": 2)",
                   R"({"name": "me", "kind": "player", "position": [1, 2], "size": [4, 4]})")},
       {},
       "other"});
  user.settle();
  EXPECT_FALSE(game.is_open());
  EXPECT_EQ(user.now("me"), (Vec2{1, 2}));
}

TEST_F(LinkedWindow, CheckFindsTheTunnelAndShowGoesToIt) {
  link("saves");
  user.editor.game_hunt.start(200, {.threads = 1});
  until([&] { return user.editor.game_hunt.report() && !user.editor.game_hunt.report()->faults.empty(); });
  user.editor.game_hunt.cancel();
  until([&] { return !user.editor.game_hunt.running(); });
  user.click("tabs.check");
  user.click("check.tunnel.show");
  catch_up();
  EXPECT_GT(user.now("hero").x, 200);
  std::vector<std::string> selected;
  for (const Body* body : user.editor.selection.bodies(user.editor.shown.snapshot().world->scene()))
    selected.push_back(body->name);
  EXPECT_THAT(selected, testing::UnorderedElementsAre("hero", "gate"));
}

}  // namespace
}  // namespace shadowbox
