#include "core/search/proofs.hpp"
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <random>
#include "core/formats/open_scene.hpp"
#include "core/scene/settings.hpp"
#include "core/search/verdicts.hpp"
#include "tests/core/script/scripted.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

Scene lesson(const std::string& name, const std::vector<std::string>& settings = {}) {
  Scene scene = must(open_scene("builtin:" + name)).file.scene;
  must(apply_settings(settings, scene));
  return scene;
}

TEST(ScriptLessons, EachHasABugThatCheckFindsAndAFixThatItProves) {
  for (const auto& [name, kind] : {std::pair{"lua-football", EventKind::tunnel},
                                   {"lua-seams", EventKind::script},
                                   {"lua-corners", EventKind::tunnel},
                                   {"lua-bullet", EventKind::tunnel}}) {
    const Scene scene = lesson(name);
    const Findings faulty = check(World(scene), {});
    ASSERT_EQ(faulty.faults.size(), 1) << name;
    EXPECT_EQ(faulty.faults[0].kind, kind) << name;
    Timeline shown = timeline_of(scene, scene.about.script);
    EXPECT_EQ(shown.faults_on(shown.length()).size(), 1) << name;
    const Findings fixed = check(World(lesson(name, {"fixed=true"})), {});
    EXPECT_TRUE(fixed.complete() && fixed.faults.empty()) << name;
  }
}

TEST(ScriptLessons, TheDemoInLuaIsClassicTickForTick) {
  std::mt19937 random(5);
  for (const char* step : {"step=7", "step=10", "step=40"}) {
    std::vector<Keys> keys;
    while (keys.size() < 3000)
      keys.resize(keys.size() + 1 + random() % 8,
                  Keys{random() % 4 == 0, random() % 3 == 0, random() % 2 == 0, random() % 4 != 0});
    Timeline lua(std::make_shared<const World>(lesson("lua-football", {step})), {keys});
    Timeline classic(std::make_shared<const World>(lesson("lua-football", {step, "model=classic"})), {keys});
    lua.compute_to(max_ticks);
    classic.compute_to(max_ticks);
    ASSERT_EQ(lua.length(), keys.size());
    EXPECT_EQ(first_difference(lua, classic), std::nullopt) << step;
    EXPECT_NE(lua.at(keys.size()).bounds(1).min, lua.at(0).bounds(1).min);
  }
}

TEST(ScriptLessons, CheckCountsTheSamePositionsOnAnyNumberOfThreads) {
  const Findings one = check(World(lesson("lua-football")), {.threads = 1});
  EXPECT_EQ(one.positions, check(World(lesson("lua-football", {"model=classic"})), {}).positions);
  EXPECT_EQ(one, check(World(lesson("lua-football")), {.threads = 3}));
}

class ScriptProofs : public Scripted {
 protected:
  /// The player walks, after these lines.
  std::string verdict(const std::string& top, const std::string& lines, const Budget& budget = {}) {
    const World world(scene_with(
        top + '\n' +
        in_tick("local me = game.player\n" + lines +
                "\ngame.move(me, game.keys.right and 5 or game.keys.left and me.x > 0 and -5 or 0, 0)")));
    findings = check(world, budget);
    return fault_verdict(findings, world);
  }

  Findings findings;
};

TEST_F(ScriptProofs, NeverProveWhatKeepsStateOutsideItsMemory) {
  EXPECT_THAT(verdict("", ""), HasSubstr("Proved: no fault in 11 "));
  for (const auto& [top, lines, name] :
       {std::tuple{"count = 0", "count = count + 1", "count"},
        {"local armed = false", "if me.x == 50 then armed = true end", "armed"},
        {"local s = {fuel = 3}", "if me.x == 45 then s.fuel = 2 end", "s.fuel"},
        {"", "if me.x == 0 then seen = true end", "seen"},
        {"", "if me.x == 0 then string.mine = 1 end", "string"},
        {"local log = {}", "log[#log + 1] = 1 if #log > 5000 then me.y = 0 end", "log"},
        {"local been = setmetatable({}, {})",
         "been[me.x] = true if been[50.0] and me.x == 0 then game.fault('back') end", "been"},
        {"local next_one = coroutine.wrap(function() while true do coroutine.yield() end end)", "next_one()",
         "next_one"}}) {
    const std::string said = verdict(top, lines);
    EXPECT_FALSE(findings.complete()) << lines << ": " << said;
    EXPECT_THAT(findings.cause, HasSubstr(name)) << lines;
    EXPECT_THAT(said, testing::Not(HasSubstr("Proved")));
  }
}

