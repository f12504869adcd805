#include "core/geometry/shape.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A new scene at 100% zoom, with a grid of 16.
class Tools : public testing::Test {
 protected:
  Tools() {
    user.press('N', ctrl);
    user.press('0');
  }

  void wall(Point from, Point to) {
    user.press('4');
    user.drag_field(from, to);
    user.press('V');
  }

  Driver user;
};

TEST_F(Tools, EachKindIsPlacedWithAClick) {
  double x = 0;
  for (const Key tool : {'1', '2', '3', '4', '5', '6', '7'}) {
    user.press(tool);
    user.click_field({x += 80, 200});
  }
  user.type("Hello");
  user.press(key::enter);
  user.press('A', ctrl);
  EXPECT_THAT(user.selected(), ElementsAre("player", "ball", "crate", "wall", "wall2", "goal", "label"));
  EXPECT_TRUE(user.body("wall2").one_way);
  EXPECT_EQ(user.box("crate"), box_at({224, 192}, {32, 32}));
  EXPECT_EQ(user.body("label").text, "Hello");
}

TEST_F(Tools, ASecondPlayerMovesTheFirst) {
  user.press('1');
  user.click_field({100, 100});
  user.click_field({300, 100});
  EXPECT_THAT(user.history(), ElementsAre("Add player", "Move player"));
  EXPECT_EQ(user.scene().bodies.size(), 1);
}

TEST_F(Tools, ClickShiftClickAndMarqueeSelect) {
  wall({32, 32}, {96, 96});
  wall({160, 32}, {224, 96});
  wall({160, 160}, {224, 224});
  user.click_field({60, 60});
  user.modifiers = shift;
  user.click_field({190, 190});
  EXPECT_THAT(user.selected(), ElementsAre("wall", "wall3"));
  user.click_field({60, 60});
  EXPECT_THAT(user.selected(), ElementsAre("wall3"));
  user.modifiers = {};
  user.drag_field({10, 10}, {170, 50});
  EXPECT_THAT(user.selected(), ElementsAre("wall", "wall2"));
  user.click_field({400, 400});
  EXPECT_THAT(user.selected(), IsEmpty());
  EXPECT_EQ(user.history().size(), 3);
}

TEST_F(Tools, ClickingAgainCyclesThroughAStack) {
  wall({32, 32}, {160, 160});
  wall({64, 64}, {128, 128});
  user.press(key::escape);
  for (const char* expected : {"wall2", "wall", "wall2"}) {
    user.click_field({96, 96});
    EXPECT_THAT(user.selected(), ElementsAre(expected));
  }
}

TEST_F(Tools, AMoveSnapsToTheGridOrAnEdgeAndIsOneStep) {
  wall({32, 32}, {64, 64});
  user.modifiers = ctrl;
  user.drag_field({48, 48}, {221, 48});
  user.modifiers = {};
  EXPECT_EQ(user.box("wall").min, (Vec2{205, 32}));
  wall({32, 96}, {64, 128});
  user.drag_field({48, 112}, {83, 143});
  EXPECT_EQ(user.box("wall2").min, (Vec2{64, 128}));
  user.press('X');
  user.begin_drag(user.on_screen({80, 144}), user.on_screen({186, 80}));
  EXPECT_EQ(user.box("wall2").max.x, 205);
  EXPECT_FALSE(user.editor.tools.preview().guides.empty());
  EXPECT_THAT(user.words(), Contains("wall2 173"));  // The projections are live.
  user.button(false);
  EXPECT_THAT(user.history(), ElementsAre("Add wall", "Move wall", "Add wall", "Move wall2", "Move wall2"));
}

TEST_F(Tools, EscCancelsAGesture) {
  wall({32, 32}, {64, 64});
  const Scene before = user.scene();
  for (const Key tool : {'V', '4', 'B', 'E'}) {
    user.press(tool);
    user.begin_drag(user.on_screen({48, 48}), user.on_screen({200, 200}));
    EXPECT_NE(user.scene(), before);
    user.press(key::escape);
    user.move_to(user.on_screen({250, 250}));
    user.button(false);
    EXPECT_EQ(user.scene(), before);
  }
  EXPECT_EQ(user.history().size(), 1);
}

TEST_F(Tools, HandlesResizeOneBodyOrSeveral) {
  wall({32, 32}, {64, 64});
  user.drag_field({69, 69}, {133, 101});
  EXPECT_EQ(user.box("wall"), (Box{{32, 32}, {128, 96}}));
  user.drag_field({27, 64}, {59, 200});
  EXPECT_EQ(user.box("wall"), (Box{{64, 32}, {128, 96}}));
  wall({128, 32}, {192, 96});
  user.press('A', ctrl);
  user.drag_field({197, 64}, {325, 64});
  EXPECT_EQ(user.box("wall2"), (Box{{192, 32}, {320, 96}}));
}

