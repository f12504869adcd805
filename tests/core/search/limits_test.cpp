// What a search does and says when it cannot finish, or has not finished yet.

#include <fmt/core.h>

#include "core/io/key_script.hpp"
#include "core/io/scene_file.hpp"
#include "core/search/exact/by_halves.hpp"
#include "tests/core/search/small_scenes.hpp"

namespace shadowbox {
namespace {

World stored_world(const std::string& name) {
  return World(
      must(load_scene(std::filesystem::path(SHADOWBOX_TEST_DATA) / "proofs" / (name + ".json"))).scene);
}

TEST(Teams, AFarMemberStillDecidesWhetherItsTeamCrushesAndWhenItMoves) {
  const World crushing = stored_world("team-false-win");
  EXPECT_EQ(check(crushing, {}).solvable(), false);
  EXPECT_EQ(solve(crushing, {}).solvable(), false);
  const World carrying = stored_world("team-false-no-win");
  EXPECT_EQ(key_script(check(carrying, {}).win.value().keys), "-*11");
  EXPECT_EQ(key_script(solve(carrying, {}).win.value().keys), "-*11");
}

TEST(Budgets, BoundTheTicksOfTheGuidedSearchesToo) {
  const World world = stored_world("small-budget-slow");
  for (Budget budget : {Budget{.states = 7}, Budget{.memory = 7000}}) {
    // A guided search reports before each step, and a step is a tick or more.
    std::size_t steps = 0;
    budget.watch = [&](const Progress&) { return ++steps < 5000; };
    EXPECT_NE(check(world, budget).ending, Ending::interrupted);
    EXPECT_NE(solve(world, budget).ending, Ending::interrupted);
    EXPECT_LT(steps, 5000);
  }
}

TEST(EarlyAnswers, AreAllToldBeforeThePositionsPastAWinAreCounted) {
  const World world = stored_world("won-at-start-slow");
  Findings told;
  std::size_t states = 0;
  const auto watch = [&](const Progress& progress) {
    states = progress.states;
    return !told.knows_dead_ends() && states < 1000;
  };
  check(world, {.watch = watch}, {.meanwhile = [&](const Findings& so_far) { told = so_far; }});
  EXPECT_EQ(states, 1);
  EXPECT_THAT(answers_so_far(told, world),
              testing::ElementsAre("It is won at the start.", "Proved: the player can never get stuck.",
                                   "Out of reach: p1, p2 and p0 (3 of 3 pickups)."));
}

/// A room with a row of coins along its top.
Scene room_of_coins(const std::string& more, const std::string& rules, Vec2 field) {
  std::string bodies = R"({"kind": "player", "position": [0, 0], "size": [1, 1]})" + more;
  for (int x = 1; x < 7; ++x)
    bodies += fmt::format(R"(, {{"kind": "pickup", "position": [{}, {}], "size": [1, 1]}})", x, x % 2);
  return make_scene(R"("model": "swept", "step": 1, "diagonal": false)" + rules, bodies, field);
}

TEST(Budgets, AWinIsRuledOutOnlyAsDeepAsASearchForOneHasGone) {
  // Each set of coins is a state only to the search for a win, which therefore stops sooner.
  const World world(room_of_coins(
      R"(, {"kind": "goal", "position": [7, 0], "size": [1, 1], "accepts": "player", "needs": "all"})", "",
      {30, 3}));
  const std::size_t fewest = check(world, {}).win.value().keys.size();
  const Findings cut = check(world, {.states = 80});
  ASSERT_FALSE(cut.complete() || (cut.win && cut.win->shortest));
  EXPECT_LT(cut.depth, fewest);
}

TEST(Budgets, TheWaysToPickupsAreGivenUpBeforeTheProofIs) {
  const World world(room_of_coins(R"(, {"kind": "crate", "position": [3, 3], "size": [1, 1]},
      {"kind": "pickup", "position": [99, 99], "size": [1, 1]})",
                                  "", {12, 12}));
  Scene bare = world.scene();
  std::erase_if(bare.bodies, [](const Body& body) { return body.kind == Kind::pickup; });
  std::size_t enough = 50'000;
  while (!search_by_halves(World(bare), HalvesAim::faults, {.memory = enough, .threads = 1}).complete())
    enough += enough / 8;
  const Findings found = check(world, {.memory = enough, .threads = 1});
  EXPECT_TRUE(found.complete() && found.knows_pickups());
  EXPECT_EQ(std::ranges::count(found.reached, true), 6);
}

}  // namespace
}  // namespace shadowbox
