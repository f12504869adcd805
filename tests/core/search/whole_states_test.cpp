#include <gmock/gmock.h>

#include "core/run/narration.hpp"
#include "core/search/exact/by_halves.hpp"
#include "core/search/exact/successors.hpp"
#include "core/search/parameter_sweep.hpp"
#include "core/search/proofs.hpp"
#include "core/search/search_job_impl.hpp"
#include "core/sim/state_code.hpp"
#include "tests/core/search/small_scenes.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void expect_case(const Json& example) {
  SCOPED_TRACE(member(example, "name").text);
  const World world(scene_of(example));
  const Findings checked = check(world, {});
  std::map<std::string, std::string> expected;
  for (const Json& fault : member(example, "faults").items) expected[fault.key] = fault.text;
  const std::string& ticks_to_win = member(example, "ticks_to_win").text;
  if (ticks_to_win != "null") expected["win"] = ticks_to_win;
  std::map<std::string, std::string> found;
  for (const auto& [kind, ticks] : replayed_ticks(world.scene(), checked))
    found[std::string(name_of(kind))] = std::to_string(ticks);
  EXPECT_TRUE(checked.complete());
  EXPECT_EQ(std::to_string(checked.positions), member(example, "positions").text);
  EXPECT_EQ(found, expected);

  const Findings solved = solve(world, {});
  EXPECT_TRUE(solved.complete());
  EXPECT_EQ(solved.win ? std::to_string(solved.win->keys.size()) : "null", ticks_to_win);
}

std::vector<Json> cases_between(int fewest_positions, int most_positions) {
  std::vector<Json> cases = read_cases("explore");
  std::erase_if(cases, [&](const Json& example) {
    const int positions = std::stoi(member(example, "positions").text);
    return positions < fewest_positions || positions > most_positions;
  });
  return cases;
}

