#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include "tests/core/script/scripted.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;
using ScriptSandbox = Scripted;

TEST_F(ScriptSandbox, HasNothingThatReachesOutside) {
  EXPECT_EQ(
      printed(
          "print(io, os, debug, package, load, loadfile, dofile, collectgarbage, string.dump, ('').dump)"),
      "nil nil nil nil nil nil nil nil nil nil");
  EXPECT_THAT(refusal(check_playable(World(scene_with("\x1bLuaT")))), HasSubstr("compiled Lua"));
}

TEST_F(ScriptSandbox, StopsWhatHasNoEndOnItsLine) {
  for (const char* endless :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function deep() return 1 + deep() end deep()",
        "local t = {} while true do t[#t + 1] = {1, 2, 3} end", "local s = 'x' while true do s = s .. s end",
        "while true do pcall(string.rep, 'x', 1 << 30) end", "string.rep('', 1 << 50, '') while true do end",
        "string.find(string.rep('a', 200), string.rep('a*', 30) .. 'b')",
        "local s = string.rep('a', 1000000) while true do s:find(string.rep('a', 1000) .. 'b', 1, true) end",
        "table.move({}, 1, 1 << 50, 2)",
        ("table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = function() return 1 "
         "end, __newindex = function() end}))"),
        "local x <close> = setmetatable({}, {__close = function() while true do end end})",
        "setmetatable({}, {__gc = function() while true do end end})",
        "while true do game.near(0, 0, 100, 100) end"}) {
    EXPECT_THAT(failure(endless), HasSubstr("rules.lua:2: ")) << endless;
  }
  EXPECT_THAT(refusal(check_playable(World(scene_with("\nwhile true do end")))), HasSubstr("rules.lua:2: "));
}

TEST_F(ScriptSandbox, RefusesWhatIsNoPosition) {
  EXPECT_THAT(failure("game.player.x = 0/0"), HasSubstr("rules.lua:2: me.x: found NaN, expected a number"));
  EXPECT_THAT(failure("game.player.y = '3'"), HasSubstr("me.y: found \"3\", expected a number"));
  EXPECT_THAT(failure("game.player.y = nil"), HasSubstr("found nil"));
  EXPECT_THAT(failure("game.player.w = 0"), HasSubstr("a size above 0"));
  EXPECT_THAT(failure("game.move(game.player, math.huge, 0)"), HasSubstr("game.move, dx"));
}

/// What the real library makes of an expression.
std::string by_stock_lua(const std::string& source) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  luaL_loadstring(lua.get(), source.c_str());
  lua_pcall(lua.get(), 0, 1, 0);
  return lua_tostring(lua.get(), -1);
}

TEST_F(ScriptSandbox, ItsOwnPatternsAndListsAgreeWithLuas) {
  for (int seed = 1; seed <= 8; ++seed) {
    const std::string source = fmt::format("local seed = {}\n", seed) + R"lua(
      local function pick(list) seed = (seed * 1103515245 + 12345) % 2147483648 return list[seed // 65536 % #list + 1] end
      local function some(list) local s = "" for _ = 1, pick{0, 1, 2, 3, 4, 5} do s = s .. pick(list) end return s end
      local hash = 0
      local function take(ok, ...)
        for _, value in ipairs(ok and {...} or {"error"}) do
          for _, byte in ipairs{tostring(value):byte(1, -1)} do hash = (hash * 31 + byte) % 1000000007 end
          hash = hash + 1
        end
      end
      for _ = 1, 150 do
        local text = some{"a", "b", "ab", " ", "1", "(", ")", "."} .. some{"a", "b", "2"}
        local pattern = pick{"", "", "^"} .. some{"a", "b*", ".-", "%d+", "%s?", "[ab]", "[^a-b]+", "(a*)", "()", "%b()", "%f[%a]", "(.)%1", "%.", ")"} .. pick{"", "", "$"}
        take(pcall(string.find, text, pattern, pick{1, 2, -2, 20, 2.0, "2"}))
        take(pcall(string.match, text, pattern))
        take(pcall(string.gsub, text, pattern, pick{"<%0>", "%1", {a = "X"}, string.upper, 7, true}, pick{1, 100, 0}))
        take(pcall(function() local s = "" for a in text:gmatch(pattern) do s = s .. a .. "," end return s end))
        local list = {text:byte(1, -1)}
        take(pcall(table.insert, list, pick{1, 2, 30}, 7))
        take(pcall(table.remove, list, pick{1, 2, 30}))
        table.sort(list)
        take(pcall(table.concat, table.move(list, 1, #list, 2), ","))
      end
    )lua";
    EXPECT_EQ(printed(source + "print(hash)"), by_stock_lua(source + "return hash")) << seed;
  }
}

TEST_F(ScriptSandbox, HasWhatCodeFromLoveExpects) {
  EXPECT_EQ(printed("print(math.atan2(1, 0) == math.pi / 2, math.pow(2, 3), math.log10(1000), tostring({}) "
                    "~= tostring({}))"),
            "true 8.0 3.0 true");
  EXPECT_EQ(printed("local b = require 'bit' print(b.band(-1, 2^32 + 6, 3.5), b.lshift(1, 31), b.rshift(-1, "
                    "28), b.arshift(-256, 4), "
                    "b.rol(0x12345678, 12), b.tohex(bit.bswap(0x12345678), -8), b.bnot(0))"),
            "4 -2147483648 15 -16 1164411171 78563412 -1");
}

TEST_F(ScriptSandbox, NextAloneGivesTheFirstKeyOfASetThatChanges) {
  EXPECT_EQ(printed("local open, s = {d = 1, b = 1, c = 1}, '' while next(open) do local k = next(open) "
                    "s, open[k] = s .. k, nil if k == 'b' then open.a = 1 end end print(s)"),
            "bacd");
}

TEST_F(ScriptSandbox, GivesARestoredFunctionNoWayOut) {
  Timeline run =
      play(in_tick("if kept then print(kept()) end kept = function() return _ENV.load, io end"), "-*3");
  EXPECT_EQ(notes(run, 3), "nil nil");
  EXPECT_EQ(notes(run, 2), "nil nil");
}

}  // namespace
}  // namespace shadowbox
