#include "core/search/quick/quick_check.hpp"

#include <fmt/format.h>

#include "core/scene/settings.hpp"
#include "core/search/exact/exact_search.hpp"
#include "core/search/parameter_sweep.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/random_levels.hpp"

namespace shadowbox {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

Findings check_quickly(const World& world) { return check(world, {}, {.is_quick = true}); }

TEST(QuickCheck, ProvesASoundCourseAtRealSpeeds) {
  const World world(course(1, Flaw::none, 5).scene);
  const Findings found = check_quickly(world);
  EXPECT_EQ(found.ending, Ending::quick);
  EXPECT_TRUE(replays(world.scene(), found.win.value()));
  EXPECT_TRUE(found.has_no_dead_end);
  EXPECT_EQ(line_verdict(found, world).text, "Can be won. No dead end. 5 of 5 pickups reached.");
  EXPECT_EQ(found, check(world, {.threads = 3}, {.is_quick = true}));
}

TEST(QuickCheck, SaysWhichLedgeIsTooHighAndWhichGapTooWide) {
  const World high(course(2, Flaw::ledge, 4).scene);
  const Findings found = check_quickly(high);
  EXPECT_TRUE(found.has_no_win && found.knows_pickups());
  const Reason& reason = found.why_no_win.value();
  EXPECT_THAT(reason.text, ContainsRegex("the ledge at .* is 140 px up, and the jump rises 81$"));
  EXPECT_TRUE(
      std::ranges::any_of(high.walls(), [&](BodyIndex wall) { return high.bounds(wall).min == reason.to; }));

  const World wide(course(3, Flaw::gap, 4).scene);
  EXPECT_THAT(win_verdict(check_quickly(wide), wide), HasSubstr("across a gap of 300 px"));
  EXPECT_TRUE(solve(wide, {}).has_no_win);
}

TEST(QuickCheck, NamesTheFaceThatIsTooHighAndNotTheStairsBehindIt) {
  std::string bodies = R"({"name": "hero", "kind": "player", "position": [20, 376], "size": [14, 24]},
      {"name": "floor", "kind": "wall", "position": [0, 400], "size": [900, 20]},
      {"name": "flag", "kind": "goal", "accepts": "player", "position": [860, 370], "size": [20, 30]})";
  for (int step = 0; step < 30; ++step)
    bodies += fmt::format(R"(, {{"name": "step{}", "kind": "wall", "position": [{}, {}], "size": [16, {}]}})",
                          step, 300 + 16 * step, 250 + 5 * step, 150 - 5 * step);
  const World world(make_scene(
      R"("model": "platformer", "step": 3, "gravity": 1, "max_fall": 10, "jump": 10)", bodies, {900, 420}));
  EXPECT_THAT(check_quickly(world).why_no_win.value().text,
              HasSubstr("the ledge at (300, 250) is 150 px up"));
}

TEST(QuickCheck, ProvesAWellToBeATrapAndHatchesIt) {
  const auto [scene, well] = course(4, Flaw::well, 4);
  const World world(scene);
  ReachRecorder recorder(world);
  const Findings found = check(world, {}, {.reach = &recorder, .is_quick = true});
  ASSERT_EQ(found.traps.value().size(), 1);
  const Trap& trap = found.traps.value()[0];
  EXPECT_TRUE(trap.is_proved && contains(well, box_at(trap.position, {14, 24})));
  EXPECT_FALSE(found.dead_end.value().shortest);
  EXPECT_THAT(dead_end_verdict(found), HasSubstr("is 140 px up"));
  const BodyReach reach = recorder.result(false)[0];
  const auto mark_at = [&](Vec2 point) {
    return reach.marks[static_cast<std::size_t>(point.y / reach.cell * reach.cells.x) +
                       static_cast<std::size_t>(point.x / reach.cell)];
  };
  EXPECT_EQ(mark_at(well.max - Vec2{20, 10}), BodyReach::Mark::stuck);
  EXPECT_EQ(mark_at(well.min - Vec2{50, 10}), BodyReach::Mark::reached);
  EXPECT_EQ(mark_at({well.min.x, 20}), BodyReach::Mark::unreached);
}

TEST(QuickCheck, RulesOutOnlyTheCoinThatIsTooHigh) {
  const World world(course(5, Flaw::high_coin, 4).scene);
  const Findings found = check_quickly(world);
  EXPECT_TRUE(found.win && found.knows_pickups());
  EXPECT_THAT(pickup_names(found, world).unreachable, ElementsAre("high"));
  EXPECT_THAT(pickup_reasons(found, world), ElementsAre(HasSubstr("takes a rise of 127 px")));
}

