#include "tests/editor/driver.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <memory>
#include <thread>
#include <variant>

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void finish_search(Driver& user) {
  while (user.editor.searches.running() || user.editor.levels.running()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    user.settle();
  }
}

/// A lane in which the player skips the wall from step 10.
void open_lane(Driver& user) {
  user.editor.opener.adopt({{make_scene(R"("model": "classic", "step": 10)", R"(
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
  EXPECT_EQ(user.editor.mode(), Mode::debug);
  EXPECT_FALSE(user.editor.playback.running());
  EXPECT_EQ(user.editor.playback.cursor().tick(), 3);
  EXPECT_EQ(user.editor.playback.cursor()
                .record()
                ->log.phases.at(user.editor.playback.cursor().phase().value())
                .kind,
            PhaseKind::move);
  EXPECT_EQ(user.editor.playback.halt_reason(), "player passed right through wall");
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

TEST(BackgroundSearch, AFreshAnswerSitsAboveAStaleOne) {
  Driver user;
  open_lane(user);
  user.press(key::function(7));
  finish_search(user);
  user.enter("rules.step", "9");
  user.press(key::function(6));
  finish_search(user);
  EXPECT_LT(user.area("check.faults.verdict").min.y, user.area("check.solved.stale").min.y);
}

TEST(BackgroundSearch, ADeadEndStopsAtTheLastChanceAndAMissedPickupIsRinged) {
  Driver user;
  Scene well = scene_of(read_cases("dead-ends")[0]);
  well.bodies.push_back({99, "buried", Kind::pickup, {4, 34}, Shape::box({4, 4})});
  user.editor.opener.adopt({{well}, {}, "well"});
  user.settle();
  user.press(key::function(6));
  finish_search(user);
  EXPECT_THAT(user.words(), testing::IsSupersetOf({"out of reach", "Where player can get to"}));
  user.click("check.faults.dead_end");
  EXPECT_EQ(user.editor.playback.timeline().length(), 11);
  EXPECT_EQ(user.editor.playback.cursor().tick(),
            user.editor.searches.checked()->answer.findings.dead_end->last_chance);
  EXPECT_FALSE(user.editor.playback.running());
}

TEST(BackgroundSearch, TheLevelsOfAGameAreListedWithTheirAnswersAndOpenOnAClick) {
  const TempFolder folder;
  folder.write("level2.xsb", "#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n");
  folder.write("level10.tmx", "<map");
  folder.write("notes.json", "{}");
  Driver user(folder.write("level1.json", json_text(member(read_cases("dead-ends")[0], "scene"))).string());
  user.click("menu.Prove");
  user.click("menu.check_levels");
  finish_search(user);
  std::vector<std::string> wins;
  for (const LevelList::Row& row : user.editor.levels.rows())
    wins.push_back(row.answers ? (*row.answers)[1].text : "error");
  EXPECT_THAT(wins, ElementsAre("25 ticks", "1 tick", "none", "error"));
  user.click("levels.level2");
  EXPECT_EQ(user.editor.file.map.value().origin.contents.level, 1);
  EXPECT_TRUE(user.shows("levels.level0"));
}

TEST(BackgroundSearch, AnAnswerAboutGuessesSaysSoAboveItselfAndInTheListOfLevels) {
  const TempFolder folder;
  const std::string map =
      folder
          .write("map.tmx",
                 R"(<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
    <objectgroup name="things"><object id="1" name="player" x="0" y="0" width="10" height="10"/>
    <object id="2" name="goal" x="20" y="0" width="10" height="10"/>
    <object id="3" name="wall" x="30" y="0" width="10" height="10"/></objectgroup></map>)")
          .string();
  Driver user;
  user.editor.opener.adopt(must(open_scene(map)));
  user.settle();
  user.press(key::function(6));
  finish_search(user);
  EXPECT_LT(user.area("check.guessed").min.y, user.area("check.faults.verdict").min.y);
  EXPECT_THAT(user.editor.prompts.notice, testing::StartsWith("With guessed rules"));
  user.click("check.sweep");
  user.click("sweep.solve");
  finish_search(user);
  EXPECT_TRUE(user.shows("sweep.guessed"));
  EXPECT_THAT(user.editor.searches.swept()->answer.csv(), HasSubstr(",guessed\n"));
  user.click("menu.Prove");
  user.click("menu.check_levels");
  finish_search(user);
  EXPECT_THAT(user.editor.levels.rows().at(0).guessed, ElementsAre("rules", "walls", "player", "goal"));

  open_lane(user);
  user.press(key::function(6));
  finish_search(user);
  EXPECT_TRUE(user.shows("check.faults.verdict") && !user.shows("check.guessed"));
}

TEST(BackgroundSearch, AScriptIsCheckedOnSeveralThreadsWhileTheWindowPlaysIt) {
  Driver user("lua-seams");
  user.editor.searches.start_check({.states = 2000, .threads = 3});
  user.key_down(key::right);
  while (user.editor.searches.running()) user.wait(0.05);
  EXPECT_EQ(user.editor.searches.checked().value().answer.findings.faults.size(), 1);
}

TEST(BackgroundSearch, PlaysTheSolution) {
  Driver user("first-shift");
  user.press(key::function(7));
  finish_search(user);
  user.click("check.solved.win.show");
  user.wait(5, 0.1);
  EXPECT_EQ(user.editor.playback.halt_reason(), "the level is won");
  EXPECT_EQ(user.editor.playback.cursor().tick(), 31);
}

TEST(BackgroundSearch, CancelLeavesWhatIsKnownAndNoProof) {
  Driver user;
  user.enter("rules.step", "1");
  user.press(key::function(6));
  user.enter("rules.step", "2");  // The window is not held up.
  user.click("check.cancel");
  finish_search(user);
  EXPECT_EQ(user.editor.searches.checked().value().answer.findings.ending, Ending::interrupted);
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Not proved"));
  EXPECT_TRUE(user.shows("check.faults.stale"));
}

TEST(BackgroundSearch, OpeningAnotherSceneDropsTheSearch) {
  Driver user;
  user.press(key::function(6));
  open_lane(user);
  EXPECT_FALSE(user.editor.searches.running() || user.editor.searches.checked());
}

TEST(BackgroundSearch, DrawsTheChosenBodysReach) {
  Driver user;
  open_lane(user);
  user.enter("rules.step", "4");
  user.press(key::function(6));
  finish_search(user);
  user.click("check.faults.reach.0");  // It cannot be won, so that was on show.
  EXPECT_FALSE(user.editor.searches.reach_shown);
  user.click("check.faults.reach.0");
  std::shared_ptr<const Image> picture;
  for (const DrawList::Item& item : user.ui.picture().items()) {
    const Fill* fill = std::get_if<Fill>(&item);
    if (fill != nullptr && fill->texturing.image && fill->texturing.image->size == Vec2{80, 8})
      picture = fill->texturing.image;
  }
  ASSERT_NE(picture, nullptr);
  EXPECT_EQ(picture->at({27, 4}), picture->at({0, 0}));
  EXPECT_NE(picture->at({28, 4}), picture->at({0, 0}));
}

TEST(BackgroundSearch, AClickOnASweepsCellAppliesItAsOneStep) {
  const TempFolder folder;
  Driver user;
  open_lane(user);
  user.editor.selection = Selection({user.body("wall").id});
  user.click("tabs.check");
  user.click("check.sweep");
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
  user.editor.prompts.choose_file(folder / "map.csv");
  EXPECT_THAT(folder.read("map.csv"),
              testing::AllOf(HasSubstr("\n10,2,faulty,"), HasSubstr("\n10,3,unwinnable,")));
  user.settle();
  user.click("field.section");
  user.enter("field.size.x", "90");
  EXPECT_TRUE(user.shows("sweep.stale"));
}

}  // namespace
}  // namespace shadowbox
