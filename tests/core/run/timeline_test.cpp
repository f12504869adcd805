#include "core/io/scene_file.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

RunEdit random_edit(Random& random, const World& world, Tick after) {
  RunEdit edit{after};
  const Rules other = random.scene(all_models[random.below(3)]).rules;
  const Parameter& parameter = parameters()[random.below(parameters().size())];
  if (random.one_in(2)) edit.edit.rules.push_back({&parameter, parameter.get(other)});
  if (random.one_in(4)) edit.edit.field = Field{random.point(60, 140)};
  if (random.one_in(2)) {
    Body& body =
        edit.edit.changed.emplace_back(world.scene().bodies[random.below(world.scene().bodies.size())]);
    body.shape = random.shape(20);
    if (is_pushable(body.kind)) body.velocity = hundredths(random.point(-400, 400));
  }
  if (random.one_in(2)) {
    edit.placed.push_back(
        {world.body(world.movers()[random.below(world.movers().size())]).id, random.point(0, 60)});
  }
  return edit;
}

/// Every moment of a run, by playing it forward once with no timeline.
std::vector<SnapshotPtr> play_forward(const std::shared_ptr<const World>& start, const RunLog& log) {
  std::vector<SnapshotPtr> moments;
  std::unique_ptr<Simulation> game = simulate(start);
  for (Tick tick = 0;; ++tick) {
    if (const auto edit = std::ranges::find(log.edits, tick, &RunEdit::after); edit != log.edits.end()) {
      Scene scene = game->now().world->scene();
      apply(edit->edit, scene);
      const std::unique_ptr<Simulation> old =
          std::exchange(game, simulate(std::make_shared<const World>(scene)));
      game->go_on_from(old->now(), *edit);
    }
    moments.push_back(game->now().copy());
    if (tick == log.keys.size()) return moments;
    game->step(log.keys[tick], nullptr);
  }
}

/// A timeline that has been played, rewound, cut and edited at random.
Timeline worked_timeline(Random& random, Model model) {
  Timeline timeline(std::make_shared<const World>(random.scene(model)));
  for (int round = 0; round < 10; ++round) {
    for (const Keys keys : random.keys(random.below(120))) timeline.append(keys);
    const Tick tick = random.one_in(3) ? random.below(timeline.length() + 1) : timeline.length();
    timeline.compute_to(random.below(2 * timeline.length() + 1));
    if (random.one_in(4)) timeline.cut(tick);
    timeline.log_edit(random_edit(random, *timeline.at(tick)->world, tick));
  }
  return timeline;
}

TEST(Timeline, SeekingGivesExactlyWhatPlayingForwardGives) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Timeline timeline = worked_timeline(random, all_models[seed % 3]);
    const std::vector<SnapshotPtr> expected = play_forward(timeline.start(), timeline.log());
    for (int i = 0; i < 40; ++i) {
      const Tick tick = random.below(expected.size());
      const SnapshotPtr held = timeline.at(tick);
      const Snapshot& snapshot = *held;
      ASSERT_EQ(state_of(held), state_of(expected[tick])) << "seed " << seed << ", tick " << tick;
      ASSERT_EQ(snapshot.world->scene(), expected[tick]->world->scene())
          << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Timeline, ItsSummariesSurviveEditsAndCutsAndAgreeWithItsRecords) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Timeline worked = worked_timeline(random, all_models[seed % 3]);
    Timeline fresh(worked.start(), worked.log());
    ASSERT_EQ(outcome_of(worked), outcome_of(fresh)) << "seed " << seed;
    for (Tick tick = 1; tick <= fresh.length(); ++tick) {
      EventMask recorded = 0;
      for (const Event& event : fresh.record(tick).log.events) recorded |= mask_of(event.kind);
      ASSERT_EQ(worked.events(tick), recorded) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(Timeline, ASavedRunPlaysAgainAsItWas) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Timeline timeline = worked_timeline(random, all_models[seed % 3]);
    const SavedRun run{timeline.log(), outcome_of(timeline)};
    const std::string json = scene_json(timeline.start()->scene(), {}, run);
    const SceneFile file = must(parse_scene(json));
    Timeline loaded(std::make_shared<const World>(file.scene), file.run.value().log);
    ASSERT_EQ(outcome_of(loaded), run.outcome) << json;
    ASSERT_EQ(scene_json(file.scene, {}, file.run), json);
  }
}

TEST(Timeline, AnEditInThePastKeepsTheKeysAndPlaysThemAgain) {
  Timeline timeline = timeline_of(demo_scene(), "R*10");
  EXPECT_EQ(position_of(timeline.at(10), "player").x, 100);
  timeline.log_edit({4, {.rules = {{find_parameter("step"), 1 * fine_pixel}}}});
  EXPECT_EQ(position_of(timeline.at(10), "player").x, 46);
  timeline.log_edit({4, {.rules = {{find_parameter("step"), 10 * fine_pixel}}}});
  EXPECT_TRUE(timeline.log().edits.empty());
}

TEST(Timeline, CuttingKeepsLaterChangesToTheSceneButNotLaterPlacements) {
  Timeline timeline = timeline_of(demo_scene(), "R*10");
  timeline.log_edit({8, {.rules = {{find_parameter("step"), 3 * fine_pixel}}}, {{2, {9, 99}}}});
  timeline.cut(2);
  timeline.append({.right = true});
  EXPECT_EQ(position_of(timeline.at(3), "player").x, 23);
  EXPECT_EQ(position_of(timeline.at(3), "ball"), (Vec2{150, 150}));
}

TEST(Timeline, MarksWhereAContactBeginsAndEnds) {
  Timeline timeline = timeline_of(demo_scene(), "D*14 R*16 L");
  timeline.compute_to(timeline.length());
  EXPECT_EQ(timeline.events(27) & mask_of(EventKind::contact), 0);
  EXPECT_NE(timeline.events(28) & mask_of(EventKind::contact_begins), 0);
  EXPECT_EQ(timeline.events(29), mask_of(EventKind::contact) | mask_of(EventKind::push));
  EXPECT_EQ(timeline.events(31), mask_of(EventKind::contact_ends));
}

TEST(Timeline, FindsTheFirstTickOnWhichTwoRunsPart) {
  Timeline plain = timeline_of(demo_scene(), "D*14 R*20");
  Timeline wide = timeline_of(demo_scene({"player.size=31,30"}), "D*14 R*20");
  plain.compute_to(99);
  wide.compute_to(99);
  EXPECT_EQ(first_difference(plain, wide), 26);
  EXPECT_EQ(first_difference(plain, plain), std::nullopt);
}

}  // namespace
}  // namespace shadowbox
