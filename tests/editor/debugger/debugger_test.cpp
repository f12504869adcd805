#include "core/io/key_script.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <tuple>

namespace shadowbox {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::StartsWith;

class Debugging : public testing::Test {
 protected:
  /// Records a script and leaves the cursor at its start.
  void record(std::string_view script) {
    user.editor.debugger.show(must(parse_key_script(script)), {});
    user.editor.playback.seek(0);
    user.settle();
  }
  std::string script() { return key_script(user.editor.playback.timeline().log().keys); }
  PhaseKind phase() {
    return user.editor.playback.cursor()
        .record()
        ->log.phases.at(user.editor.playback.cursor().phase().value())
        .kind;
  }

  Driver user;
};

TEST_F(Debugging, ScrubbingGoesToTheTickUnderThePointer) {
  record("R*30");
  const Rect strip = user.area("timeline.strip");
  user.begin_drag(strip.centre(), {strip.min.x + strip.size().x / 4, strip.centre().y});
  EXPECT_EQ(user.editor.playback.cursor().tick(), 10);
  EXPECT_EQ(user.now("player").x, 100);
  user.button(false);
  user.send({.type = InputEvent::Type::wheel, .point = {0, 2}});
  user.settle();
  EXPECT_LT(user.editor.panels.time.span, 30);
}

TEST_F(Debugging, RunningFromThePastReplaysAndAKeyReplacesTheFutureUntilUndone) {
  record("R*5 D*5");
  user.press(' ');
  user.wait(2);
  EXPECT_EQ(script(), "R*5 D*5");
  EXPECT_EQ(user.editor.playback.halt_reason(), "the recording ends here");
  for (int i = 0; i < 7; ++i) user.press(',', shift);
  user.press(key::left);
  user.press('.', shift);
  EXPECT_EQ(script(), "R*3 L");
  user.press('Z', ctrl);
  EXPECT_EQ(script(), "R*5 D*5");
  EXPECT_EQ(user.editor.playback.cursor().tick(), 3);
}

TEST_F(Debugging, TheKeysOfARunOutliveAnEditThatRestartsIt) {
  record("R*5 D*5");
  user.press(key::function(3));
  user.click_field({158, 158});
  user.press(key::del);
  user.press(key::function(4));
  EXPECT_EQ(script(), "");
  user.click("tabs.restore");
  EXPECT_EQ(user.now("player"), (Vec2{50, 50}));
}

TEST_F(Debugging, JumpsBetweenEvents) {
  record("D*14 R*20 L*5");
  user.press(key::page_down);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 28);
  user.press(key::page_down);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 35);
  user.press(key::page_up);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 28);
}

TEST_F(Debugging, EachBreakpointStopsAtItsOwnPhaseWithThePairSelected) {
  const std::vector<std::tuple<std::string, Tick, PhaseKind>> cases{
      {"contact_begins", 28, PhaseKind::project},
      {"push", 28, PhaseKind::push},
      {"contact_ends", 31, PhaseKind::project}};
  user.click("tabs.breakpoints");
  for (const auto& [name, tick, kind] : cases) {
    record("D*14 R*16 L*3");
    user.click("breakpoints." + name);
    user.press(' ');
    user.wait(4);
    EXPECT_EQ(user.editor.playback.cursor().tick(), tick) << name;
    EXPECT_EQ(phase(), kind) << name;
    EXPECT_THAT(user.selected(), ElementsAre("player", "ball")) << name;
    user.click("breakpoints." + name);
  }
}

TEST_F(Debugging, FaultsBlocksEdgesAndWinsBreakToo) {
  const std::vector<std::tuple<std::string, EventKind, std::string>> cases{
      {"tunnelling", EventKind::tunnel, "player passed right through ball"},
      {"pinned", EventKind::edge, "ball meets the field's edge"},
      {"crate-row", EventKind::blocked, "crate3 is blocked by wall"},
      {"kick-off", EventKind::win, "every goal is filled"}};
  for (const auto& [preset, kind, reason] : cases) {
    user.editor.opener.open(preset);
    record(user.scene().about.script + " -*5");
    user.editor.playback.breakpoints.events = mask_of(kind);
    user.press(' ');
    user.wait(3, 0.1);
    EXPECT_EQ(user.editor.playback.halt_reason(), reason);
  }
}

