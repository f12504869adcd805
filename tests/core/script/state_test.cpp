// Seeded scripts that keep state in every way. The judges are Lua itself, which never saves or restores
// anything, and a search that plays every key sequence from the start.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include "core/search/proofs.hpp"
#include "tests/core/script/scripted.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

/// Each is the body of a function that returns a counter of 0, 1 or 2: a function that reads it and one that
/// sets it.
constexpr std::array savable_counters{
    "return function() return G$ or 0 end, function(n) G$ = n end",
    "local v return function() return v or 0 end, function(n) v = n > 0 and n or nil end",
    "return function() return game.memory.m$ or 0 end, function(n) game.memory.m$ = n end",
    "return function() return game.player.e$ or 0 end, function(n) game.player.e$ = n end",
    "local t = {0} game.player.t$ = t return function() return game.player.t$[1] end, function(n) t[1] = n "
    "end",
    "return function() return math.m$ or 0 end, function(n) math.m$ = n end",
    "local C = {} C.__index = C function C:get() return self.v end local o = setmetatable({v = 0}, C) "
    "return function() return o:get() end, function(n) o.v = n end",
    "local list = {} return function() return #list end, "
    "function(n) while #list > n do table.remove(list) end while #list < n do table.insert(list, {}) end end",
    "local ms, o = {}, {} for n = 0, 2 do ms[n] = {__call = function() return n end} end setmetatable(o, "
    "ms[0]) "
    "return function() return o() end, function(n) setmetatable(o, ms[n]) assert(getmetatable(o) == ms[n]) "
    "end",
    "local m = {} local o = setmetatable({}, m) return function() return o.v or 0 end, function(n) m.__index "
    "= {v = n} end",
    "local store = {} local o = setmetatable({}, {__index = function(_, k) return store[k] or 0 end, "
    "__newindex = store}) "
    "return function() return o.v + (rawget(o, 'v') or 0) end, function(n) o.v = n end",
    "local o = setmetatable({}, {__newindex = error, __add = function(a, b) return (rawget(a, 1) or 0) + b "
    "end}) "
    "return function() return o + 0 end, function(n) rawset(o, 1, n) end",
    "local f = function() return 0 end return function() return f() end, function(n) f = function() return n "
    "end end",
    "local get, put local function make() local v = 0 get, put = function() return v end, function(n) v = n "
    "end end make() "
    "return function() return get() end, function(n) if n == 0 then make() end put(n) end",
    "local base, f = 0 return function() return f and f() or 0 end, function(n) base = n f = function() "
    "return base end end",
    "local keys, set = {[0] = {}, {}, {}}, {} return function() for n = 0, 2 do if next(set) == keys[n] then "
    "return n end end return 0 end, "
    "function(n) for k in pairs(set) do set[k] = nil end set[keys[n]] = true end",
    "local a return function() return a and a.other.other.v or 0 end, function(n) a = {v = n} a.other = "
    "{other = a} end",
    "local f = math.floor return function() return f == math.floor and 0 or f == math.abs and 1 or 2 end, "
    "function(n) f = n == 0 and math.floor or n == 1 and math.abs or pairs end",
    "local v = 0 return function() return math.type(v) == 'integer' and 0 or 1 / v > 0 and 1 or 2 end, "
    "function(n) v = n == 0 and 0 or n == 1 and 0.0 or -1 / math.huge end",
    "local o, by_name = {}, {} return function() return by_name[tostring(o)] or 0 end, "
    "function(n) if n == 0 then o, by_name = {}, {} else o = next(by_name) and o or {} by_name[tostring(o)] "
    "= n end end"};
constexpr std::array unsavable_counters{
    "local co = coroutine.wrap(function(n) local v = 0 while true do v = n or v n = coroutine.yield(v) end "
    "end) return co, co",
    "local co return function() return co and select(2, coroutine.resume(co)) or 0 end, "
    "function(n) co = coroutine.create(function() while true do coroutine.yield(n) end end) end"};

/// Left and Right each step a counter, and the counters together give the player's place and perhaps a win.
std::string counting_script(Random& random, bool can_be_saved) {
  // Enough small tables, early enough, that the rest are guarded.
  std::string source = fmt::format(
      "aaa = {{}} for i = 1, {} do aaa[i] = i end\nlocal get, put = {{}}, {{}}\nfunction start(game)\n",
      random.one_in(2) ? 0 : 110);
  for (int counter = 1; counter <= 3; ++counter) {
    std::string body = counter == 2 && !can_be_saved
                           ? unsavable_counters[random.below(unsavable_counters.size())]
                           : savable_counters[random.below(savable_counters.size())];
    std::ranges::replace(body, '$', static_cast<char>('0' + counter));
    source += fmt::format("get[{0}], put[{0}] = (function() {1} end)()\n", counter, body);
  }
  return source + fmt::format(R"(end
    function tick(game)
      local i = game.keys.left and 1 or game.keys.right and 2 + get[1]() % 2
      if i then put[i]((get[i]() + 1) % 3) end
      game.player.x = get[{}]() * 10
      if get[1]() == {} and get[2]() == {} and get[3]() == {} then game.win() end
      print(get[1]() .. get[2]() .. get[3]())
    end)",
                              random.between(1, 3), random.between(0, 2), random.between(0, 2),
                              random.between(1, 3));
}

struct StockRun {
  /// What each tick printed.
  std::vector<std::string> lines;
  bool won = false;
};

