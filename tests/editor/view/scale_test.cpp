// What keeps a large scene quick, held to plain versions. The times are in the benchmarks.

#include "editor/document/operations.hpp"
#include "editor/view/extent.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

TEST(Scale, TheFinderMissesNoBodyThroughTicksAndEdits) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Editor editor({}, {});
    Scene scene = random.scene(all_models[seed % 3]);
    apply(add_bodies(scene, std::vector(20, new_body(Kind::label, random.point(0, 99)))), scene);
    editor.debugger.open(scene);
    for (const Keys keys : random.keys(30)) {
      editor.playback.chosen = keys;
      editor.playback.step_tick();
      if (random.one_in(3)) editor.debugger.set_mode(random.one_in(2) ? Mode::edit : Mode::debug);
      const Selection some({scene.bodies[random.below(scene.bodies.size())].id});
      editor.editing.change("edit", random.one_in(5)
                                        ? reorder_bodies(editor.editing.scene(), some, Order::first)
                                        : move_bodies(editor.editing.scene(), some, random.point(-40, 40)));
      const Box area = box_at(random.point(-20, 120), random.point(1, 40));
      const std::vector<BodyIndex> found = editor.shown.finder().near(area);
      ASSERT_TRUE(std::ranges::is_sorted(found));
      const Snapshot& snapshot = editor.shown.snapshot();
      for (BodyIndex i = 0; i < scene.bodies.size(); ++i) {
        const Body& body = snapshot.world->body(i);
        const bool there = overlap(extent_of(body, snapshot.placed(i).position), area);
        const bool listed = std::ranges::binary_search(found, i);
        ASSERT_TRUE(listed == there || (listed && body.kind == Kind::label)) << "seed " << seed;
      }
    }
  }
}

TEST(Scale, OnlyWhatIsInViewIsDrawnAndACrowdIsOneImage) {
  Driver user("stress-20000");
  EXPECT_LT(user.ui.picture().items().size(), 1000);
  const auto is_crowd = [&](const DrawList::Item& item) {
    return item.index() == 0 && std::get<Fill>(item).texturing.image &&
           std::get<Fill>(item).texturing.image->size.x > 300;
  };
  EXPECT_EQ(std::ranges::count_if(user.ui.picture().items(), is_crowd), 1);
  user.press('0');
  EXPECT_EQ(std::ranges::count_if(user.ui.picture().items(), is_crowd), 0);
  EXPECT_THAT(user.ui.picture().items().size(), testing::AllOf(testing::Gt(200), testing::Lt(3000)));
}

TEST(Scale, ADragCopiesTheWorldOnceAndTellsTheRunAtItsEnd) {
  Driver user("stress-300");
  user.press(key::function(3));
  const Box wall = user.box("wall30");
  const Point from = user.on_screen(to_rect(wall).centre());
  user.begin_drag(from, from + Point{0, 20});
  const World* during = user.editor.editing.start().world.get();
  user.move_to(from + Point{0, 60});
  EXPECT_EQ(user.editor.editing.start().world.get(), during);
  EXPECT_EQ(during->bounds(29), user.box("wall30"));
  EXPECT_EQ(user.editor.playback.timeline().start()->bounds(29), wall);
  user.button(false);
  EXPECT_NE(user.box("wall30"), wall);
  EXPECT_EQ(user.editor.playback.timeline().start()->bounds(29), user.box("wall30"));
}

TEST(Scale, ThePerformanceTabOpensTheStressSceneAndSetsItsCount) {
  Driver user;
  user.click("menu.View");
  user.click("menu.performance");
  user.click("performance.stress");
  EXPECT_EQ(user.scene().bodies.size(), 10'000);
  user.enter("performance.bodies", "2500");
  EXPECT_EQ(user.scene().bodies.size(), 2500);
  user.press(' ');
  user.wait(0.5);
  EXPECT_GT(user.editor.playback.timeline().latest_work().candidates, 0);
}

TEST(Scale, TheCensusTellsCandidatesFromRealOverlaps) {
  Timeline timeline = timeline_of(make_scene(R"("model": "swept", "step": 1)", R"(
      {"kind": "player", "position": [0, 0], "size": [10, 10]},
      {"kind": "crate", "position": [5, 0], "size": [10, 2]},
      {"kind": "wall", "position": [8, 8], "points": [[20, 0], [20, 20], [0, 20]]},
      {"kind": "wall", "position": [9, 20], "size": [10, 10]})"));
  const PairCensus::Count count = PairCensus().take(*timeline.at(0));
  EXPECT_EQ((std::array{count.possible, count.candidates, count.overlapping}),
            (std::array<std::size_t, 3>{5, 2, 1}));
}

}  // namespace
}  // namespace shadowbox