TEST_F(Debugging, RunningOnFromABreakpointFindsTheNextInTheSameTick) {
  record("D*14 R*16");
  user.editor.playback.breakpoints.events = mask_of(EventKind::contact_begins) | mask_of(EventKind::push);
  for (const PhaseKind expected : {PhaseKind::project, PhaseKind::push}) {
    user.press(' ');
    user.wait(3);
    EXPECT_EQ(user.editor.playback.cursor().tick(), 28);
    EXPECT_EQ(phase(), expected);
  }
}

TEST_F(Debugging, BreakpointsCanBeNarrowedToBodiesOrSetAtATick) {
  user.editor.opener.open("crate-row");
  record("R*20");
  user.click("tabs.breakpoints");
  user.click("breakpoints.contact_begins");
  user.click_field({320, 240});
  user.click("breakpoints.selected");
  user.click("breakpoints.at_tick");
  user.enter("breakpoints.tick", "7");
  user.press(' ');
  user.wait(3);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 7);
  user.press(' ');
  user.wait(3);
  EXPECT_EQ(user.editor.playback.halt_reason(), "crate2 and crate3 come into contact");
}

TEST_F(Debugging, WhatIfRerunsTheKeysAndLeavesTheSceneAloneUntilKept) {
  record("D*14 R*20");
  user.press(key::end);
  user.click("tabs.what_if");
  user.enter("player.size.x", "31");
  EXPECT_EQ(user.editor.what_if.pinned()->parting(), 26);
  EXPECT_EQ(user.now("ball").x, 231);
  EXPECT_THAT(user.words(), Contains("they diverge at tick 26"));
  EXPECT_FALSE(user.editor.editing.document().modified());
  user.click("what_if.discard");
  EXPECT_EQ(user.now("ball").x, 220);

  user.press('I');
  user.drag_field({228, 158}, {228, 258});
  user.click("what_if.keep");
  EXPECT_EQ(user.body("ball").position, (Vec2{150, 250}));
  EXPECT_EQ(user.now("ball"), (Vec2{150, 250}));
  EXPECT_THAT(user.history(), ElementsAre("Keep the what-if"));
  EXPECT_TRUE(user.editor.playback.timeline().log().edits.empty());
}

TEST_F(Debugging, WhatIfFollowsTheSliderAndIsNotDroppedWithoutAsking) {
  record("R*10");
  user.press(key::end);
  user.press('I');
  user.begin_drag(user.area("rules.step").centre(), user.area("rules.step").centre() + Point{20, 0});
  EXPECT_EQ(user.now("player").x, user.scene().rules.step.pixels() * 10);
  EXPECT_GT(user.now("player").x, 100);
  user.button(false);
  user.press(key::function(3));
  EXPECT_EQ(user.question(), "Keep the what-if?");
  user.click("question.Discard");
  EXPECT_EQ(user.editor.mode(), Mode::edit);
  EXPECT_EQ(user.scene().rules.step, hundredths(1000));
}

TEST_F(Debugging, AWhatIfThatIsKeptAfterARestartRunsUnderTheWholeScene) {
  record("R*10");
  user.press(key::end);
  user.enter("rules.step", "3");
  user.press('I');
  user.press('R');
  user.click("what_if.keep");
  EXPECT_EQ(user.editor.shown.snapshot().world->rules().step, hundredths(300));
}

TEST_F(Debugging, ALongRerunIsDoneInSlices) {
  record("R*5");
  user.editor.debugger.open(user.scene(), {must(parse_key_script("R*2000000"))});
  user.ui.frame(user.size, 1);
  EXPECT_TRUE(user.editor.debugger.working());
  EXPECT_GT(user.editor.playback.timeline().computed(), 0);
  EXPECT_EQ(user.ui.idle_seconds(), 0);
}

TEST_F(Debugging, PlotsFollowTheWholeRun) {
  record("D*14 R*20");
  user.click("tabs.plots");
  const Trail& trail = user.editor.panels.plots.trail;
  user.wait(0.2);
  ASSERT_EQ(trail.end(), 35);
  EXPECT_EQ(trail.box(34, 1).min, (Point{220, 150}));
  user.click("plots.strip");
  EXPECT_EQ(user.editor.playback.cursor().tick(), 20);
}