TEST_F(Tools, AConcaveOutlineIsSplitAndACrossedOneRefused) {
  user.press('P');
  for (const Point corner : {Point{32, 32}, {96, 32}, {96, 96}, {160, 96}, {160, 160}, {32, 160}, {32, 32}})
    user.click_field(corner);
  EXPECT_THAT(user.selected(), ElementsAre("wall", "wall2"));
  for (const Point corner : {Point{320, 32}, {416, 128}, {416, 32}, {320, 128}}) user.click_field(corner);
  user.press(key::enter);
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("crosses itself"));
  user.press(key::backspace);
  user.press(key::enter);
  EXPECT_EQ(user.body("wall3").shape.points().size(), 3);
  EXPECT_THAT(user.history(), ElementsAre("Draw a polygon", "Draw a polygon"));
}

TEST_F(Tools, PointsAreMovedAddedAndRemoved) {
  wall({64, 64}, {192, 192});
  user.press('N');
  user.drag_field({64, 64}, {96, 64});
  user.drag_field({192, 128}, {256, 128});
  EXPECT_THAT(corners(at_start(user.body("wall"))),
              ElementsAre(Vec2{96, 64}, Vec2{192, 64}, Vec2{256, 128}, Vec2{192, 192}, Vec2{64, 192}));
  user.move_to(user.on_screen({192, 64}));
  for (const bool down : {true, false, true, false}) user.button(down);
  EXPECT_EQ(user.body("wall").shape.points().size(), 4);
  user.drag_field({128, 192}, {144, 144});
  EXPECT_EQ(user.scene().bodies.size(), 2);
}

TEST_F(Tools, PaintedCellsMergeAndErasingCutsThem) {
  user.press('B');
  user.drag_field({40, 40}, {200, 40});
  user.drag_field({40, 56}, {200, 56});
  EXPECT_EQ(user.scene().bodies.size(), 1);
  EXPECT_EQ(user.box("wall"), (Box{{32, 32}, {208, 64}}));
  user.press('E');
  user.drag_field({100, 20}, {100, 80});
  EXPECT_EQ(user.box("wall"), (Box{{32, 32}, {96, 64}}));
  EXPECT_EQ(user.box("wall2"), (Box{{112, 32}, {208, 64}}));
  user.press('B');
  user.modifiers = shift;
  user.drag_field({300, 300}, {380, 350});
  EXPECT_EQ(user.box("wall3"), (Box{{288, 288}, {384, 352}}));
}

TEST_F(Tools, MeasuringChangesNothing) {
  user.press('M');
  user.drag_field({32, 32}, {128, 160});
  EXPECT_THAT(user.words(), Contains("160 px  (x 96, y 128)  43 steps"));
  EXPECT_THAT(user.history(), IsEmpty());
}

TEST_F(Tools, AHeldArrowNudgesAsOneStep) {
  wall({32, 32}, {64, 64});
  user.key_down(key::right);
  for (int i = 0; i < 4; ++i)
    user.send({.type = InputEvent::Type::key_repeat, .key = key::right, .place = key::right});
  user.key_up(key::right);
  user.press(key::down, shift);
  EXPECT_EQ(user.box("wall").min, (Vec2{37, 48}));
  EXPECT_THAT(user.history(), ElementsAre("Add wall", "Nudge wall", "Nudge wall"));
}

TEST_F(Tools, DuplicateReorderAndDeleteAreUndoneFromTheHistory) {
  wall({32, 32}, {64, 64});
  user.press('D', ctrl);
  EXPECT_EQ(user.box("wall2").min, (Vec2{48, 48}));
  user.press(key::end);
  EXPECT_EQ(user.scene().bodies[0].name, "wall2");
  user.press(key::del);
  EXPECT_EQ(user.scene().bodies.size(), 1);
  user.click("tabs.history");
  user.click("history.3");
  EXPECT_EQ(user.scene().bodies[0].name, "wall2");
  user.press('Z', ctrl);
  EXPECT_EQ(user.scene().bodies[0].name, "wall");
  user.press('Y', ctrl);
  EXPECT_EQ(user.scene().bodies[0].name, "wall2");
}

TEST_F(Tools, TheClipboardHoldsSceneJson) {
  wall({32, 32}, {64, 64});
  user.press('X', ctrl);
  EXPECT_EQ(must(parse_scene(user.clipboard)).scene.bodies.size(), 1);
  EXPECT_THAT(user.scene().bodies, IsEmpty());
  user.move_to(user.on_screen({305, 210}));
  user.press('V', ctrl);
  EXPECT_EQ(user.box("wall"), box_at({288, 192}, {32, 32}));
  user.clipboard = R"({"kind": "ball", "position": [0, 0], "size": [9, 9]},)";
  user.press('V', ctrl);
  EXPECT_THAT(user.selected(), ElementsAre("ball"));
  user.clipboard = "shopping list";
  user.press('V', ctrl);
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Cannot paste"));
}

