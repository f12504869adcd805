#include "core/io/key_script.hpp"
#include "tests/bench/broad_phase/workload.hpp"
#include "tests/editor/driver.hpp"

#include <set>

namespace shadowbox {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string script_of(Driver& user) { return key_script(user.editor.playback.timeline().log().keys); }

void play(Driver& user, std::string_view script) {
  user.editor.debugger.show(must(parse_key_script(script)), {});
  user.editor.playback.seek(max_ticks);
  user.settle();
}

TEST(Running, TheFirstKeyStartsTheRunAndTicksFollowTheClockNotTheFrames) {
  for (const double frame : {0.004, 0.05, 0.25}) {
    Driver user;
    user.wait(0.5, frame);
    EXPECT_EQ(user.editor.playback.cursor().tick(), 0);
    user.key_down('D');
    user.wait(1, frame);
    user.settle();
    EXPECT_EQ(script_of(user), "R*11") << frame;
  }
}

TEST(Running, ATapShorterThanATickIsNotLost) {
  Driver user;
  user.press(' ');
  user.wait(0.03);
  user.press(key::down);
  user.wait(0.2);
  EXPECT_EQ(script_of(user), "- D -");
}

TEST(Running, NoKeySticksAfterFocusIsLost) {
  Driver user;
  user.key_down(key::right);
  user.send({InputEvent::Type::focus_lost});
  user.wait(0.35);
  EXPECT_EQ(script_of(user), "R -*3");
}

TEST(Running, NothingIsDrawnWhilePaused) {
  Driver user;
  user.move_to(user.area("rules.step").centre());
  user.wait(1);
  EXPECT_EQ(user.wait(10), 0);
  EXPECT_EQ(user.ui.idle_seconds(), 1);
}

TEST(Tuning, ATypedValueAppliesOnlyWhenCommitted) {
  Driver user;
  user.click("rules.step");
  user.type("15");
  EXPECT_EQ(user.scene().rules.step, hundredths(1000));
  user.press(key::enter);
  EXPECT_EQ(user.scene().rules.step, hundredths(1500));
  EXPECT_THAT(user.history(), ElementsAre("Change move step"));
}

TEST(Tuning, TabAndAClickElsewhereCommitAndEscDoesNot) {
  Driver user;
  user.click("player.size.x");
  user.type("24");
  user.press(key::tab);
  user.type("32");
  user.click_field({400, 400});
  EXPECT_EQ(user.box("player").size(), (Vec2{24, 32}));
  user.click("player.size.x");
  user.type("99");
  user.press(key::escape);
  EXPECT_EQ(user.box("player").size(), (Vec2{24, 32}));
  EXPECT_EQ(user.history().size(), 2);
}

TEST(Tuning, ABadValueIsRefusedWithAReason) {
  Driver user;
  user.enter("rules.tick_rate", "5000");
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("expected a whole number from 1 to 1000"));
  user.click("rules.model.open");
  user.click("rules.model.swept");
  user.click("rules.assists_group");
  user.enter("rules.nudge", "3");
  user.enter("rules.step", "2000");
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("at most 1000 while nudge"));
  EXPECT_EQ(user.scene().rules, (Rules{.model = Model::swept, .nudge = 3}));
}

TEST(Tuning, ADraggedValueAppliesLiveAsOneStepAndEscCancelsIt) {
  Driver user;
  const Point slider = user.area("rules.step").centre();
  user.begin_drag(slider, slider + Point{40, 0});
  const TickSpeed dragged = user.scene().rules.step;
  EXPECT_GT(dragged.pixels(), 10);
  user.button(false);
  user.begin_drag(slider, slider + Point{30, 0});
  user.press(key::escape);
  user.move_to(slider + Point{60, 0});
  user.button(false);
  EXPECT_EQ(user.scene().rules.step, dragged);
  EXPECT_EQ(user.history().size(), 1);
}

TEST(Tuning, ATextFieldKeepsTheArrowsAndASliderDoesNot) {
  Driver user;
  user.click("rules.step");
  user.press(key::right);
  user.type("d ");
  user.wait(0.3);
  EXPECT_EQ(script_of(user), "");
  user.press(key::escape);
  user.begin_drag(user.area("rules.step").centre(), user.area("rules.step").centre() + Point{9, 0});
  user.press(key::down);
  user.button(false);
  user.wait(0.1);
  user.press(key::right);
  user.wait(0.1);
  EXPECT_EQ(script_of(user), "D - R");
}

TEST(Tuning, OnlyTheModelsOwnParametersAreShown) {
  Driver user;
  EXPECT_FALSE(user.shows("rules.assists_group"));
  user.click("rules.model.open");
  user.click("rules.model.platformer");
  EXPECT_TRUE(user.shows("rules.gravity"));
  EXPECT_FALSE(user.shows("rules.diagonal"));
  EXPECT_THAT(user.words(), Contains("jump: 68 px up, 330 across (4.2 and 20.6 cells)"));
}

