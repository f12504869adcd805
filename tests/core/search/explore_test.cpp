#include <gmock/gmock.h>

#include "core/run/narration.hpp"
#include "core/search/parameter_sweep.hpp"
#include "core/search/proofs.hpp"
#include "core/search/search_job.hpp"
#include "core/search/state_code.hpp"
#include "core/search/successors.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Whether the example's last tick does what it claims.
bool replays(const Scene& scene, const Example& example) {
  Timeline timeline(std::make_shared<const World>(scene), {example.keys});
  const Tick last = timeline.length();
  timeline.compute_to(last);
  return example.kind == EventKind::win ? timeline.won(last)
                                        : (timeline.events(last) & mask_of(example.kind)) != 0;
}

std::map<EventKind, std::size_t> replayed_ticks(const Scene& scene, const Findings& findings) {
  std::vector<Example> examples = findings.faults;
  if (findings.win) examples.push_back(*findings.win);
  std::map<EventKind, std::size_t> ticks;
  for (const Example& example : examples) {
    EXPECT_TRUE(replays(scene, example)) << example_text(example);
    ticks[example.kind] = example.keys.size();
  }
  return ticks;
}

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

TEST(Explore, MatchesTheSmallRecordedCases) {
  const std::vector<Json> cases = cases_between(0, 10'000);
  ASSERT_EQ(cases.size(), 8);
  for (const Json& example : cases) expect_case(example);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // Minutes under a sanitizer.
TEST(Explore, MatchesTheDemoAtSteps35And36) {
  const std::vector<Json> cases = cases_between(10'000, 10'000'000);
  ASSERT_EQ(cases.size(), 2);
  for (const Json& example : cases) expect_case(example);
}
#endif

/// A random scene with few enough bodies and coarse enough speeds to be exhausted, often on a grid.
Scene small_scene(Random& random, Model model) {
  Scene scene = random.scene(model);
  const std::int32_t grid = random.one_in(2) ? 1 : random.between(4, 8);
  const auto speed = [&](std::int32_t most) {
    return grid > 1 ? random.between(0, 2) * grid * 100 : random.between(0, most) * 250;
  };
  scene.field.size = (grid > 1 ? random.point(3, 5) : random.point(12, 26)) * grid;
  scene.rules.step = speed(5) + (grid > 1 ? grid * 100 : 500);
  scene.rules.gravity = random.between(0, 3) * 150;
  scene.rules.jump = random.between(0, 4) * 150;
  scene.rules.max_fall = random.between(0, 2) * 300;
  if (grid > 1 && !random.one_in(4)) scene.rules.nudge = 0;
  int pushables = 0;
  int walls = 0;
  std::erase_if(scene.bodies, [&](const Body& body) {
    return is_pushable(body.kind) ? ++pushables > 2 : body.kind != Kind::player && ++walls > 2;
  });
  for (Body& body : scene.bodies) {
    body.position = Vec2{random.between(-1, scene.field.size.x / grid - 1),
                         random.between(-1, scene.field.size.y / grid - 1)} *
                    grid;
    body.shape = grid > 1 ? Shape::box(Vec2{1, random.one_in(8) ? 6 : 1} * grid) : random.shape(12);
    if (body.velocity != Vec2{}) body.velocity = {speed(2), -speed(1)};
    if (body.kind == Kind::goal && random.one_in(2)) body.accepts = Kind::crate;
  }
  return scene;
}

/// The same with one mover less, and the parts and rules of format 2 at coarse speeds.
Scene small_rich_scene(Random& random, Model model) {
  Scene scene = small_scene(random, model);
  const auto first =
      std::ranges::find_if(scene.bodies, [](const Body& body) { return is_pushable(body.kind); });
  if (first != scene.bodies.end()) *first = as_kind(*first, Kind::wall);
  scene.rules.step = random.between(1, 2) * 400;
  scene.rules.gravity = random.between(1, 2) * 200;
  scene.rules.jump = random.between(1, 3) * 200;
  scene.rules.max_fall = 400;
  const auto id = static_cast<BodyId>(scene.bodies.size() + 100);
  scene.bodies.push_back({id, "part", Kind::wall, random.point(0, 16), Shape::box(random.point(2, 10))});
  random.enrich(scene, 2 * fine_pixel);
  // A scene with few new rules is small enough more often, and shows what each does alone.
  for (const Parameter& rule : parameters()) {
    if (rule.format > 1 && random.one_in(2)) rule.set(scene.rules, rule.get({}));
  }
  return scene;
}

constexpr unsigned small_scenes = 150;
constexpr unsigned all_small_scenes = small_scenes + 100;

Scene small_scene(unsigned seed, Model model) {
  Random random(seed);
  return seed < small_scenes ? small_scene(random, model) : small_rich_scene(random, model);
}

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
      : Ruleset(real.traits), real_(real), variables_(real.variables().begin(), real.variables().end()) {
    variables_.erase(variables_.begin() + static_cast<std::ptrdiff_t>(forgotten));
  }

  void tick(TickContext& context, Sweeper& sweeper, Keys keys) const override {
    real_.tick(context, sweeper, keys);
  }
  std::span<const StateVariable> variables() const override { return variables_; }
  void simplify(const World& world, State& state) const override { real_.simplify(world, state); }
  KeySets steering(const World& /*world*/) const override { return traits.jumps ? 0xFFFF'FFFF : 0xFFFF; }
  Rules usual_rules() const override { return real_.usual_rules(); }
  bool reads_one_key(const Rules& rules) const override { return real_.reads_one_key(rules); }

 private:
  const Ruleset& real_;
  std::vector<StateVariable> variables_;
};

TEST_P(SmallScenes, DisagreeWithANaiveSearchWhenAnyVariableIsLeftUndeclared) {
  const Ruleset& real = ruleset_of(GetParam());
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
    const Findings declared = explore(whole, Aim::everything, {.states = 1500, .threads = 1});
    if (!declared.complete()) continue;
    std::erase_if(unnoticed, [&](std::size_t variable) {
      const Forgetful forgetful(real, variable);
      if (!varies(variable)) return false;
      const Findings found =
          explore(World(scene, &forgetful), Aim::everything, {.states = 5000, .threads = 1});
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
      const Findings found = explore(world, Aim::everything, {.states = 30'000, .threads = threads}, &reach);
      return std::tuple{found.ending,
                        found.states,
                        found.positions,
                        found.depth,
                        found.faults,
                        found.win,
                        reach.result(false)[0].marks};
    };
    const auto alone = answer(1);
    EXPECT_TRUE(answer(2) == alone && answer(5) == alone) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Explore, SmallScenes, testing::ValuesIn(all_models),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST(Explore, StopsExactlyAtItsLimitOfStatesAndClaimsNoProof) {
  const World world(scene_of(cases_between(1190, 1190).at(0)));
  EXPECT_TRUE(check(world, {.states = 1190}).complete());
  const Findings cut = check(world, {.states = 1189});
  EXPECT_EQ(cut.ending, Ending::state_limit);
  EXPECT_EQ(cut.states, 1189);
  EXPECT_EQ(cut.positions, 1189);
  EXPECT_THAT(fault_verdict(cut), HasSubstr("Not proved"));
  EXPECT_THAT(fault_verdict(cut), HasSubstr("No fault in the first 1,189 states, to depth"));

  const Findings unsolved = solve(world, {.states = 5});
  EXPECT_FALSE(unsolved.complete());
  EXPECT_THAT(win_verdict(unsolved, world), testing::StartsWith("Not known"));
}

TEST(Explore, ReportsOnlyADepthThatItHasExhausted) {
  const World world(scene_of(cases_between(5922, 5922).at(0)));  // It tunnels in 4 ticks and is won in 7.
  for (std::size_t states = 1; states < 200; ++states) {
    const Findings checked = explore(world, Aim::everything, {.states = states});
    EXPECT_TRUE(checked.depth < 4 || !checked.faults.empty()) << states;
    const Findings solved = explore(world, Aim::first_win, {.states = states});
    EXPECT_TRUE(solved.depth < 7 || solved.win) << states;
  }
}

TEST(Explore, StopsAtItsLimitOfMemoryOrWhenTold) {
  const World world(demo_scene());
  const Findings cramped = explore(world, Aim::everything, {.memory = 500'000});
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
                            publish(check(*world, budget, Aim::everything, &reach));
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
  ASSERT_TRUE(check(world, {}, Aim::everything, &recorder).complete());
  const auto row = [&](std::size_t body, bool complete) {
    const BodyReach reach = recorder.result(complete).at(body);
    std::string text;
    for (std::size_t x = 0; x < 40; x += 5) text += ".o#"[static_cast<std::size_t>(reach.marks[9 * 40 + x])];
    return text;
  };
  EXPECT_EQ(row(0, true), "oooooo..");
  EXPECT_EQ(row(1, true), "..oooo##");
  EXPECT_EQ(row(1, false), "..oooooo");
}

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

}  // namespace
}  // namespace shadowbox