TEST_F(ScriptProofs, AllowAnIndexThatChangesNoResultAndSaySo) {
  const std::string said =
      verdict("local index = setmetatable({cells = {}}, {})", "index.cells = {[me.x // 16] = {[me] = true}}");
  EXPECT_THAT(said, HasSubstr("Proved: no fault"));
  EXPECT_THAT(said, HasSubstr("only an index"));
}

TEST_F(ScriptProofs, GiveTheSameAnswersAndTellAWinEarlyOnSeveralThreads) {
  bodies += R"(, {"kind": "goal", "position": [40, 10], "size": [5, 5], "accepts": "player"},
      {"name": "coin", "kind": "pickup", "position": [0, 25], "size": [5, 5]},
      {"name": "bait", "kind": "pickup", "position": [20, 0], "size": [5, 5]},
      {"kind": "hazard", "position": [20, 0], "size": [5, 5]})";
  const World world(scene_with(in_tick(R"(local me, keys = game.player, game.keys
      game.move(me, keys.right and me.x < 40 and 5 or keys.left and me.x > 0 and -5 or 0,
                keys.down and me.y < 30 and 5 or keys.up and me.y > 0 and -5 or 0))")));
  const Findings alone = check(world, {.threads = 1});
  std::optional<Example> told;
  EXPECT_EQ(check(world, {.threads = 4}, {.meanwhile = [&](const Findings& so_far) { told = so_far.win; }}),
            alone);
  EXPECT_TRUE(alone.complete() && alone.win && told == alone.win);
  // It is taken only on a losing tick.
  EXPECT_EQ(pickup_verdict(alone, world), "Out of reach: bait (1 of 2 pickups).");
}

TEST_F(ScriptProofs, CountMemoryAsState) {
  verdict("",
          "if me.x == 50 then game.memory.been = true end\nif game.memory.been and me.x == 0 then "
          "game.fault('back') end");
  ASSERT_EQ(findings.faults.size(), 1);
  EXPECT_EQ(key_script(findings.faults[0].keys), "R*8 L*10 -");
  EXPECT_TRUE(findings.complete());
}

TEST_F(ScriptProofs, FindAWinThatNeedsTheActionKey) {
  const World world(
      scene_with(in_tick("if game.keys.right then game.move(game.player, 20, 0) end\nif game.player.x == 50 "
                         "and game.keys.action then game.win() end")));
  EXPECT_EQ(key_script(solve(world, {}).win->keys), "R RK");
}

TEST_F(ScriptProofs, FallBackOnRandomPlayWhenTheyStopShort) {
  verdict("",
          "me.y = me.y * 0.99 + (game.keys.up and 0.1 or 0.2)\nme.age = (me.age or 0) + 1\nif me.age == 60 "
          "then game.fault('old') end",
          {.states = 2000});
  EXPECT_FALSE(findings.complete());
  ASSERT_EQ(findings.faults.size(), 1);
  EXPECT_FALSE(findings.faults[0].shortest);
}

TEST_F(ScriptProofs, GiveTheKeysThatMakeAScriptFail) {
  try {
    verdict("", "if me.x == 20 then error('too far') end");
    FAIL();
  } catch (const RefusedTick& refused) {
    EXPECT_THAT(refused.what(), HasSubstr("rules.lua:4: too far"));
    EXPECT_EQ(key_script(refused.keys), "R*2 -");
  }
}

}  // namespace
}  // namespace shadowbox
