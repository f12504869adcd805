#include "core/search/proofs.hpp"
#include <fmt/format.h>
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
    EXPECT_NE(lua.at(keys.size())->bounds(1).min, lua.at(0)->bounds(1).min);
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

TEST_F(ScriptProofs, CountWhateverATickChangesAsState) {
  EXPECT_THAT(verdict("", ""), HasSubstr("Proved: no fault in 11 "));
  for (const auto& [top, flag] :
       {std::pair{"", "seen"},
        {"local armed", "armed"},
        {"local s = {fuel = 3}", "s.empty"},
        {"", "string.mine"},
        {"local been = setmetatable({}, {})", "been[game.named.wall]"},
        {"local P = {} P.__index = P local hero = setmetatable({boost = false}, P)", "hero.boost"},
        {"local grid = {} for i = 1, 900 do grid[i] = {false} end", "grid[700][1]"}}) {
    verdict(top,
            fmt::format("if me.x == 50 then {0} = true end if {0} and me.x == 0 then game.fault('back') end",
                        flag));
    ASSERT_EQ(findings.faults.size(), 1) << flag;
    EXPECT_EQ(key_script(findings.faults[0].keys), "R*8 L*10 -") << flag;
    EXPECT_TRUE(findings.complete()) << flag;
  }
}

TEST_F(ScriptProofs, ProveNothingOfACoroutineButStillFindItsFault) {
  const std::string said =
      verdict("local count = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)",
              "if me.x == 20 and count() == 3 then game.fault('third') end", {.states = 20'000});
  EXPECT_EQ(findings.cause, "the script has a coroutine in count, which cannot be saved");
  EXPECT_THAT(said, testing::Not(HasSubstr("Proved")));
  EXPECT_EQ(findings.faults.size(), 1);
}

TEST_F(ScriptProofs, SuggestACacheAndThenSayThatTheyTrustIt) {
  const std::string index = "local index = {cells = {}}\n";
  const std::string update = "index.cells[me.x] = ((index.cells[me.x] or 0) + 1) % 3";
  verdict(index, update, {.states = 3000});
  EXPECT_THAT(findings.cause, HasSubstr("call game.cache(index)"));
  const std::string said = verdict(index + "function start(game) game.cache(index) end", update);
  EXPECT_THAT(said, HasSubstr("Proved: no fault in 11 "));
  EXPECT_THAT(said, HasSubstr("trusts game.cache that index"));
  EXPECT_THAT(failure("game.cache({})"), HasSubstr("only be called while starting"));
}

TEST_F(ScriptProofs, ShowNoExampleThatRestsOnAFalseCache) {
  const std::string said =
      verdict("local c = {n = 0} function start(game) game.cache(c) end",
              "c.n = c.n + 1 if c.n == 20 then game.win() end", {.states = 1000, .threads = 1});
  EXPECT_THAT(said, HasSubstr("c was given to game.cache and does change a result"));
}

TEST_F(ScriptProofs, DoNotCallANumberEndlessThatASmallBudgetSawRise) {
  verdict("local y, d = 0, 1", "y = y + d if y == 300 or y == 0 then d = -d end", {.states = 1000});
  EXPECT_EQ(findings.ending, Ending::state_limit);
  EXPECT_EQ(findings.cause, "");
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
