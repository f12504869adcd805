#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "core/io/scene_file.hpp"
#include "core/scene/script_code.hpp"
#include "core/scene/settings.hpp"
#include "tests/core/script/scripted.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;
using ScriptGame = Scripted;

TEST_F(ScriptGame, SeesTheSceneAndTheKeys) {
  EXPECT_EQ(
      printed("local w = game.bodies[2] print(w.name, w.kind, w.x, w.h, w.one_way, w.properties.grip, "
              "game.width, #game.bodies, game.named.me == game.player, game.keys.jump, game.rules.step)"),
      "wall wall 60.0 40.0 false 0.5 100 2 true false 10");
}

TEST_F(ScriptGame, MovesFlushAndSaysWhatStoppedIt) {
  EXPECT_EQ(
      printed(
          "local x, y = game.move(game.player, 500, 0.25) print(x.name, y, game.player.x, game.player.y)"),
      "wall nil 50.0 10.25");
}

TEST_F(ScriptGame, TestsByProjectionWhereTouchingIsApart) {
  EXPECT_EQ(printed(R"(local me, wall = game.player, game.named.wall
     me.x = 50 print(game.overlap(me, wall), #game.near(me.x, me.y, me.w, me.h))
     me.x = 50.5 print(game.overlap(me, wall), #game.near(me.x, me.y, me.w, me.h), game.push_out(me, wall)))"),
            "false 1|true 2 -0.5 0.0");
}

TEST_F(ScriptGame, GoesBackToAnyTickWithItsMemoryAndItsDice) {
  Timeline run = play(in_tick(R"(local m = game.memory
    m.list = m.list or {} m.list[#m.list % 3 + 1] = math.random(1000)
    game.player.age = (game.player.age or 0) + 1
    game.player.x = m.list[1] / 100
    print(game.player.age, table.concat(m.list, " ")))"),
                      "-*300");
  const std::string late = notes(run, 299);
  const std::string early = notes(run, 3);
  EXPECT_THAT(late, testing::StartsWith("299 "));
  EXPECT_THAT(early, testing::StartsWith("3 "));
  EXPECT_EQ(notes(run, 299), late);
  EXPECT_EQ(notes(run, 3), early);
  EXPECT_EQ(run.warning(), "");
}

TEST_F(ScriptGame, WalksATableInOneOrder) {
  const std::string table = "local t, s = {z = 1, a = 1, [2.5] = 1, 'x', 'y', [true] = 1, m = 1}, ''\n";
  EXPECT_EQ(printed(table + "for k in pairs(t) do s = s .. tostring(k) .. ' ' end print(s)"),
            "1 2 2.5 a m z true ");
  EXPECT_EQ(printed(table + "for k in next, t do s = s .. tostring(k) .. ' ' end print(s)"),
            "1 2 2.5 a m z true ");
}

TEST_F(ScriptGame, HasAPhaseForEachLineThatMovesOrTestsABody) {
  Timeline run =
      play(in_tick("local speed = 45\ngame.player.x = 10 + speed\nlocal hit = game.overlap(game.player, "
                   "game.named.wall)"));
  const TickRecord record = run.record(1);
  std::vector<std::string> lines;
  for (const Phase& phase : record.log.phases) {
    if (phase.report && phase.report->source.line > 0)
      lines.push_back(std::to_string(phase.report->source.line) + ' ' + phase.report->locals.back().first +
                      '=' + phase.report->locals.back().second);
  }
  EXPECT_THAT(lines, testing::ElementsAre("3 speed=45", "4 speed=45"));
  ASSERT_EQ(run.faults_on(1).size(), 1);
  EXPECT_EQ(run.faults_on(1)[0].kind, EventKind::overlap);
}

TEST_F(ScriptGame, GoalsHazardsAndPickupsActByThemselves) {
  bodies = R"({"kind": "player", "position": [0, 10], "size": [10, 10]},
     {"name": "coin", "kind": "pickup", "position": [20, 10], "size": [4, 4]},
     {"kind": "hazard", "position": [0, 30], "size": [10, 10]},
     {"kind": "goal", "accepts": "player", "position": [40, 0], "size": [30, 40]})";
  const std::string walk = in_tick(
      "local me = game.player\nif game.keys.right then me.x = me.x + 15 end\nif game.keys.down then me.y = "
      "me.y + 15 end");
  Timeline won = play(walk, "R*3");
  EXPECT_TRUE(won.at(1)->is_gone(1));
  EXPECT_FALSE(won.won(1));
  EXPECT_TRUE(won.won(3));
  EXPECT_TRUE(play(walk, "D").lost(1));
}

TEST_F(ScriptGame, TakesItsParametersByNameAndSavesThem) {
  Scene scene = scene_with("parameters = {stride = {default = 2, min = 1, max = 9}}\n" +
                           in_tick("game.player.x = game.rules.stride"));
  EXPECT_THAT(refusal(apply_settings(std::vector<std::string>{"stride=10"}, scene)),
              HasSubstr("from 1 to 9"));
  must(apply_settings(std::vector<std::string>{"stride=7.5"}, scene));
  const std::string json = scene_json(scene, folder.path());
  EXPECT_THAT(json, HasSubstr(R"("script": "rules.lua")"));
  EXPECT_THAT(json, HasSubstr(R"("version": 3)"));
  Scene again = must(parse_scene(json, folder.path().string())).scene;
  attach_script(again.rules);
  Timeline run = timeline_of(again, "-");
  EXPECT_EQ(run.at(1)->bounds(0).min.x, 7.5);
}

TEST_F(ScriptGame, RequiresFilesBelowItsFolderAndNoOthers) {
  folder.write("lib/twice.lua", "return function(n) return 2 * n end");
  folder.write("lib/broken.lua", "\nerror('no good')");
  EXPECT_EQ(printed("print(require('lib.twice')(4), require('lib/twice')(1))"), "8 2");
  EXPECT_THAT(failure("require 'lib.broken'"), HasSubstr("lib/broken.lua:2: no good"));
  EXPECT_THAT(failure("require 'absent'"), HasSubstr("no absent.lua"));
  EXPECT_THAT(failure("require '../rules'"), HasSubstr("only Lua files in the script's folder"));
  EXPECT_THAT(failure("require '/etc/hosts'"), HasSubstr("only Lua files in the script's folder"));
}

TEST_F(ScriptGame, KnowsOfAFileThatOnlySomeTicksRequire) {
  folder.write("dash.lua", "return function(me) me.x = me.x + 1 end");
  const std::string source = in_tick("if game.keys.jump then require('dash')(game.player) end");
  EXPECT_EQ(scene_with(source).rules.script.code->files().at(1)->name, "dash.lua");
  EXPECT_EQ(play(source, "- J - J").at(4)->bounds(0).min.x, 12);
}

TEST_F(ScriptGame, AnErrorEndsTheRunThereAndKeepsWhatCameBefore) {
  Timeline run =
      play(in_tick("local x = game.player.x\ngame.player.x = x + (game.keys.up and {} or 1)"), "R*4 U R");
  EXPECT_EQ(run.length(), 4);
  EXPECT_THAT(run.refusal()->message,
              HasSubstr("tick 5 cannot be played: rules.lua:3: attempt to perform arithmetic"));
  EXPECT_THAT(run.refused_at()->locals, testing::Contains(std::pair<std::string, std::string>{"x", "14"}));
  EXPECT_EQ(run.at(4)->bounds(0).min.x, 14);
}

}  // namespace
}  // namespace shadowbox
