#include <gmock/gmock.h>

#include "editor/document/part_problems.hpp"
#include "tests/editor/driver.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A new platformer at 100% zoom, with a grid of 16.
class PartTools : public testing::Test {
 protected:
  PartTools() {
    user.press('N', {.ctrl = true, .shift = true});
    user.press('0');
  }

  void place(const std::string& tool, Point at) {
    user.press(user.editor.actions[tool].shortcut.key);
    user.click_field(at);
  }

  std::string problems() {
    std::string all;
    for (const Problem& problem : user.editor.problems.all()) all += problem.text + "\n";
    return all;
  }

  Driver user;
};

TEST_F(PartTools, EachPartIsPlacedWithAClick) {
  double x = 0;
  for (const char* tool : {"football", "lift", "spring", "door", "hazard", "pickup", "ladder"})
    place(tool, {x += 80, 200});
  EXPECT_TRUE(user.body("ball").shape.is_circle());
  EXPECT_TRUE(user.scene().rules.kick && user.scene().rules.bounce);
  EXPECT_FALSE(user.body("lift").path.empty());
  EXPECT_GT(user.body("spring").spring, 0);
  EXPECT_TRUE(user.body("door").needs.all);
  for (const Kind kind : {Kind::hazard, Kind::pickup, Kind::ladder})
    EXPECT_EQ(user.body(name_of(kind)).kind, kind);
}

TEST_F(PartTools, APathIsDrawnDraggedAndCleared) {
  place("wall", {80, 80});
  user.click("inspector.path.tool");
  user.click_field({208, 82});
  user.click_field({210, 176});
  EXPECT_THAT(user.body("wall").path, ElementsAre(Vec2{128, 0}, Vec2{128, 96}));
  user.drag_field({208, 176}, {272, 176});
  user.click_field({80, 80});
  EXPECT_THAT(user.body("wall").path, ElementsAre(Vec2{128, 0}, Vec2{192, 96}, Vec2{}));
  EXPECT_GT(user.wait(0.5), 5);  // Its ghost travels.
  user.enter("inspector.speed", "120/s");
  EXPECT_EQ(user.body("wall").speed, 20'000);
  user.click("inspector.path.clear");
  EXPECT_EQ(user.body("wall").speed, Body{}.speed);
  user.wait(1);
  EXPECT_EQ(user.wait(0.5), 0);
}

TEST_F(PartTools, ThePathToolPicksTheBodyThatIsClickedFirst) {
  place("hazard", {200, 200});
  place("spring", {80, 80});
  user.press('H');
  user.click_field({200, 200});
  user.click_field({200, 100});
  EXPECT_TRUE(user.body("spring").path.empty());
  EXPECT_EQ(user.body("hazard").path.size(), 1);
}

TEST_F(PartTools, NeedsArePickedAndFollowARename) {
  place("pickup", {200, 200});
  user.click_field({264, 200});
  place("wall", {80, 80});
  user.click("inspector.needs.tool");
  for (const double x : {200, 264, 200}) user.click_field({x, 200});
  EXPECT_THAT(user.body("wall").needs.names, ElementsAre("pickup2"));

  user.press('V');
  user.click_field({264, 200});
  user.enter("inspector.name", "key");
  EXPECT_THAT(user.body("wall").needs.names, ElementsAre("key"));
  user.press('Z', ctrl);
  EXPECT_THAT(user.body("wall").needs.names, ElementsAre("pickup2"));

  user.press(key::del);
  EXPECT_THAT(problems(), HasSubstr(R"(wall needs "pickup2", and no pickup has that name)"));
}

TEST_F(PartTools, ACopiedDoorNeedsTheCopyOfItsKey) {
  place("pickup", {200, 200});
  place("wall", {80, 80});
  user.click("toolbar.needs");
  user.click_field({200, 200});
  user.press('V');
  user.press('A', ctrl);
  user.press('D', ctrl);
  EXPECT_THAT(user.body("wall2").needs.names, ElementsAre("pickup2"));
}

TEST_F(PartTools, ProblemsSaysWhatTheModelDoesNotRead) {
  place("lift", {80, 80});
  place("ladder", {300, 200});
  user.click("rules.section");
  user.click("rules.run_group");
  user.enter("rules.acceleration", "0");
  EXPECT_THAT(problems(), HasSubstr("acceleration is 0"));
  user.click("rules.model.open");
  user.click("rules.model.classic");
  EXPECT_THAT(problems(), HasSubstr("leaves bodies with a path standing, such as lift"));
  EXPECT_THAT(problems(), HasSubstr("does not read ladders"));
}

TEST(SlopeProblems, OnlyAFloorThatRisesNeedsANudge) {
  const auto problems_with = [](std::vector<Vec2> points, Model model, std::int32_t nudge) {
    Scene scene;
    scene.rules = {.model = model, .nudge = nudge};
    scene.bodies = {{.name = "ramp", .kind = Kind::wall, .shape = *Shape::polygon(std::move(points))}};
    return check_slopes(scene);
  };
  const std::vector<Vec2> ramp{{0, 16}, {16, 0}, {16, 16}};
  const auto found = problems_with(ramp, Model::platformer, 0);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_THAT(found[0].text, HasSubstr("cannot walk up a slope such as ramp"));
  EXPECT_EQ(problems_with({ramp.rbegin(), ramp.rend()}, Model::platformer, 0).size(), 1U);
  EXPECT_TRUE(problems_with(ramp, Model::platformer, 1).empty());
  EXPECT_TRUE(problems_with(ramp, Model::swept, 0).empty());
  EXPECT_TRUE(problems_with({{0, 0}, {16, 0}, {16, 16}}, Model::platformer, 0).empty());   // a roof
  EXPECT_TRUE(problems_with({{0, 64}, {16, 0}, {16, 64}}, Model::platformer, 0).empty());  // a cliff
}

TEST_F(PartTools, TheSpriteOfAGoalIsItsFlagAndAClickBesideItChangesNothing) {
  place("goal", {200, 200});
  user.click("tabs.sprite");
  user.click_at(user.area("sprite.sheet").min + Point{3, 3});
  EXPECT_EQ(user.body("goal").art, Art{});
  user.click("sprite.add");
  EXPECT_EQ(user.body("goal").art.image, "builtin:flag");
}

TEST_F(PartTools, OwnValuesAreAddedEditedAndRemoved) {
  user.size.y = 1600;
  place("pickup", {200, 200});
  user.enter("inspector.properties.add", "worth %s##");
  user.enter("inspector.properties.0.value", "50");
  EXPECT_THAT(user.body("pickup").properties, ElementsAre(UnknownKey{"worth %s##", "50"}));
  user.enter("inspector.properties.0.value", "a lot");
  EXPECT_EQ(user.body("pickup").properties.at(0).json, R"("a lot")");
  user.click("inspector.properties.0.remove");
  EXPECT_TRUE(user.body("pickup").properties.empty());
}

}  // namespace
}  // namespace shadowbox