TEST(Tuning, AChangeActsAtOnceThroughTheLog) {
  Driver user;
  play(user, "R*3");
  user.enter("rules.step", "1");
  user.press(key::right);
  user.press('.', shift);
  EXPECT_EQ(user.now("player"), (Vec2{31, 0}));
  ASSERT_EQ(user.editor.playback.timeline().log().edits.size(), 1);
  EXPECT_EQ(user.editor.playback.timeline().log().edits[0].after, 3);
}

TEST(Tuning, ASizeScalesTheArtUnlessTheyAreParted) {
  Driver user;
  user.enter("other.size.x", "32");
  EXPECT_EQ(user.body("ball").art.size, std::nullopt);
  user.click("other.link");
  user.enter("other.size.x", "8");
  EXPECT_EQ(user.body("ball").art.size, (Vec2{32, 16}));
}

TEST(Tuning, DraggingMovesTheCurrentPositionWhichCanBecomeTheStart) {
  Driver user;
  play(user, "R");
  user.begin_drag(user.on_screen({158, 158}), user.on_screen({258, 208}));
  user.button(false);
  EXPECT_EQ(user.now("ball"), (Vec2{250, 200}));
  EXPECT_FALSE(user.editor.editing.document().modified());
  EXPECT_THAT(user.words(), Contains("ball starts here"));
  user.click("other.to_start");
  EXPECT_EQ(user.now("ball"), (Vec2{150, 150}));
  user.enter("other.position.y", "77");
  user.click("other.set_start");
  EXPECT_EQ(user.body("ball").position, (Vec2{150, 77}));
}

TEST(Stepping, EachPhaseShowsItsOwnStateAndTheDecidingLine) {
  Driver user;
  play(user, "D*14 R*13");
  EXPECT_TRUE(user.shows("pair.decides.if (a.max.x <= b.min.x) return no;"));
  user.click("phases.right");
  user.press('.');
  EXPECT_EQ(user.now("player").x, 130);
  for (int i = 0; i < 4; ++i) user.click("toolbar.next_phase");
  EXPECT_EQ(user.now("player").x, 140);
  EXPECT_EQ(user.now("ball").x, 150);
  EXPECT_TRUE(user.shows("pair.decides.return yes;"));
  EXPECT_THAT(user.words(),
              testing::IsSupersetOf({"player 140", "160", "ball 150", "166", "next: push 10 px"}));
  user.move_to(user.area("phases.5").centre());
  EXPECT_EQ(user.now("ball").x, 160);
  EXPECT_TRUE(user.shows("pair.decides.if (a.max.x <= b.min.x) return no;"));
  EXPECT_EQ(user.editor.playback.cursor().phase(), 4);
}

TEST(Stepping, BackAndForthByPhaseCrossesTicksAndKeepsTheRecording) {
  Driver user;
  play(user, "R*2");
  for (int i = 0; i < 5; ++i) user.press(',');
  EXPECT_EQ(user.editor.playback.cursor().tick(), 1);
  for (int i = 0; i < 4; ++i) user.press('.');
  EXPECT_EQ(user.now("player").x, 20);
  EXPECT_EQ(script_of(user), "R*2");
}

TEST(Stepping, AnEditInMidTickPlaysThatTickAgain) {
  Driver user;
  play(user, "R*2");
  user.click("phases.1");
  user.enter("rules.step", "25");
  EXPECT_EQ(user.now("player").x, 35);
  EXPECT_EQ(user.editor.playback.cursor().phase(), 1);
}

TEST(Stepping, SlowMotionPlaysThePhasesOneByOne) {
  Driver user;
  user.press('M');
  user.key_down(key::right);
  user.wait(1.05);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 1);
  EXPECT_EQ(user.editor.playback.cursor().phase(), 2);
}

TEST(Stepping, NextContactStopsOnTheOverlap) {
  Driver user;
  play(user, "D*14");
  user.press(key::right);
  user.press('N');
  user.wait(3);
  EXPECT_EQ(user.editor.playback.cursor().tick(), 28);
  EXPECT_EQ(user.editor.playback.halt_reason(), "player and ball come into contact");
  EXPECT_EQ(user.now("ball").x, 150);
}

TEST(Camera, TheWheelKeepsThePointUnderThePointerAndARightDragPans) {
  Driver user;
  const Point spot = rounded(user.on_screen({150, 150}));
  user.move_to(spot);
  user.send({.type = InputEvent::Type::wheel, .point = {0, 3}});
  user.settle();
  EXPECT_GE(user.editor.view.camera().zoom, 3);
  EXPECT_LT(length(user.on_screen({150, 150}) - spot), 4);
  const Point before = user.on_screen({});
  user.button(true, 1);
  user.move_to(spot + Point{30, -20});
  user.button(false, 1);
  EXPECT_EQ(user.on_screen({}) - before, (Point{30, -20}));
  user.press('F');
  EXPECT_TRUE(user.editor.view.camera().visible().contains({639, 479}) &&
              user.editor.view.camera().visible().contains({}));
}