TEST_F(Debugging, ARunCanBeTakenAwayAndOpenedAgain) {
  const TempFolder folder;
  record("R*3");
  user.press(key::end);
  user.enter("rules.step", "4");
  user.press(key::down);
  user.press('.', shift);
  const auto save = [&](const std::string& item, const std::string& name) {
    user.click("menu.File");
    user.click("menu." + item);
    user.type((folder / name).string());
    user.press(key::enter);
  };
  save("save_run", "bug.json");
  save("export_trace", "trace");
  save("export_view", "view");
  user.press('C', {.ctrl = true, .shift = true});
  EXPECT_EQ(user.clipboard, "R*3 D");
  EXPECT_THAT(folder.read("trace.csv"), testing::EndsWith("\n4,D,0,,30,4,150,150\n"));
  EXPECT_THAT(folder.read("view.png"), StartsWith("\x89PNG"));

  Driver other((folder / "bug.json").string());
  other.press(key::end);
  EXPECT_EQ(other.now("player"), (Vec2{30, 4}));
  EXPECT_EQ(other.scene().rules.step, hundredths(400));
  EXPECT_EQ(other.editor.file.path, "");
}

TEST(Play, OneKeyGoesInAndOutAndTheSceneNeverChanges) {
  Driver user;
  const Scene before = user.scene();
  user.press(key::function(3));
  user.press(key::function(5));
  EXPECT_FALSE(user.shows("field"));
  user.key_down(key::down);
  user.wait(0.45);
  user.key_up(key::down);
  EXPECT_EQ(user.now("player").y, 50);
  user.key_down(key::backspace);
  user.wait(0.2);
  user.key_up(key::backspace);
  EXPECT_EQ(user.now("player").y, 20);
  user.wait(0.1);
  EXPECT_EQ(key_script(user.editor.playback.timeline().log().keys), "D*2 -");
  user.press(key::function(5));
  EXPECT_EQ(user.editor.mode(), Mode::edit);
  EXPECT_EQ(user.scene(), before);
}

TEST(Play, SpaceJumpsAndTheCameraFollowsOnALargeField) {
  Driver user("builtin:long-way");
  user.press(key::function(5));
  const auto ground = [&] { return std::get<Fill>(user.ui.picture().items().at(2)).texturing.origin.x; };
  const Vec2 start = user.now("player");
  const double before = ground();
  user.key_down(' ');
  user.wait(0.2);
  EXPECT_LT(user.now("player").y, start.y - 40);
  user.editor.playback.place({{user.body("player").id, {1000, 0}}});
  user.wait(0.1);
  EXPECT_LT(ground(), before - 500);
}

TEST(Play, AWinStopsTheClockAndOffersTheNextLevel) {
  Driver user("builtin:kick-off");
  user.press(key::function(5));
  Playback& playback = user.editor.playback;
  const std::vector<Keys> script = must(parse_key_script(user.scene().about.script));
  for (const Keys keys : script) {
    playback.chosen = keys;
    playback.step_tick();
  }
  playback.run();
  user.wait(1);
  EXPECT_EQ(user.editor.playback.cursor().tick(), script.size());
  user.click("won.next_level");
  EXPECT_EQ(user.editor.file.title, "slalom");
  EXPECT_EQ(user.editor.mode(), Mode::play);
  EXPECT_FALSE(user.shows("won.restart"));
}

TEST(Play, RewindingSkipsTheTimeSpentThinking) {
  Driver user;
  user.press(key::function(5));
  user.press(key::right);
  user.wait(8);
  user.press(key::backspace);
  EXPECT_EQ(user.now("player").x, 0);
  user.press(key::function(3));
  EXPECT_EQ(user.editor.mode(), Mode::edit);
}

TEST_F(Debugging, TheFrameInWhichPlayResumesDrawsBodiesWhereTheyAre) {
  record("R*5");
  user.press(key::end);
  user.editor.debugger.set_mode(Mode::play);
  EXPECT_EQ(user.editor.playback.progress(), 1);
  EXPECT_EQ(user.editor.playback.seconds_to_next_step(), 0);
}

TEST(Play, NeedsAPlayer) {
  Driver user;
  user.press('N', ctrl);
  user.press(key::function(5));
  EXPECT_EQ(user.editor.mode(), Mode::edit);
  EXPECT_THAT(user.editor.prompts.notice, testing::HasSubstr("exactly one player"));
}

}  // namespace
}  // namespace shadowbox