TEST_F(Tools, TheListSearchesHidesAndLocks) {
  wall({32, 32}, {96, 96});
  wall({160, 32}, {224, 96});
  user.click("left.bodies");
  user.click("bodies.1.hide");
  user.click("bodies.2.lock");
  user.drag_field({10, 10}, {300, 200});
  EXPECT_THAT(user.selected(), IsEmpty());
  user.click("bodies.2.row");
  user.press(key::del);
  user.press(key::left);
  EXPECT_EQ(user.box("wall2").min.x, 160);
  user.enter("bodies.search", "LL2");
  EXPECT_FALSE(user.shows("bodies.1.row"));
  EXPECT_TRUE(user.shows("bodies.2.row"));
}

TEST_F(Tools, NamesAreAnyTextButUnique) {
  wall({32, 32}, {96, 96});
  user.press(key::function(2));
  user.type("стена 墙 é %s%n##x");
  user.press(key::enter);
  EXPECT_THAT(user.selected(), ElementsAre("стена 墙 é %s%n##x"));
  for (const char32_t letter : {U'с', U'墙', U'é'}) EXPECT_NE(font_file_with(Face::regular, letter), nullptr);
  wall({160, 32}, {224, 96});
  user.enter("inspector.name", "стена 墙 é %s%n##x");
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("another body is named"));
  EXPECT_THAT(user.selected(), ElementsAre("wall"));
}

TEST_F(Tools, TheInspectorEditsAWholeSelection) {
  wall({32, 32}, {96, 96});
  wall({160, 128}, {192, 160});
  user.press('A', ctrl);
  user.enter("inspector.position.y", "300");
  user.enter("inspector.size.y", "8");
  user.click("inspector.one_way");
  EXPECT_EQ(user.box("wall"), box_at({32, 300}, {64, 8}));
  EXPECT_EQ(user.box("wall2"), box_at({160, 300}, {32, 8}));
  EXPECT_TRUE(user.body("wall").one_way && user.body("wall2").one_way);
  user.click("inspector.kind.open");
  user.click("inspector.kind.crate");
  user.enter("inspector.velocity.x", "1,25");
  EXPECT_EQ(user.body("wall2").velocity, hundredths(Vec2{125, 0}));
  EXPECT_FALSE(user.body("wall2").one_way);
}

TEST_F(Tools, AValueTypedBeforeClickingAnotherBodyGoesToTheFirst) {
  wall({160, 32}, {224, 96});
  wall({32, 32}, {96, 96});
  user.click("inspector.size.y");
  user.type("20");
  user.click_field({190, 60});
  EXPECT_EQ(user.box("wall2").size().y, 20);
  EXPECT_EQ(user.box("wall").size().y, 64);
}

TEST_F(Tools, AProblemSelectsItsCulpritAndOffersItsFix) {
  user.click("tabs.problems");
  user.click("problems.0.fix");
  EXPECT_THAT(user.selected(), ElementsAre("player"));
  user.enter("inspector.position.x", "-5");
  user.click("problems.0.fix");
  EXPECT_EQ(user.box("player").min.x, 0);
  user.enter("inspector.position.x", "86");
  wall({96, 0}, {208, 208});
  user.click("problems.0.row");
  EXPECT_THAT(user.selected(), ElementsAre("player", "wall"));
  user.click("problems.0.fix");
  EXPECT_EQ(user.box("player").max.x, 96);
  EXPECT_THAT(user.editor.problems.all(), IsEmpty());
}

TEST_F(Tools, FramesTheCollisionBoxAndTheColourKeyArePickedOnTheSheet) {
  const TempFolder folder;
  must(save_png(folder / "sheet.png", {{32, 16}, std::vector<Color>(512, {1, 2, 3})}));
  user.press('3');
  user.click_field({112, 112});
  user.send({.type = InputEvent::Type::drop, .text = (folder / "sheet.png").string()});
  user.settle();
  const auto texel = [&](Point at) { return user.editor.panels.sprite.camera.to_screen(at); };
  user.begin_drag(texel({0, 0}), texel({16, 16}));
  user.button(false);
  user.click("sprite.add");
  EXPECT_THAT(user.body("crate").art.frames,
              ElementsAre(Frame{{{0, 0}, {16, 16}}}, Frame{{{16, 0}, {32, 16}}}));
  user.click("sprite.Collision box");
  user.begin_drag(texel({20, 8}), texel({28, 16}));
  user.button(false);
  EXPECT_EQ(user.box("crate"), box_at({104, 112}, {16, 16}));
  EXPECT_EQ(user.body("crate").art.offset, (Vec2{-8, -16}));
  user.click("sprite.Colour key");
  user.click_at(texel({3, 3}));
  EXPECT_EQ(user.body("crate").art.color_key, (Color{1, 2, 3}));
  EXPECT_EQ(user.history().size(), 6);
}

}  // namespace
}  // namespace shadowbox
