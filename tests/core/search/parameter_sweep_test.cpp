#include <gmock/gmock.h>

#include "core/search/parameter_sweep.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ParameterSweep, ReadsRangesStridesAndLists) {
  EXPECT_THAT(must(parse_variation("step=1..3")).values, ElementsAre("1", "2", "3"));
  EXPECT_THAT(must(parse_variation("gravity = 0.25..1:0.3")).values, ElementsAre("0.25", "0.55", "0.85"));
  EXPECT_THAT(must(parse_variation("step=3..2, 10")).values, ElementsAre("3", "2", "10"));
  EXPECT_THAT(must(parse_variation("model=classic,swept")).values, ElementsAre("classic", "swept"));
  EXPECT_THAT(refusal(parse_variation("step")), HasSubstr("expected KEY=FROM..TO"));
  EXPECT_THAT(refusal(parse_variation("step=1..5:0")), HasSubstr("found"));
  EXPECT_THAT(refusal(parse_variation("step=1..1000000")), HasSubstr("limit of 10,000"));
  EXPECT_THAT(refusal(plan_sweep(demo_scene(), {"step=0..3"}, false)), HasSubstr("step=0"));
}

TEST(ParameterSweep, RefusesToVaryOneThingTwiceHoweverItIsSpelt) {
  for (const auto& [a, b] : {std::pair{"step=35,36", "Rules.Step=40,41"},
                             {"ball.x=1,2", "ball.position=3x4"},
                             {"ball.Width=1,2", "ball.width=3"}})
    EXPECT_THAT(refusal(plan_sweep(demo_scene(), {a, b}, false)), HasSubstr("varied twice")) << b;
  EXPECT_EQ(refusal(plan_sweep(demo_scene(), {"ball.x=1,2", "ball.y=1,2"}, false)), "accepted");
}

std::string swept_map(const Scene& scene, const std::vector<std::string>& texts, bool solves,
                      const Budget& budget = {}) {
  const ParameterSweep sweep = must(plan_sweep(scene, texts, solves));
  std::string map;
  for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
    map += symbol_of(try_cell(scene, sweep, cell, budget).soundness);
    if ((cell + 1) % sweep.columns() == 0) map += '|';
  }
  return map;
}

TEST(ParameterSweep, MapsStepAgainstWallWidth) {
  // The player can come flush with the wall, so it skips it once the step is its own width and the wall's.
  Scene scene = make_scene(R"("model": "classic", "step": 1)",
                           R"({"kind": "player", "position": [0, 0], "size": [4, 4]},
                              {"kind": "wall", "position": [4, 0], "size": [1, 4]})",
                           {40, 4});
  EXPECT_EQ(swept_map(scene, {"step=4..7", "wall.width=1..3"}, false), "SFFF|SSFF|SSSF|");
  scene.bodies.push_back({3, "goal", Kind::goal, {36, 0}, Shape::box({4, 4})});
  scene.bodies.back().accepts = Kind::player;
  EXPECT_EQ(swept_map(scene, {"step=4..5"}, true), "-W|");
  EXPECT_EQ(swept_map(scene, {"wall.y=0,4", "model=swept"}, false), "-W|");
  EXPECT_EQ(swept_map(scene, {"wall.y=4"}, false, {.states = 3}), "?|");
}

TEST(ParameterSweep, ShowsTheJumpsForWhichALevelHolds) {
  const Scene well = scene_of(read_cases("dead-ends")[0]);
  const ParameterSweep sweep =
      must(plan_sweep(well, {"jump=1,4,9"}, false, {Requirement::win, Requirement::no_dead_end}));
  EXPECT_THAT(try_cell(well, sweep, 0, {}).cause, HasSubstr("cannot be won"));
  EXPECT_EQ(try_cell(well, sweep, 1, {}).dead_end.value().keys.size(), 11);
  EXPECT_EQ(try_cell(well, sweep, 2, {}).soundness, Soundness::holds);
  EXPECT_EQ(try_cell(well, sweep, 2, {.states = 2}).soundness, Soundness::unknown);
}

}  // namespace
}  // namespace shadowbox