TEST(WholeStates, MatchesTheSmallRecordedCases) {
  const std::vector<Json> cases = cases_between(0, 10'000);
  ASSERT_EQ(cases.size(), 8);
  for (const Json& example : cases) expect_case(example);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // Minutes under a sanitizer.
TEST(WholeStates, MatchesTheDemoAtSteps35And36) {
  const std::vector<Json> cases = cases_between(10'000, 10'000'000);
  ASSERT_EQ(cases.size(), 2);
  for (const Json& example : cases) expect_case(example);
}
#endif

class SmallScenes : public testing::TestWithParam<Model> {};

TEST_P(SmallScenes, AgreeWithANaiveSearch) {
  int compared = 0;
  int won = 0;
  for (unsigned seed = 0; seed < all_small_scenes; ++seed) {
    const World world(small_scene(seed, GetParam()));
    const auto expected = search_naively(world, 1500);
    if (!expected) continue;
    SCOPED_TRACE(scene_json(world.scene()));
    const Findings checked = check(world, {});
    ASSERT_TRUE(checked.complete());
    ASSERT_EQ(checked.positions, expected->positions);
    ASSERT_EQ(replayed_ticks(world.scene(), checked), expected->ticks);
    ASSERT_TRUE(checked.solvable() && checked.knows_dead_ends() && checked.knows_pickups());
    ASSERT_EQ(checked.dead_end ? std::optional{checked.dead_end->keys.size()} : std::nullopt,
              expected->ticks_to_dead_end);
    ASSERT_EQ(checked.reached, expected->reached);
    const Findings whole = search_whole_states(world, Aim::everything, {});
    ASSERT_EQ(whole.positions, expected->positions);
    ASSERT_EQ(replayed_ticks(world.scene(), whole), expected->ticks);
    std::map<EventKind, std::size_t> win = expected->ticks;
    std::erase_if(win, [](const auto& entry) { return entry.first != EventKind::win; });
    ASSERT_EQ(replayed_ticks(world.scene(), solve(world, {})), win);
    ++compared;
    won += win.empty() ? 0 : 1;
  }
  EXPECT_GT(compared, 140);
  EXPECT_GT(won, 5);
}

/// A model that forgets to declare one of its variables.
class Forgetful final : public Ruleset {
 public:
  Forgetful(const Ruleset& real, std::size_t forgotten)
      : real_(real), variables_(real.variables().begin(), real.variables().end()) {
    variables_.erase(variables_.begin() + static_cast<std::ptrdiff_t>(forgotten));
  }

  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    real_.tick(context, sweeper, keys);
  }
  std::span<const StateVariable> variables() const override { return variables_; }
  void simplify(const World& world, State& state) const override { real_.simplify(world, state); }
  KeySets steering(const World& world) const override { return world.traits().jumps ? 0xFFFF'FFFF : 0xFFFF; }

  bool reads_one_key(const Rules& rules) const override { return real_.reads_one_key(rules); }

 private:
  const Ruleset& real_;
  std::vector<StateVariable> variables_;
};

TEST_P(SmallScenes, DisagreeWithANaiveSearchWhenAnyVariableIsLeftUndeclared) {
  const Ruleset& real = *ruleset_of(GetParam());
  std::set<std::size_t> unnoticed;
  for (std::size_t i = 0; i < real.variables().size(); ++i) unnoticed.insert(i);
  for (unsigned seed = 0; seed < 3000 && !unnoticed.empty(); ++seed) {
    const Scene scene = small_scene(seed, GetParam());
    const World whole(scene);
    const auto varies = [&](std::size_t i) {
      const StateVariable& variable = real.variables()[i];
      return std::ranges::any_of(variable.ranges(whole, variable.axis),
                                 [](Range range) { return range.low != range.high; });
    };
    if (std::ranges::none_of(unnoticed, varies)) continue;
    const Findings declared = search_whole_states(whole, Aim::everything, {.states = 1500, .threads = 1});
    if (!declared.complete()) continue;
    std::erase_if(unnoticed, [&](std::size_t variable) {
      const Forgetful forgetful(real, variable);
      if (!varies(variable)) return false;
      const Findings found =
          search_whole_states(World(scene, &forgetful), Aim::everything, {.states = 5000, .threads = 1});
      // The naive search is slow, so it is asked only where it is likely to differ.
      const auto expected =
          found.positions != declared.positions ? search_naively(whole, 3000) : std::nullopt;
      return expected && found.positions != expected->positions;
    });
  }
  for (const std::size_t variable : unnoticed)
    ADD_FAILURE() << "no scene needs " << real.variables()[variable].name;
}

TEST_P(SmallScenes, PlayOnAlikeFromAStateAndFromItsCode) {
  for (unsigned seed = 0; seed < 700; ++seed) {
    Random random(seed);
    const World world(seed >= 200
                          ? random.rich_scene(GetParam())
                          : (seed % 2 == 0 ? random.scene(GetParam()) : random.extreme_scene(GetParam())));
    const StateCoder coder(world, StateCoder::Twins::told_apart);
    std::vector<Word> code(coder.words());
    Ticker ticker;
    State whole = world.start();
    State decoded = whole;
    for (const Keys keys : random.rich_keys(40)) {
      if (whole.lost) break;  // A search goes no further.
      coder.encode(decoded, code.data());
      ASSERT_NE(code[0], 0);
      decoded = world.start();
      coder.decode(code.data(), decoded);
      ticker.tick(world, whole, keys);
      ticker.tick(world, decoded, keys);
      ASSERT_EQ(digest(decoded), digest(whole)) << "seed " << seed;
    }
  }
}

TEST_P(SmallScenes, GiveTheSameAnswerWithAnyNumberOfThreads) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    Random random(seed);
    const World world(seed == 0 ? demo_scene({"step=36", "model=" + std::string(name_of(GetParam()))})
                                : random.scene(GetParam()));
    const auto answer = [&](std::size_t threads) {
      ReachRecorder reach(world);
      const Budget budget{.states = 30'000, .threads = threads};
      const Findings whole = search_whole_states(world, Aim::everything, budget, &reach);
      const Findings by_halves = search_by_halves(
          world, world.traits().can_fault ? HalvesAim::faults : HalvesAim::design_and_positions, budget,
          &reach);
      return std::tuple{whole, by_halves, reach.result(false)[0].marks};
    };
    const auto alone = answer(1);
    EXPECT_TRUE(answer(2) == alone && answer(5) == alone) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(WholeStates, SmallScenes, testing::ValuesIn(all_models),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST(WholeStates, StopsExactlyAtItsLimitOfStatesAndClaimsNoProof) {
  const World world(scene_of(cases_between(1190, 1190).at(0)));
  EXPECT_TRUE(check(world, {.states = 1190}).complete());
  const Findings cut = check(world, {.states = 1189});
  EXPECT_EQ(cut.ending, Ending::state_limit);
  EXPECT_EQ(cut.states, 1189);
  EXPECT_EQ(cut.positions, 1189);
  EXPECT_THAT(fault_verdict(cut, world), HasSubstr("Not every key sequence was tried"));
  EXPECT_THAT(fault_verdict(cut, World(demo_scene())), HasSubstr("Not proved"));
  EXPECT_THAT(fault_verdict(cut, World(demo_scene())),
              HasSubstr("No fault in the first 1,189 states, to depth"));

  const Findings unsolved = solve(world, {.states = 5});
  EXPECT_FALSE(unsolved.complete());
  EXPECT_THAT(win_verdict(unsolved, world), testing::StartsWith("Not known"));
}

TEST(WholeStates, ReportsOnlyADepthThatItHasExhausted) {
  const World world(scene_of(cases_between(5922, 5922).at(0)));  // It tunnels in 4 ticks and is won in 7.
  for (std::size_t states = 1; states < 200; ++states) {
    const Findings checked = search_whole_states(world, Aim::everything, {.states = states});
    EXPECT_TRUE(checked.depth < 4 || !checked.faults.empty()) << states;
    const Findings solved = search_whole_states(world, Aim::first_win, {.states = states});
    EXPECT_TRUE(solved.depth < 7 || solved.win) << states;
  }
}

TEST(WholeStates, StopsAtItsLimitOfMemoryOrWhenTold) {
  const World world(demo_scene());
  const Findings cramped = search_whole_states(world, Aim::everything, {.memory = 500'000});
  EXPECT_EQ(cramped.ending, Ending::memory_limit);
  EXPECT_GT(cramped.states, 20'000);
  EXPECT_LT(cramped.states, 500'000 / 7);

  const Findings told = check(world, {.watch = [](const Progress& progress) { return progress.depth < 12; }});
  EXPECT_EQ(told.ending, Ending::interrupted);
  EXPECT_EQ(told.depth, 12);
  EXPECT_EQ(told.random_ticks, 0);
}

TEST(SearchJob, ReportsProgressSharesItsWorldAndPublishesWhenCancelled) {
  const auto world = std::make_shared<const World>(demo_scene({"step=1"}));
  SearchJob<Findings> job({.threads = 3},
                          [world](const Budget& budget, const SearchJob<Findings>::Publish& publish) {
                            ReachRecorder reach(*world);
                            publish({.states = 1});
                            publish(check(*world, budget, {.reach = &reach}));
                          });
  std::optional<Findings> latest;
  Ticker ticker;
  for (State state = world->start(); !job.finished(); std::this_thread::yield()) {
    ticker.tick(*world, state, {.right = true});  // As the window plays on meanwhile.
    if (auto news = job.take_news()) latest = std::move(news);
    if (job.progress().states > 60'000) job.cancel();
  }
  if (auto news = job.take_news()) latest = std::move(news);
  EXPECT_EQ(latest.value().ending, Ending::interrupted);
  EXPECT_GT(latest->states, 60'000);
}

TEST(Check, FindsAndShrinksADistantFaultByRandomPlay) {
  const Scene scene = make_scene(R"("model": "classic", "step": 12)",
                                 R"({"kind": "player", "position": [0, 0], "size": [8, 8]},
                                    {"kind": "ball", "position": [12, 12], "size": [8, 8]},
                                    {"kind": "ball", "position": [36, 36], "size": [8, 8]},
                                    {"kind": "wall", "position": [1209, 0], "size": [2, 400]})",
                                 {2000, 400});
  const Findings found = check(World(scene), {.states = 20'000});
  ASSERT_EQ(found.ending, Ending::state_limit);
  const auto tunnel = std::ranges::find(found.faults, EventKind::tunnel, &Example::kind);
  ASSERT_NE(tunnel, found.faults.end());
  EXPECT_FALSE(tunnel->shortest);
  EXPECT_TRUE(replays(scene, *tunnel));
  EXPECT_LE(tunnel->keys.size(), 105);  // The way there takes 101.
}

TEST(Solve, LabelsAGuidedWinAsNotTheShortest) {
  const Scene scene = make_scene(R"("model": "swept", "step": 1.5)",
                                 R"({"kind": "player", "position": [200, 20], "size": [20, 20]},
                                    {"kind": "ball", "position": [100, 200], "size": [16, 16]},
                                    {"kind": "goal", "position": [300, 300], "size": [40, 40]})");
  const World world(scene);
  const Findings found = solve(world, {.states = 10'000});
  ASSERT_TRUE(found.win);
  EXPECT_FALSE(found.complete());
  EXPECT_TRUE(replays(scene, *found.win));
  EXPECT_THAT(win_verdict(found, world), HasSubstr("may not be the shortest"));
}

TEST(Reach, ShowsWhereACrateGetsToAndWhereItIsStuck) {
  const World world(make_scene(R"("model": "swept", "step": 10, "diagonal": false)",
                               R"({"kind": "player", "position": [0, 0], "size": [10, 10]},
                                  {"kind": "crate", "position": [10, 0], "size": [10, 10]})",
                               {40, 10}));
  ReachRecorder recorder(world);
  ASSERT_TRUE(check(world, {}, {.reach = &recorder}).complete());
  const auto row = [&](std::size_t body, bool complete) {
    const BodyReach reach = recorder.result(complete).at(body);
    std::string text;
    for (std::size_t x = 0; x < 40; x += 5) text += ".?o#"[static_cast<std::size_t>(reach.marks[9 * 40 + x])];
    return text;
  };
  EXPECT_EQ(row(0, true), "oooooo..");
  EXPECT_EQ(row(1, true), "..oooo##");
  EXPECT_EQ(row(1, false), "..oooooo");
}

}  // namespace
}  // namespace shadowbox