TEST(QuickCheck, NamesTheDoorWhoseKeyIsWalledOff) {
  const World world(make_scene(R"("model": "swept", "step": 2.3456, "acceleration": 0.1234)",
                               R"({"kind": "player", "position": [10, 10], "size": [10, 10]},
    {"name": "gate", "kind": "wall", "position": [50, 0], "size": [5, 60], "needs": ["key"]},
    {"kind": "goal", "position": [60, 10], "size": [10, 10], "accepts": "player"},
    {"kind": "wall", "position": [80, 0], "size": [5, 60]},
    {"name": "key", "kind": "pickup", "position": [90, 10], "size": [4, 4]})",
                               {100, 60}));
  EXPECT_EQ(check_quickly(world).why_no_win.value().text,
            "the door gate needs key, which is out of reach: walls leave the player no room to get to key at "
            "(92, 12)");
}

TEST(QuickCheck, APlainCheckStopsWhenItIsSettledOrCannotFit) {
  const World world(course(6, Flaw::none, 5).scene);
  const Findings plain = check(world, {});
  EXPECT_EQ(plain.ending, Ending::too_large);
  EXPECT_TRUE(plain.knows_design());
  EXPECT_LT(plain.states, 1000);
  EXPECT_EQ(check(world, {}, {{Requirement::win}}).ending, Ending::settled);
}

TEST(QuickCheck, ASweepShowsWhereTheJumpStartsToClearALedge) {
  const Scene scene = course(2, Flaw::ledge, 3).scene;
  const ParameterSweep sweep = must(plan_sweep(scene, {"jump=7,12"}, false));
  EXPECT_EQ(try_cell(scene, sweep, 0, {states_for_a_cell}).soundness, Soundness::unwinnable);
  EXPECT_EQ(try_cell(scene, sweep, 1, {states_for_a_cell}).soundness, Soundness::winnable);
}

/// A small skyline, at speeds so coarse that the exact search is the judge. Its steps are about as high as
/// the jump, so that some make wells.
Scene coarse_level(unsigned seed) {
  Random random(seed);
  std::string bodies = R"({"kind": "player", "position": [4, 10], "size": [6, 8]})";
  const auto add = [&](std::string_view kind, Vec2 at, Vec2 size, std::string_view more = "") {
    bodies += fmt::format(R"(, {{"kind": "{}", "position": [{}, {}], "size": [{}, {}]{}}})", kind, at.x, at.y,
                          size.x, size.y, more);
  };
  const std::int32_t goal = random.between(2, 5);
  for (std::int32_t column = 0, top = 40; column < 6; ++column) {
    const Vec2 corner{16 * column, top};
    add("wall", corner, {16, 100 - top}, random.one_in(14) ? R"(, "spring": 12)" : "");
    if (column == goal) add("goal", corner + Vec2{4, -8}, {8, 8}, R"(, "accepts": "player")");
    if (random.one_in(3)) add("pickup", corner + Vec2{6, -random.between(6, 50)}, {4, 4});
    if (random.one_in(14)) add("ladder", corner + Vec2{4, -30}, {6, 30});
    if (random.one_in(10)) add("wall", corner + Vec2{0, -14}, {12, 2}, R"(, "one_way": true)");
    if (column > 0 && random.one_in(12)) add("hazard", corner + Vec2{6, -2}, {4, 2});
    top = std::clamp(top + random.between(-36, 36), 24, 92);
  }
  return make_scene(
      fmt::format(R"("model": "platformer", "step": {}, "gravity": 2, "max_fall": 8, "jump": {},
                                   "coyote": {}, "nudge": {}, "air_jumps": {}, "climb": 4)",
                  seed % 2 == 0 ? 2 : 4, 6 + seed % 3 * 2, seed % 4 / 3, seed % 5 / 4 * 2, seed % 7 / 6),
      bodies, {96, 100});
}

TEST(QuickCheck, ClaimsNothingThatTheExactSearchDenies) {
  std::map<std::string, int> claims;
  for (unsigned seed = 0; seed < 160; ++seed) {
    const World world(coarse_level(seed));
    const Findings truth = search_exactly(world, HalvesAim::design, {.states = 15'000, .threads = 1});
    if (!truth.complete()) continue;
    const std::unique_ptr<Simulation> game = simulate(world);
    Findings found{.reached = std::vector<bool>(truth.reached.size())};
    const Budget budget{.states = 2000};
    QuickCheck(*game, budget, found, nullptr, [] {}).look_for_traps();
    SCOPED_TRACE(seed);
    EXPECT_EQ(ExampleReplay(*game).false_claim(found), "");
    const auto claim = [&](const char* what, bool is_made, bool is_true) {
      claims[what] += is_made ? 1 : 0;
      EXPECT_TRUE(is_true || !is_made) << what;
    };
    claim("no win", found.has_no_win, truth.has_no_win);
    claim("a trap", truth.win && found.dead_end, truth.dead_end.has_value());
    claim("no dead end", truth.win && found.has_no_dead_end, truth.has_no_dead_end);
    for (const auto& [pickup, reason] : found.ruled_out) claim("out of reach", true, !truth.reached[pickup]);
  }
  EXPECT_EQ(claims.size(), 4);
  for (const auto& [what, count] : claims) EXPECT_GE(count, 5) << what;
}

}  // namespace
}  // namespace shadowbox
