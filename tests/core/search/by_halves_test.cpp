#include "core/search/exact/by_halves.hpp"
#include <fmt/core.h>
#include <numeric>
#include "core/io/key_script.hpp"
#include "core/io/scene_file.hpp"
#include "core/scene/route.hpp"
#include "core/scene/settings.hpp"
#include "core/search/exact/dead_crates.hpp"
#include "core/sim/ticker.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

TEST(ByHalves, MatchesTheRecordedDeadEnds) {
  const std::vector<Json> cases = read_cases("dead-ends");
  ASSERT_EQ(cases.size(), 12);
  for (const Json& example : cases) {
    SCOPED_TRACE(member(example, "name").text);
    const World world(scene_of(example));
    const Findings found = check(world, {});
    ASSERT_TRUE(found.solvable() && found.knows_dead_ends() && found.knows_pickups());
    EXPECT_EQ(found.win ? std::to_string(found.win->keys.size()) : "null",
              member(example, "ticks_to_win").text);
    EXPECT_EQ(found.dead_end ? std::to_string(found.dead_end->keys.size()) : "null",
              member(example, "ticks_to_dead_end").text);
    std::vector<std::string_view> unreachable;
    for (const Json& name : member(example, "unreachable").items) unreachable.emplace_back(name.text);
    EXPECT_EQ(pickup_names(found, world).unreachable, unreachable);
  }
}

TEST(ByHalves, ADeadEndsLastChanceIsTheTickBeforeTheFatalPush) {
  const World world(make_scene(R"("model": "swept", "step": 10)",
                               R"({"kind": "player", "position": [0, 0], "size": [10, 10]},
    {"kind": "crate", "position": [20, 0], "size": [10, 10]}, {"kind": "goal", "position": [40, 0], "size": [10, 10], "accepts": "crate"})",
                               {50, 30}));
  const World lower(make_scene(R"("model": "swept", "step": 10, "diagonal": false)",
                               R"({"kind": "player", "position": [0, 0], "size": [10, 10]},
    {"kind": "crate", "position": [20, 10], "size": [10, 10]}, {"kind": "goal", "position": [40, 10], "size": [10, 10], "accepts": "crate"})",
                               {50, 30}));
  EXPECT_TRUE(check(world, {}).dead_end);
  const DeadEnd found = check(lower, {}).dead_end.value();
  EXPECT_EQ(found.keys, must(parse_key_script("R*2 D")));
  EXPECT_EQ(found.last_chance, 2);
}

/// Roomy enough for the player to be clear of the rest for most of the time, with a goal, pickups and paths.
Scene roomy_scene(unsigned seed) {
  Random random(seed);
  Scene scene = small_rich_scene(random, all_models[seed % 3]);
  scene.field.size = {random.between(6, 11) * 4, random.between(4, 6) * 4};
  scene.rules.step = hundredths(400);
  scene.rules.nudge = random.one_in(3) ? 4 : 0;
  scene.rules.jump = hundredths(random.between(1, 2) * 400);
  scene.rules.gravity = hundredths(400);
  for (const Kind kind : {Kind::goal, Kind::pickup, Kind::wall}) {
    const auto id = static_cast<BodyId>(scene.bodies.size() + 200);
    scene.bodies.push_back({id, "more" + std::to_string(id), kind});
    if (kind == Kind::goal) scene.bodies.back().accepts = Kind::player;
    if (kind != Kind::pickup) scene.bodies.back().needs.all = random.one_in(4);
  }
  if (seed % 3 == 2) scene.bodies.push_back({300, "ledge", Kind::wall});
  for (Body& body : scene.bodies) {
    body.position =
        Vec2{random.between(0, scene.field.size.x / 4 - 1), random.between(0, scene.field.size.y / 4 - 1)} *
        4;
    body.shape = Shape::box({4, body.kind == Kind::wall ? 4 * random.between(1, 3) : 4});
    if (body.name == "ledge") body.shape = Shape::box({scene.field.size.x - 8, 4});
    if (body.name == "ledge") body.position = {4, 8};
    // Over a ledge there is a drop with no way back.
    if (seed % 3 == 2 && (body.kind == Kind::player || body.kind == Kind::goal)) body.position.y = 4;
    if (body.path.empty()) continue;
    body.path = {random.one_in(2) ? Vec2{8, 0} : Vec2{0, -8}};
    body.speed = 4 * fine_pixel;
  }
  return scene;
}

TEST(ByHalves, AgreesWithANaiveSearchWhereTheHalvesOftenKeepApart) {
  const char* asked = std::getenv("SHADOWBOX_SEARCH_SEEDS");
  std::array<int, 4> seen{};
  for (unsigned seed = 0; seed < (asked != nullptr ? std::stoul(asked) : 240); ++seed) {
    const World world(roomy_scene(seed));
    const auto expected =
        search_whole_states(world, Aim::everything, {.states = 1500, .threads = 1}).complete()
            ? search_naively(world, 6000)
            : std::nullopt;
    if (!expected) continue;
    SCOPED_TRACE(scene_json(world.scene()));
    const Findings found = check(world, {.threads = 1});
    ASSERT_EQ(found.positions, expected->positions);
    ASSERT_EQ(replayed_ticks(world.scene(), found), expected->ticks);
    ASSERT_EQ(found.dead_end ? std::optional{found.dead_end->keys.size()} : std::nullopt,
              expected->ticks_to_dead_end);
    ASSERT_EQ(found.reached, expected->reached);
    ASSERT_EQ(solve(world, {.threads = 1}).solvable(), expected->ticks.contains(EventKind::win));
    const std::array kinds{found.win.has_value(), found.dead_end.has_value(),
                           !pickup_names(found, world).unreachable.empty(), !world.parts().teams().empty()};
    for (std::size_t i = 0; i < seen.size(); ++i) seen[i] += kinds[i] ? 1 : 0;
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(2)));
}