StockRun play_in_stock_lua(const std::string& source, const std::vector<Keys>& keys) {
  std::string program =
      "local lines, won = '', false function print(s) lines = lines .. s end "
      "local game = {memory = {}, player = {}, win = function() won = true end}\n" +
      source + "\nstart(game)";
  for (const Keys each : keys)
    program +=
        fmt::format("\ngame.keys = {{left = {}, right = {}}} tick(game)", bool{each.left}, bool{each.right});
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  if (luaL_dostring(lua.get(), (program + " return lines, won").c_str()))
    throw std::runtime_error(lua_tostring(lua.get(), -1));
  StockRun run{.won = lua_toboolean(lua.get(), -1) != 0};
  for (std::string_view rest = lua_tostring(lua.get(), -2); !rest.empty(); rest.remove_prefix(3))
    run.lines.emplace_back(rest.substr(0, 3));
  return run;
}

/// Breadth first, with each sequence played from the start. The counters are all the state that there is.
std::optional<std::size_t> fewest_ticks_to_win(const std::string& source) {
  std::deque<std::vector<Keys>> due{{}};
  std::set<std::string> seen;
  for (; !due.empty(); due.pop_front()) {
    for (const Keys keys : {Keys{.left = true}, Keys{.right = true}}) {
      std::vector<Keys> longer = due.front();
      longer.push_back(keys);
      const StockRun run = play_in_stock_lua(source, longer);
      if (run.won) return longer.size();
      if (seen.insert(run.lines.back()).second) due.push_back(longer);
    }
  }
  return std::nullopt;
}

using ScriptMemory = Scripted;

TEST_F(ScriptMemory, AnyTickPlayedAgainInAnyOrderIsAsInPlainLua) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const std::string source = counting_script(random, seed % 5 != 0);
    std::vector<Keys> keys;
    while (keys.size() < 30) keys.push_back({.left = random.one_in(3), .right = !random.one_in(4)});
    const StockRun truth = play_in_stock_lua(source, keys);
    const World world(scene_with(source));
    const std::unique_ptr<Simulation> game = simulate(world);
    std::vector<std::string> states(1);
    game->save(states[0]);
    TickLog log{.keeps_phases = true};
    for (std::size_t step = 0; step < keys.size() + 15; ++step) {
      const std::size_t tick = step < keys.size() ? step : random.below(keys.size());
      game->load(states[tick]);
      game->step(keys[tick], &log);
      const auto note = std::ranges::find(log.events, EventKind::note, &Event::kind);
      ASSERT_EQ(*note->text, truth.lines[tick]) << "seed " << seed << ", step " << step << '\n' << source;
      std::string state;
      game->save(state);
      if (step < keys.size()) states.push_back(state);
      ASSERT_TRUE(state == states[tick + 1]) << "seed " << seed << ", step " << step << '\n' << source;
    }
  }
}

TEST_F(ScriptMemory, CheckAgreesWithASearchThatPlaysFromTheStart) {
  std::size_t unwinnable = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(1000 + seed);
    const std::string source = counting_script(random, true);
    const Findings findings = check(World(scene_with(source)), {.states = 5000, .threads = 1 + seed % 2});
    const std::optional<std::size_t> truth = fewest_ticks_to_win(source);
    ASSERT_TRUE(findings.complete()) << seed << ' ' << findings.cause << '\n' << source;
    ASSERT_EQ(findings.win ? std::optional{findings.win->keys.size()} : std::nullopt, truth) << seed << '\n'
                                                                                             << source;
    ASSERT_EQ(findings.has_no_win, !truth) << seed;
    if (!truth) ++unwinnable;
  }
  EXPECT_GT(unwinnable, 5);
  EXPECT_LT(unwinnable, 55);
}

TEST_F(ScriptMemory, TheLengthOfAListWithHolesIsTheSameHoweverItWasBuilt) {
  EXPECT_EQ(printed(R"(
    for seed = 1, 300 do
      math.randomseed(seed)
      local worn, size = {}, math.random(40)
      for i = 1, size do worn[i] = i end
      for _ = 1, math.random(size) do worn[math.random(size)] = nil end
      local new = {}
      for i = size, 1, -1 do new[i] = worn[i] end
      assert(#worn == #new and rawlen(worn) == #new and select("#", unpack(worn)) == #new, seed)
      assert(worn[#worn + 1] == nil and (#worn == 0 or worn[#worn]), seed)
    end
    print(#{1, nil, 3}))"),
            "3");
}

TEST_F(ScriptMemory, TheLengthSignMeansWhatItDoesInLua) {
  EXPECT_EQ(printed(R"(local t = {1, 2, {3}} -- it's # one
    --[==[ ]] " # ]==] print(-#t, 2^#t, #t * 2 .. "#", #t[3], #'\'#', #[[#"]], #setmetatable({}, {__len = function() return 7 end}),
    #game.bodies, not#t, getmetatable(false)))"),
            "-3 8.0 6# 1 2 2 7 2 false nil");
  EXPECT_THAT(failure("\nreturn #game.memory.list"),
              testing::HasSubstr("rules.lua:3: attempt to get length of a nil value"));
}

TEST_F(ScriptMemory, ARunWithACoroutineGoesBackThroughAPlacingByHand) {
  const auto world =
      std::make_shared<const World>(scene_with("local sum = coroutine.wrap(function(x) local all = 0 while "
                                               "true do all = all + x x = coroutine.yield(all) end end)\n" +
                                               in_tick("print(sum(game.player.x))")));
  Timeline run(world,
               {must(parse_key_script("-*200")), {{.after = 2, .placed = {{world->body(0).id, {1, 10}}}}}});
  run.compute_to(max_ticks);
  EXPECT_EQ(notes(run, 200), "218.0");
  EXPECT_EQ(notes(run, 3), "21.0");
  EXPECT_EQ(notes(run, 150), "168.0");
}

}  // namespace
}  // namespace shadowbox
