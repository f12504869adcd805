// The course and the lab, worked as a learner would.
#include "assets/assets.hpp"
#include "core/formats/write_guard.hpp"
#include "core/scene/lessons.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

class Course : public testing::Test {
 protected:
  Course() { user.size = {1280, 720}; }

  Lab& lab() { return user.editor.learning.lab.value(); }
  void begin() {
    user.click("menu.Learn");
    user.click("menu.learn");
  }
  void drag(Point from_screen, Point to_screen) {
    user.begin_drag(from_screen, to_screen);
    user.button(false);
  }
  void carry_a_to(Point centre) {
    drag(lab().camera.to_screen(lab().shapes[0].centre), lab().camera.to_screen(centre));
  }
  void turn_lamp_to(double degrees) {
    drag(place_of_grip(lab(), {LabGrip::Part::lamp}),
         lab().camera.viewport.centre() + rotated({0, -150}, degrees));
  }
  /// The lesson on show is not done until `act` has been.
  void pass(const std::function<void()>& act) {
    SCOPED_TRACE(lab().about.name);
    user.settle();
    EXPECT_TRUE(user.shows("lesson.task"));
    act();
    user.settle();
    EXPECT_TRUE(user.shows("lesson.done"));
    user.click("lab.lesson_next");
  }

  Driver user;
};

TEST_F(Course, EachTaskIsSeenToBeDoneAndTheLastLessonLeadsToTheLab) {
  const Scene demo = user.scene();
  begin();
  pass([&] { carry_a_to({330, 215}); });
  pass([&] { carry_a_to({360, 170}); });
  pass([&] { carry_a_to({245, 165}); });
  pass([&] { turn_lamp_to(45); });
  pass([&] {
    const Point normal = lab().test().axes[lab().test().best].shadows.axis;
    turn_lamp_to(std::atan2(normal.y, normal.x) * 180 / std::numbers::pi + 1);
  });
  pass([&] {
    for (int i = 0; i < 5; ++i) user.click("lab.step");
    EXPECT_FALSE(lab().is_done);
    for (int i = 0; i < 8; ++i) user.press(key::page_down);
  });
  pass([&] { user.click("lab.axes." + std::to_string(lab().test().best)); });
  pass([&] { carry_a_to({262, 192}); });
  pass([&] {
    carry_a_to({360, 225});
    EXPECT_TRUE(user.shows("lab.misjudged"));
    user.click("lab.split");
    EXPECT_TRUE(user.shows("lab.apart"));
  });
  pass([&] { drag(place_of_grip(lab(), {LabGrip::Part::move}), lab().camera.to_screen(Point{440, 230})); });
  pass([&] {
    user.click("lab.examine");
    EXPECT_TRUE(user.shows("lab.wrong"));
    EXPECT_EQ(lab().shapes[0].corners.size() + lab().shapes[1].corners.size(), 8);
    user.click("lab.code");
    user.press('A', ctrl);
    user.clipboard = asset("lessons/solution.lua");
    user.press('V', ctrl);
    user.press(key::escape);
    user.press(key::function(9));
    EXPECT_TRUE(user.shows("lab.right"));
  });
  EXPECT_FALSE(lab().about.lesson);
  EXPECT_EQ(user.editor.preferences.lessons_done, (1 << course_lessons.size()) - 1);
  user.click("lab.close_lab");
  EXPECT_EQ(user.scene(), demo);
  EXPECT_TRUE(user.shows("field"));
}

TEST_F(Course, NothingIsOutOfViewAtTwiceTheSizeOnA1080pScreen) {
  user.size = {1920, 1010};
  user.editor.preferences.ui_scale = 200;
  user.settle();
  begin();
  ASSERT_EQ(user.editor.scale, 2);
  for (std::size_t i = 0; i < course_lessons.size(); ++i) {
    for (const auto& [name, area] : user.ui.landmarks())
      EXPECT_TRUE(area.max.x <= 1920 && area.max.y <= 1010) << i << name;
    EXPECT_LT(user.area("lesson.task").max.y, user.area("lab_field").min.y);
    EXPECT_LT(user.area("lab.lesson_next").max.x, user.area("lab.lab_again").min.x);
    for (const LabGrip& grip : handles_in(lab()))
      EXPECT_TRUE(lab().camera.viewport.contains(place_of_grip(lab(), grip))) << i;
    user.click("lab.lesson_next");
  }
}

