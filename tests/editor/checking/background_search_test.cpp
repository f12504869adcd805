#include <gmock/gmock.h>

#include <thread>

#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void finish_search(Driver& user) {
  while (user.session.prover.running()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    user.settle();
  }
}

/// A lane in which the player skips the wall from step 10.
void open_lane(Driver& user) {
  user.bench.desk.adopt({{make_scene(R"("model": "classic", "step": 10)", R"(
      {"kind": "player", "position": [0, 0], "size": [8, 8]},
      {"kind": "wall", "position": [28, 0], "size": [2, 8]},
      {"kind": "goal", "position": [70, 0], "size": [10, 8], "accepts": "player"})",
                                     {80, 8})},
                         {},
                         "lane"});
  user.settle();
}

TEST(BackgroundSearch, OneClickPutsAFaultInTheTimelineAtItsPhase) {
  Driver user;
  open_lane(user);
  user.press(key::function(3));
  user.press(key::function(6));
  finish_search(user);
  user.click("check.faults.tunnel.show");
  EXPECT_EQ(user.session.mode(), Mode::debug);
  EXPECT_FALSE(user.session.playback().running());
  EXPECT_EQ(user.session.cursor().tick(), 3);
  EXPECT_EQ(user.session.cursor().record()->log.phases.at(user.session.cursor().phase().value()).kind,
            PhaseKind::move);
  EXPECT_EQ(user.session.halt_reason(), "player passed right through wall");
  EXPECT_THAT(user.selected(), ElementsAre("player", "wall"));
}

TEST(BackgroundSearch, AnAnswerIsStaleOnlyWhileTheScenePlaysDifferently) {
  Driver user;
  open_lane(user);
  user.press(key::function(6));
  finish_search(user);
  user.enter("rules.tick_rate", "30");
  EXPECT_FALSE(user.shows("check.faults.stale"));
  user.enter("rules.step", "9");
  EXPECT_TRUE(user.shows("check.faults.stale"));
  user.press('Z', ctrl);
  EXPECT_FALSE(user.shows("check.faults.stale"));
}

TEST(BackgroundSearch, PlaysTheSolution) {
  Driver user("first-shift");
  user.press(key::function(7));
  finish_search(user);
  user.click("check.solved.win.show");
  user.wait(5, 0.1);
  EXPECT_EQ(user.session.halt_reason(), "the level is won");
  EXPECT_EQ(user.session.cursor().tick(), 31);
}

TEST(BackgroundSearch, CancelLeavesWhatIsKnownAndNoProof) {
  Driver user;
  user.enter("rules.step", "1");
  user.press(key::function(6));
  user.enter("rules.step", "2");  // The window is not held up.
  user.click("check.cancel");
  finish_search(user);
  EXPECT_EQ(user.session.prover.checked().value().answer.findings.ending, Ending::interrupted);
  EXPECT_THAT(user.session.prompts.notice, HasSubstr("Not proved"));
  EXPECT_TRUE(user.shows("check.faults.stale"));
}

TEST(BackgroundSearch, OpeningAnotherSceneDropsTheSearch) {
  Driver user;
  user.press(key::function(6));
  open_lane(user);
  EXPECT_FALSE(user.session.prover.running() || user.session.prover.checked());
}

TEST(BackgroundSearch, DrawsTheChosenBodysReach) {
  Driver user;
  open_lane(user);
  user.enter("rules.step", "4");
  user.press(key::function(6));
  finish_search(user);
  user.click("check.faults.reach.0");
  const std::shared_ptr<const Image> picture = user.session.prover.reach_picture.second;
  ASSERT_NE(picture, nullptr);
  EXPECT_EQ(picture->at({27, 4}), picture->at({0, 0}));
  EXPECT_NE(picture->at({28, 4}), picture->at({0, 0}));
  const auto shows_it = [&](const DrawList::Item& item) {
    return item.index() == 0 && std::get<Fill>(item).texturing.image == picture;
  };
  EXPECT_TRUE(std::ranges::any_of(user.ui.picture().items(), shows_it));
}

TEST(BackgroundSearch, AClickOnASweepsCellAppliesItAsOneStep) {
  const TempFolder folder;
  Driver user;
  open_lane(user);
  user.bench.select({user.body("wall").id});
  user.click("tabs.sweep");
  user.click("sweep.down.key.open");
  user.click("sweep.down.key.wall.width");
  for (const auto& [field, value] : {std::pair{"across.first", "9"},
                                     {"across.last", "10"},
                                     {"across.stride", "1"},
                                     {"down.first", "2"},
                                     {"down.last", "3"}}) {
    user.enter(std::string("sweep.") + field, value);
  }
  user.click("sweep.check");
  finish_search(user);
  const Rect cells = user.area("sweep.cells");
  user.click_at({cells.min.x + 3, cells.max.y - 3});
  EXPECT_THAT(user.history(), ElementsAre("Set step=9, wall.width=3"));
  EXPECT_EQ(user.box("wall").size(), (Vec2{3, 8}));
  EXPECT_FALSE(user.shows("sweep.stale"));

  user.click("sweep.csv");
  user.session.prompts.choose_file(folder / "map.csv");
  EXPECT_THAT(folder.read("map.csv"),
              testing::AllOf(HasSubstr("\n10,2,faulty,"), HasSubstr("\n10,3,unwinnable,")));
  user.settle();
  user.enter("field.size.x", "90");
  EXPECT_TRUE(user.shows("sweep.stale"));
}

}  // namespace
}  // namespace shadowbox
