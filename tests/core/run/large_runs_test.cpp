#include "tests/support/scenes.hpp"

#include <gmock/gmock.h>

#include <memory>
#include <set>

namespace shadowbox {
namespace {

using testing::HasSubstr;

Scene pile(std::int32_t count) {
  Scene scene = demo_scene({"model=swept"});
  for (std::int32_t i = 0; i < count; ++i) {
    scene.bodies.push_back({static_cast<BodyId>(i + 10),
                            "ball" + std::to_string(i),
                            Kind::ball,
                            {300, 300},
                            Shape::box({8, 8})});
    scene.bodies.back().velocity = hundredths(Vec2{100, 100});
  }
  return scene;
}

TEST(LargeRuns, ATickInAHugePileIsRefusedByNameAndTheRunEndsBeforeIt) {
  Timeline timeline = timeline_of(pile(20'000), "R*3");
  timeline.compute_to(3);
  EXPECT_THAT(timeline.refusal().value().message,
              HasSubstr("tick 1 cannot be played: too many bodies are piled round \"ball"));
  EXPECT_EQ(timeline.length(), 0);
  EXPECT_EQ(timeline.log().keys.size(), 3);
  EXPECT_EQ(position_of(timeline.at(0), "player"), (Vec2{0, 0}));
}

TEST(LargeRuns, AnyNumberOfEditsShareAFewWorlds) {
  RunLog log{std::vector<Keys>(300, {.right = true})};
  for (Tick tick = 1; tick < 300; ++tick)
    log.edits.push_back(
        {tick, {.rules = {{find_parameter("step"), static_cast<FineSpeed>(1 + tick % 2) * fine_pixel}}}});
  Timeline timeline(std::make_shared<const World>(demo_scene()), log);
  std::vector<std::weak_ptr<const World>> seen;
  for (const Tick tick : {299U, 7U, 150U, 8U, 298U, 140U, 1U, 200U, 50U, 51U, 260U, 2U}) {
    const SnapshotPtr held = timeline.at(tick);
    const Snapshot& snapshot = *held;
    EXPECT_EQ(snapshot.world->rules().step, hundredths(tick % 2 == 0 ? 100 : 200));
    EXPECT_EQ(position_of(snapshot, "player").x, 10 + (tick - 1) + tick / 2);
    seen.push_back(snapshot.world);
  }
  std::set<const World*> alive;
  for (const auto& world : seen) alive.insert(world.lock().get());
  EXPECT_LE(alive.size(), 5);
}

TEST(LargeRuns, AWorldThatIsHeldNeverChanges) {
  RunLog log{std::vector<Keys>(40)};
  for (Tick tick = 1; tick < 40; ++tick)
    log.edits.push_back(
        {tick, {.rules = {{find_parameter("step"), static_cast<FineSpeed>(tick) * fine_pixel}}}});
  Timeline timeline(std::make_shared<const World>(demo_scene()), log);
  std::vector<SnapshotPtr> held;
  for (Tick tick = 1; tick < 40; ++tick) held.push_back(timeline.at(tick * 7 % 39 + 1));
  timeline.cut(3);
  for (const SnapshotPtr& each : held)
    EXPECT_EQ(each->world->rules().step, hundredths(static_cast<std::int64_t>(each->tick) * 100));
}

TEST(LargeRuns, FaultsAreCountedAndFoundAgainRatherThanKept) {
  std::string script;
  for (int i = 0; i < 200; ++i) script += "R L ";
  Timeline timeline = timeline_of(demo_scene({"step=40", "player.position=130,150"}), script);
  timeline.compute_to(400);
  EXPECT_EQ(timeline.faults_until(400), 400);
  EXPECT_EQ(timeline.faults_on(131).at(0).kind, EventKind::tunnel);
}

}  // namespace
}  // namespace shadowbox
