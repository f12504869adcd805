#include "core/search/replay.hpp"

#include "core/io/key_script.hpp"
#include "tests/core/search/mistaken_rules.hpp"
#include "tests/core/search/small_scenes.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

/// From the left: a hazard over a gem, the player, a coin, the goal and a far coin.
Scene replayed_lane() {
  return make_scene(R"("model": "swept", "step": 4)", R"(
      {"kind": "hazard", "position": [0, 0], "size": [4, 4]},
      {"name": "gem", "kind": "pickup", "position": [0, 0], "size": [4, 4]},
      {"kind": "player", "position": [4, 0], "size": [4, 4]},
      {"name": "coin", "kind": "pickup", "position": [8, 0], "size": [4, 4]},
      {"kind": "goal", "position": [12, 0], "size": [8, 4], "accepts": "player"},
      {"name": "far", "kind": "pickup", "position": [20, 0], "size": [4, 4]})",
                    {24, 4});
}

TEST(ExampleReplay, BearsOutOnlyWhatTheKeysDo) {
  const World world(replayed_lane());
  const auto keys = [](std::string_view script) { return must(parse_key_script(script)); };
  const auto claim = [&](const Findings& findings) {
    return ExampleReplay(*simulate(world)).false_claim(findings);
  };
  EXPECT_EQ(claim({.win = Example{EventKind::win, keys("R*2")},
                   .reached = {false, true, false},
                   .pickup_keys = {keys("R")}}),
            "");
  EXPECT_EQ(claim({.win = Example{EventKind::win, keys("R*3"), false}}), "");
  const std::vector<std::pair<Findings, std::string>> false_ones{
      {{.win = Example{EventKind::win, keys("R")}}, "a win"},
      {{.win = Example{}}, "a win"},
      {{.win = Example{EventKind::win, keys("R*3")}}, "a win"},  // Not the shortest.
      {{.faults = {{EventKind::tunnel, keys("R")}}}, "tunnel"},
      {{.dead_end = DeadEnd{keys("L")}}, "a dead end"},
      {{.dead_end = DeadEnd{keys("R")}}, "a dead end"},
      {{.reached = {false, true, false}}, "coin"},
      {{.reached = {true, false, false}, .pickup_keys = {keys("L")}}, "gem"},
      {{.reached = {false, true, true}, .pickup_keys = {keys("R*4")}}, "far"}};
  for (const auto& [findings, cause] : false_ones) EXPECT_THAT(claim(findings), HasSubstr(cause));
}

TEST(ExampleReplay, AFalseExampleIsAnErrorInEverySearchAndIsNeverTold) {
  const MistakenRules rules(Model::swept, {"the player cannot turn", [](const State& state, Keys keys) {
                                             return state.facing == Facing::down ? Keys{} : keys;
                                           }});
  const World world(make_scene(R"("model": "swept", "step": 4, "diagonal": false)", R"(
      {"kind": "player", "position": [0, 0], "size": [4, 4], "facing": "right"},
      {"kind": "goal", "position": [0, 8], "size": [4, 4], "accepts": "player"})",
                               {4, 12}),
                    &rules);
  EXPECT_THROW(check(world, {}, {.meanwhile = [](const Findings& so_far) { EXPECT_FALSE(so_far.win); }}),
               FalseExample);
  EXPECT_THROW(solve(world, {}), FalseExample);
  EXPECT_THROW(find_first_fault(world, {}), FalseExample);
  EXPECT_THROW(first_example(world, EventKind::win, {}), FalseExample);
}

}  // namespace
}  // namespace shadowbox