Scene corridor(const std::string& more, const std::string& rules = "") {
  return make_scene(R"("model": "swept", "step": 2)" + rules,
                    R"({"kind": "player", "position": [0, 0], "size": [4, 4]},
    {"kind": "wall", "position": [0, 12], "size": [80, 4]})" +
                        more,
                    {80, 40});
}

TEST(ByHalves, LeavesOutPickupsThatNothingNeedsAndPathsThatNothingNears) {
  const std::size_t plain = check(World(corridor("")), {}).states;
  const World world(corridor(
      R"(, {"kind": "pickup", "position": [20, 0], "size": [2, 2]}, {"kind": "pickup", "position": [40, 0], "size": [2, 2]},
    {"name": "far", "kind": "pickup", "position": [0, 30], "size": [2, 2], "path": [[70, 0]], "speed": 0.7})"));
  const Findings found = check(world, {});
  EXPECT_EQ(found.states, plain);
  EXPECT_EQ(pickup_verdict(found, world), "Out of reach: far (1 of 3 pickups).");
}

TEST(ByHalves, ProvesThatAGoalWaitsForEverWithoutTryingEachSetOfCoins) {
  std::string coins =
      R"(, {"kind": "goal", "position": [76, 0], "size": [4, 4], "accepts": "player", "needs": "all"}, {"kind": "pickup", "position": [0, 30], "size": [2, 2]})";
  for (int x = 6; x < 70; x += 2)
    coins += fmt::format(R"(, {{"kind": "pickup", "position": [{}, {}], "size": [1, 1]}})", x, x % 4 * 5);
  const Findings found = check(World(corridor(coins)), {.states = 5000});
  EXPECT_TRUE(found.complete() && found.has_no_win && found.knows_pickups());
}

TEST(ByHalves, ALevelThatIsTooLargeGetsAWinAndItsCause) {
  Scene scene = corridor(
      R"(, {"kind": "goal", "position": [76, 0], "size": [4, 4], "accepts": "player"}, {"kind": "pickup", "position": [30, 10], "size": [2, 2]})",
      R"(, "acceleration": 0.0833)");
  const World world(scene);
  std::vector<Findings> told;
  const Findings found = check(world, {.states = 20'000},
                               {.meanwhile = [&](const Findings& so_far) { told.push_back(so_far); }});
  EXPECT_THAT(fault_verdict(told.at(0), world), HasSubstr("The swept model cannot have collision faults"));
  EXPECT_TRUE(told.back().win && !told.back().complete());
  EXPECT_TRUE(replays(scene, found.win.value()));
  EXPECT_FALSE(found.complete() || found.win->shortest || found.knows_dead_ends());
  EXPECT_EQ(holds(Requirement::pickups, world, found), true);
  EXPECT_THAT(size_verdict(found, world), HasSubstr("acceleration 0.0833"));
}

TEST(ByHalves, GivesWayToTheSlowerSearchWhenItsTablesDoNotFit) {
  const World world(corridor("", R"(, "acceleration": 1)"));
  const Findings roomy = check(world, {});
  const Budget cramped{.memory = roomy.states * 25};
  EXPECT_EQ(search_by_halves(world, HalvesAim::faults, cramped).ending, Ending::memory_limit);
  const Findings found = check(world, cramped);
  EXPECT_TRUE(found.complete());
  EXPECT_EQ(found.positions, roomy.positions);
}

TEST(DeadCrates, PruningLosesNoWinOnRandomBoards) {
  int won = 0;
  int pruned = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::vector<int> cells(25);
    std::iota(cells.begin(), cells.end(), 0);
    std::string bodies;
    for (const std::string kind : {"player", "crate", "crate", "goal", "goal", "wall", "wall"}) {
      // Crates start away from the edges, where they would have little hope.
      const auto cell = std::ranges::find_if(cells, [&, first = random.between(0, 17)](int each) {
        return each >= first && (kind != "crate" || (each % 5 % 4 != 0 && each > 5));
      });
      const Vec2 at = Vec2{*cell % 5, *cell / 5} * 8;
      if (kind != "goal" || random.one_in(2)) cells.erase(cell);
      bodies += fmt::format(R"({}{{"kind": "{}", "position": [{}, {}], "size": [8, 8]{}}})",
                            bodies.empty() ? "" : ",", kind, at.x, at.y,
                            kind == "goal" ? R"(, "accepts": "crate")" : "");
    }
    const World world(make_scene(
        fmt::format(R"("model": "swept", "step": 8, "push_limit": 1, "diagonal": {})", seed % 2 == 0), bodies,
        {40, 40}));
    const Findings plain = search_by_halves(world, HalvesAim::first_win, {.threads = 1});
    const Findings found = search_whole_states(world, Aim::first_win, {.threads = 1});
    ASSERT_EQ(replayed_ticks(world.scene(), found), replayed_ticks(world.scene(), plain)) << seed;
    won += found.win ? 1 : 0;
    pruned += DeadCrates::of(world) ? 1 : 0;
  }
  EXPECT_GT(won, 30);
  EXPECT_GT(pruned, 100);
}

}  // namespace
}  // namespace shadowbox