TEST(Layout, ControlsStayOnScreenAndApartFromTheFieldAtEverySizeAndScale) {
  for (const auto& [size, scale] :
       {std::pair{Point{1280, 720}, 1.0}, {{2560, 1440}, 2.0}, {{1280, 720}, 2.0}}) {
    Driver user("builtin:slopes");
    user.size = size;
    user.screen_scale = scale;
    for (const Key mode : {key::function(3), key::function(4)}) {
      user.press(mode);
      const Rect field = user.area("field").grown(-1);
      EXPECT_GT(field.size().x, size.x / 3);
      for (const auto& [name, area] : user.ui.landmarks()) {
        if (!name.starts_with("toolbar.") && !name.starts_with("tabs.") && !name.starts_with("menu."))
          continue;
        EXPECT_TRUE(area.max.x <= size.x && !area.meets(field)) << name << " at " << size.x << " x" << scale;
      }
    }
  }
}

TEST(Layout, AtDoubleScaleControlsAreTwiceAsTallAndClicksLandOnThem) {
  Driver user;
  const double height = user.area("rules.step").size().y;
  user.size = user.size * 2;
  user.screen_scale = 2;
  user.settle();
  EXPECT_NEAR(user.area("rules.step").size().y, 2 * height, 2);
  user.click_field({158, 158});
  EXPECT_THAT(user.selected(), ElementsAre("ball"));
}

TEST(Layout, HelpOpensAndKeysDoNotReachTheFieldBehindIt) {
  Driver user;
  user.press(key::f1);
  user.press(key::right);
  EXPECT_TRUE(user.shows("help.close"));
  user.press(key::escape);
  EXPECT_FALSE(user.shows("help.close"));
  EXPECT_EQ(script_of(user), "");
}

TEST(Layout, ATipAppearsWhereThePointerComesToRestInAnIdleWindow) {
  Driver user;
  const auto tips = [&] {
    return std::ranges::count_if(user.ui.landmarks(),
                                 [](const auto& each) { return each.first.ends_with("tip"); });
  };
  user.click("menu.File");
  for (const char* id : {"menu.open", "menu.new_script"}) {
    user.wait(5);
    user.move_to(user.area(id).centre());
    EXPECT_EQ(tips(), 0);
    user.wait(1);
    EXPECT_EQ(tips(), 1) << id;
  }
}

TEST(Layout, WhatIfLeavesTheSlidersWhereTheyAre) {
  Driver user;
  user.press(key::right);
  user.wait(1);
  const Rect before = user.area("rules.step");
  user.press('I');
  EXPECT_TRUE(user.shows("what_if.discard"));
  EXPECT_EQ(user.area("rules.step"), before);
}

TEST(Actions, NoTwoShareAShortcutInOneMode) {
  const Editor editor({}, {});
  std::vector<const Action*> seen;
  // Tiled's keys take the place of others, but only while tiles are painted.
  std::set<const Action*> for_tiles;
  for (const ActionGroup& group : editor.actions.groups()) {
    for (const Action& each : group.actions) {
      if (std::string_view(group.title) == "Tiles") {
        EXPECT_TRUE(each.enabled && !each.enabled()) << each.id;
        for_tiles.insert(&each);
      }
      for (const Action* other : seen) {
        const auto clashes = [&](Shortcut keys) {
          return for_tiles.contains(&each) == for_tiles.contains(other) && keys.key != key::none &&
                 (keys == other->shortcut || keys == other->other_shortcut);
        };
        EXPECT_FALSE((each.modes & other->modes) != 0 &&
                     (clashes(each.shortcut) || clashes(each.other_shortcut)))
            << each.id;
        EXPECT_NE(each.id, other->id);
      }
      seen.push_back(&each);
    }
  }
}

TEST(Presets, ShowMeInTheMenuPlaysALessonToItsMoment) {
  Driver user;
  user.click("menu.Presets");
  user.click("menu.tunnelling.start");
  user.wait(2);
  EXPECT_FALSE(user.editor.playback.running());
  EXPECT_THAT(user.words(), Contains(HasSubstr("Tick 8: player passed right through ball")));
  EXPECT_THAT(user.history(), IsEmpty());
  user.press(',');
  EXPECT_THAT(user.words(), testing::Not(Contains(HasSubstr("passed right through"))));
}

TEST(Polygons, TheSeparatingAxisAndThePushOutAreDrawn) {
  Driver user("builtin:polygons");
  play(user, user.scene().about.script);
  EXPECT_THAT(user.words(), Contains(HasSubstr("(1, 1) separates")));
  user.enter("player.position.x", "310");
  EXPECT_THAT(user.words(), Contains("push-out (-3, -3)"));
}

}  // namespace
}  // namespace shadowbox