TEST_F(Course, BackGoesBackAndTheStepsGoBothWays) {
  begin();
  user.click("lab.6");
  user.click("lab.axis");
  EXPECT_EQ(lab().step_on_show(lab().test()).line, LabStep::Line::compare);
  user.click("lab.step_back");
  EXPECT_EQ(lab().step_on_show(lab().test()).line, LabStep::Line::shadow_b);
  user.click("lab.lesson_back");
  EXPECT_EQ(user.editor.learning.course_index(), 4);
}

TEST_F(Course, APairOfARunOpensInTheLabAsItIsOnShow) {
  user.editor.opener.open("builtin:polygons");
  user.settle();
  user.editor.actions["show_me"].run();
  user.settle();
  user.wait(3, 0.05);
  ASSERT_FALSE(user.editor.playback.running());
  EXPECT_LT(user.area("pair.deciding").max.y, user.area("pair.code").min.y);
  const auto pair = user.editor.shown.pair().value();
  const PairView view = user.editor.shown.snapshot().view(pair.first, pair.second);
  user.click("pair.study_pair");
  EXPECT_EQ(lab().shapes[0].corners, view.a.corners);
  EXPECT_NEAR(lab().test().gap(), -view.axes[2].in_pixels(view.axes[2].shared), 1e-9);
}

TEST_F(Course, ATeacherWritesALessonInTheEditorAndItOpensAsOne) {
  user.size = {1280, 1200};
  user.press('N', ctrl);
  user.press('4');
  user.drag_field({96, 96}, {192, 160});
  user.drag_field({320, 96}, {400, 160});
  user.press('V');
  user.drag_field({360, 96 - 3.6 * user.editor.tools.reach}, {460, 32});
  user.press(key::escape);
  user.click("field.about");
  user.click("field.lesson.is_lesson");
  user.click("field.lesson.task.open");
  user.click("field.lesson.task.gap");
  const TempFolder folder;
  must(save_scene(folder / "mine.json", user.scene()));
  user.editor.editing.mark_saved();
  user.editor.debugger.set_mode(Mode::debug);
  user.editor.opener.open((folder / "mine.json").string());
  user.settle();
  EXPECT_EQ(lab().view, LabView::lamp);
  EXPECT_NEAR(lab().shapes[1].degrees, 46, 1);
}

TEST_F(Course, AMonkeyCannotBreakTheLab) {
  Random random(1);
  user.editor.learning.open_free_lab();
  user.settle();
  for (int act = 0; act < 500; ++act) {
    const std::vector<LabGrip> grips = handles_in(lab());
    const Point spot = to_point(Vec2{random.between(0, 900), random.between(60, 690)});
    if (!grips.empty() && random.one_in(2)) {
      drag(place_of_grip(lab(), grips[random.below(grips.size())]), spot);
    } else {
      const auto& landmarks = user.ui.landmarks();
      const auto [name, area] =
          *std::next(landmarks.begin(), static_cast<std::ptrdiff_t>(random.below(landmarks.size())));
      if (name.starts_with("lab") && name != "lab.close_lab" && name != "lab.examine")
        user.click_at(area.centre());
    }
    for (const LabShape& shape : lab().shapes) ASSERT_FALSE(shape.pieces().empty()) << act;
    ASSERT_TRUE(std::isfinite(lab().true_gap()) && std::isfinite(lab().camera.zoom)) << act;
  }
}

TEST(TurnedBody, TurnsInStepsWithShiftAndIsResizedAlongItsOwnSides) {
  Driver user;
  user.press('N', ctrl);
  user.press('4');
  user.drag_field({192, 192}, {288, 224});
  user.press('V');
  const Body before = user.body("wall");
  const double stalk = 16 + 3.6 * user.editor.tools.reach;
  user.modifiers = shift;
  user.drag_field({240, 208 - stalk}, {340, 213});
  user.modifiers = {};
  EXPECT_EQ(user.body("wall").shape, before.shape.turned(90 * fine_degree));
  user.drag_field({240, 256 + 0.7 * user.editor.tools.reach}, {240, 276 + 0.7 * user.editor.tools.reach});
  EXPECT_EQ(user.box("wall"), (Box{{224, 160}, {256, 276}}));
  user.press('Z', ctrl);
  user.enter("inspector.angle", "0");
  EXPECT_EQ(user.body("wall"), before);
}

}  // namespace
}  // namespace shadowbox
