// The palette, and types as the inspector shows and changes them.
#include <fmt/core.h>
#include "core/scene/body_types.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/shell/clipboard.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Palette : public testing::Test {
 protected:
  Palette() {
    user.size = {1280, 720};
    user.press('N', {.ctrl = true, .shift = true});
  }

  void place(const std::string& thing, Point at) {
    user.click("things." + thing);
    user.click_field(at);
  }
  /// The type Gem, with three bodies.
  void make_gems() {
    place("pickup", {104, 104});
    user.enter("inspector.name", "gem");
    user.enter("inspector.properties.add", "worth");
    user.click("inspector.make_type");
    user.click_field({168, 104});
    user.click_field({232, 104});
  }
  void select(std::string_view name) {
    user.press('V');
    user.click_field(to_rect(user.box(name)).centre());
  }
  Vec2 size_of(std::string_view name) { return user.box(name).size(); }

  Driver user;
};

TEST_F(Palette, ShowsTheThingsThatSuitTheModel) {
  for (const char* id : {"player", "crate", "lift", "spring", "door", "pickup", "key", "ladder"})
    EXPECT_TRUE(user.shows(std::string("things.") + id)) << id;
  user.editor.editing.change("",
                             {.rules = {{find_parameter("model"), static_cast<std::int64_t>(Model::swept)}}});
  user.press('V');
  EXPECT_FALSE(user.shows("things.spring") || user.shows("things.ladder"));
  EXPECT_TRUE(user.shows("things.lift"));
}

TEST_F(Palette, AKeyAndADoorFindEachOtherInEitherOrder) {
  place("key", {40, 40});
  place("door", {100, 100});
  place("door", {200, 100});
  EXPECT_THAT(user.body("door").needs.names, ElementsAre("key"));
  EXPECT_TRUE(user.body("door2").needs.all);
  place("key", {300, 40});
  EXPECT_EQ(user.body("door2").needs, (Needs{false, {"key2"}}));
}

TEST_F(Palette, ChangingATypeChangesItsBodiesButForWhatTheyOverride) {
  make_gems();
  select("gem2");
  user.enter("inspector.size.x", "30");
  user.click("things.types.0");
  user.enter("inspector.size.y", "8");
  user.enter("inspector.properties.0.value", "5");
  EXPECT_EQ(user.box("gem"), box_at({96, 104}, {16, 8})) << "its feet stay";
  EXPECT_EQ(size_of("gem2"), (Vec2{30, 16}));
  EXPECT_EQ(size_of("gem3"), (Vec2{16, 8}));
  EXPECT_EQ(user.body("gem2").properties, (Properties{{"worth", "5"}}));
  user.press('Z', ctrl);
  user.press('Z', ctrl);
  EXPECT_EQ(user.box("gem"), box_at({96, 96}, {16, 16}));
}

TEST_F(Palette, TheInspectorListsOverridesAndResetsThemOrGivesThemToTheType) {
  make_gems();
  select("gem2");
  EXPECT_FALSE(user.shows("inspector.overrides.0.reset"));
  user.enter("inspector.size.x", "30");
  user.enter("inspector.properties.0.value", "50");
  EXPECT_FALSE(user.shows("inspector.properties.0.remove"));
  user.click("inspector.overrides.1.give");
  EXPECT_EQ(user.body("gem").properties, (Properties{{"worth", "50"}}));
  EXPECT_EQ(size_of("gem"), (Vec2{16, 16}));
  user.click("inspector.overrides.0.reset");
  EXPECT_EQ(size_of("gem2"), (Vec2{16, 16}));
  EXPECT_FALSE(user.shows("inspector.overrides.0.reset"));
}

TEST_F(Palette, ATypeIsRenamedAndDeletedWithNoChangeToItsBodies) {
  make_gems();
  user.click("things.types.0");
  user.enter("inspector.name", "100% ##Ruby");
  EXPECT_EQ(user.body("gem3").type, "100% ##Ruby");
  user.click("inspector.delete");
  EXPECT_TRUE(user.scene().types.empty());
  EXPECT_EQ(user.body("gem3").type, "");
  EXPECT_EQ(user.body("gem3").properties, (Properties{{"worth", "true"}}));
  EXPECT_EQ(user.editor.tools.kind(), ToolKind::select);
}

TEST_F(Palette, APasteBringsItsTypeToAnotherScene) {
  make_gems();
  user.press('C', ctrl);
  const BodyType gem = user.scene().types.at(0);
  user.editor.opener.adopt({{new_scene(Model::swept)}});
  user.editor.debugger.set_mode(Mode::edit);
  user.press('V', ctrl);
  EXPECT_THAT(user.scene().types, ElementsAre(gem));
  EXPECT_EQ(user.scene().bodies.at(0).type, "Gem");
}

TEST_F(Palette, TheFieldHasHalfOfTheWindowAndStaysWhereItIsWhenTabsChange) {
  place("player", {104, 104});
  const Point field = user.editor.view.camera().viewport.size();
  EXPECT_GE(field.x * field.y, 1280 * 720 / 2);
  EXPECT_FALSE(user.shows("rules.model.open") || user.shows("pair.section"));
  const Point corner = user.on_screen({600, 400});
  for (const char* tab : {"problems", "sprite", "check", "history", "close"}) {
    user.click(std::string("tabs.") + tab);
    EXPECT_LT(length(user.on_screen({600, 400}) - corner), 0.01) << tab;
  }
}

TEST_F(Palette, ProjectionsComeWhenAskedForOrWhenADragEndsInAnOverlap) {
  place("wall", {304, 304});
  place("crate", {112, 112});
  user.press('V');
  const Point corner = user.on_screen({});
  user.drag_field({112, 112}, {200, 200});
  EXPECT_FALSE(user.shows("pair.verdict"));
  user.drag_field({200, 200}, {290, 290});
  EXPECT_TRUE(user.shows("pair.verdict"));
  EXPECT_THAT(user.words(), testing::Contains("X"));
  EXPECT_EQ(user.on_screen({}), corner);
  user.drag_field({280, 280}, {100, 100});
  EXPECT_FALSE(user.shows("pair.verdict"));
  user.press('X');
  EXPECT_TRUE(user.shows("pair.verdict"));
  EXPECT_TRUE(user.editor.preferences.show_projections);
}

class MapPalette : public testing::Test {
 protected:
  MapPalette() {
    folder.write("coin.tx",
                 R"(<template><object name="penny" type="Coin" width="8" height="8"/></template>)");
    folder.write(
        "m.tmx",
        R"(<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16" nextobjectid="9">
 <objectgroup id="1" name="solid"><object id="1" type="Wall" x="0" y="300" width="320" height="20"/></objectgroup>
 <objectgroup id="2" name="things">
  <object id="2" type="Player" x="8" y="280" width="8" height="20"/>
  <object id="3" template="coin.tx" x="64" y="64"/>
  <object id="4" type="Saw" x="160" y="268" width="32" height="32"/>
 </objectgroup>
</map>)");
    reopen();
  }
  void reopen() {
    user.editor.opener.adopt(must(open_scene((folder / "m.tmx").string())));
    user.editor.debugger.set_mode(Mode::edit);
    user.press('V');
  }
  void hold(std::string_view type) {
    user.click(fmt::format("things.types.{}", find_type(user.scene(), type) - user.scene().types.data()));
  }
  std::string save() {
    user.press('M', ctrl);
    std::string text =
        user.editor.prompts.questions.empty() ? "" : user.editor.prompts.questions.front().text;
    if (!text.empty()) user.press(key::enter);
    return text;
  }

  TempFolder folder;
  Driver user;
};

TEST_F(MapPalette, ANewBodyIsSavedAsItsSiblingsAre) {
  hold("Coin");
  user.click_field({132, 132});
  save();
  EXPECT_THAT(folder.read("m.tmx"), HasSubstr(R"(<object id="9" template="coin.tx" x="128" y="128"/>)"));
  EXPECT_FALSE(user.editor.editing.document().modified());
}

TEST_F(MapPalette, ATypeThatIsKeptForTheGameChangesNoObjectAndHoldsWhenTheMapIsOpenedAgain) {
  const std::string map = folder.read("m.tmx");
  hold("Saw");
  user.enter("inspector.size.x", "20");
  user.enter("inspector.path.x", "48");
  user.click("inspector.share_type");
  const Body saw = user.body("Saw");
  EXPECT_EQ(at_start(saw).bounds(), box_at({166, 268}, {20, 32}));
  EXPECT_THAT(save(), testing::Not(HasSubstr("Saw")));
  EXPECT_EQ(folder.read("m.tmx"), map);
  reopen();
  EXPECT_EQ(user.body("Saw"), saw);
}

TEST_F(MapPalette, KeepingATypeNeverMovesAnObjectOrItsBodyWhateverTheProjectHadForIt) {
  const std::string map = folder.read("m.tmx");
  for (const char* model : {"platformer", "swept"}) {
    for (const char* hitbox : {"", R"(, "inset": [2, 4, 2, 10])", R"(, "size": [24, 10])",
                               R"(, "size": [24, 10], "offset": [3, 12])"}) {
      SCOPED_TRACE(fmt::format("{}{}", model, hitbox));
      folder.write(
          "shadowbox.project.json",
          fmt::format(R"({{"rules": {{"model": "{}"}}, "types": {{"Saw": {{"kind": "hazard"{}}}}}}})", model,
                      hitbox));
      reopen();
      hold("Saw");
      user.enter("inspector.size.x", "14");
      user.enter("inspector.size.y", "6");
      const Body saw = user.body("Saw");
      user.click("inspector.share_type");
      EXPECT_EQ(user.body("Saw"), saw);
      EXPECT_EQ(folder.read("shadowbox.project.json").find("inset") != std::string::npos,
                hitbox[0] != 0 && hitbox[3] == 'i');
      EXPECT_EQ(save(), "");
      user.press('Z', ctrl);
      user.press('Z', ctrl);
      save();
      ASSERT_EQ(folder.read("m.tmx"), map);
      reopen();
      EXPECT_EQ(user.body("Saw"), saw);
    }
  }
}

TEST_F(MapPalette, AProjectsTypeFindsATemplateThatHasNoClass) {
  folder.write("coin.tx", R"(<template><object width="8" height="8"/></template>)");
  folder.write("shadowbox.project.json", R"({"types": {"Coin": {"kind": "hazard", "size": [4, 2]}}})");
  reopen();
  const auto coin = std::ranges::find(user.scene().bodies, "coin", &Body::type);
  ASSERT_NE(coin, user.scene().bodies.end());
  EXPECT_EQ(coin->kind, Kind::hazard);
  EXPECT_EQ(at_start(*coin).bounds(), box_at({66, 70}, {4, 2}));
}

TEST_F(MapPalette, ARenamedClassIsNotKeptForTheGame) {
  user.editor.editing.change("Rename", rename_type(user.scene(), "Saw", "Blade"));
  user.editor.opener.share_type("Blade");
  EXPECT_THAT(user.editor.prompts.questions.front().text, HasSubstr("would not apply"));
  EXPECT_FALSE(std::filesystem::exists(folder / "shadowbox.project.json"));
  user.settle();
  user.press(key::enter);
  save();
  EXPECT_TRUE(user.editor.editing.document().modified());
}

TEST_F(MapPalette, ANewBodyStandsOnTheFloorAndPatrolsAsItWillOnceTheMapIsOpenedAgain) {
  folder.write("shadowbox.project.json", R"({"rules": {"model": "platformer"},
    "types": {"Goo": {"kind": "hazard", "size": [16, 16], "patrol": "floor", "speed": 0.5}}})");
  reopen();
  hold("Goo");
  user.click_field({104, 297});
  const Body goo = user.scene().bodies.back();
  EXPECT_EQ(at_start(goo).bounds().max.y, 300);
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  reopen();
  const auto again = std::ranges::find(user.scene().bodies, "Goo", &Body::type);
  ASSERT_NE(again, user.scene().bodies.end());
  EXPECT_FALSE(goo.path.empty());
  EXPECT_EQ(again->path, goo.path);
}

class MapPatrol : public MapPalette {
 protected:
  MapPatrol() {
    folder.write("shadowbox.project.json", R"({"rules": {"model": "platformer"},
      "types": {"Saw": {"kind": "hazard", "patrol": "floor", "speed": 0.5}}})");
    reopen();
  }
};

TEST_F(MapPatrol, ABodyThatIsDraggedOrNudgedPatrolsFromItsNewPlace) {
  EXPECT_THAT(user.body("Saw").path, ElementsAre(Vec2{128, 0}, Vec2{-160, 0}, Vec2{}));
  user.click_field({176, 284});
  user.editor.tools.press({{176, 284}});
  user.editor.tools.move(Pointer{.at = {112, 284}, .ctrl = true});
  user.editor.tools.release();
  EXPECT_THAT(user.body("Saw").path, ElementsAre(Vec2{192, 0}, Vec2{-96, 0}, Vec2{}));
  user.editor.tools.nudge({1, 0});
  user.editor.tools.end_nudge();
  const Body saw = user.body("Saw");
  EXPECT_THAT(saw.path, ElementsAre(Vec2{191, 0}, Vec2{-97, 0}, Vec2{}));
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  reopen();
  EXPECT_EQ(user.body("Saw"), saw);
}

TEST_F(MapPatrol, ACopyAndABodyWhosePositionIsTypedPatrolAsTheSavedMapDoes) {
  user.editor.selection = Selection({user.body("Saw").id});
  user.editor.editing.change("Position", change_bodies(user.scene(), user.editor.selection,
                                                       [](Body& body) { body.position.x -= 64; }));
  EXPECT_THAT(user.body("Saw").path, ElementsAre(Vec2{192, 0}, Vec2{-96, 0}, Vec2{}));
  duplicate_selection(user.editor);
  user.editor.tools.nudge(user.body("Saw").position + Vec2{50, 0} - user.scene().bodies.back().position);
  user.editor.tools.end_nudge();
  const Body copy = user.scene().bodies.back();
  EXPECT_THAT(copy.path, ElementsAre(Vec2{142, 0}, Vec2{-146, 0}, Vec2{}));
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  reopen();
  const auto again = std::ranges::find(user.scene().bodies, copy.position, &Body::position);
  ASSERT_NE(again, user.scene().bodies.end());
  EXPECT_EQ(again->path, copy.path);
}

TEST_F(MapPatrol, ACopyKeepsAPathThatWasDrawn) {
  for (const Vec2 stop : {Vec2{0, -20}, Vec2{20, 0}}) {
    user.editor.selection = Selection({user.body("Saw").id});
    user.editor.editing.change(
        "Path", change_bodies(user.scene(), user.editor.selection, [&](Body& body) { body.path = {stop}; }));
    const std::size_t count = user.scene().bodies.size();
    duplicate_selection(user.editor);
    ASSERT_EQ(user.scene().bodies.size(), count + 1);
    EXPECT_THAT(user.scene().bodies.back().path, ElementsAre(stop));
  }
}

TEST_F(MapPatrol, ABodyStandsStillOffItsFloorAndPatrolsAgainOnIt) {
  const Body saw = user.body("Saw");
  user.editor.selection = Selection({saw.id});
  user.editor.tools.nudge({0, -100});
  user.editor.tools.end_nudge();
  EXPECT_THAT(user.body("Saw").path, testing::IsEmpty());
  user.editor.tools.nudge({0, 100});
  user.editor.tools.end_nudge();
  EXPECT_EQ(user.body("Saw"), saw);
}

TEST_F(MapPatrol, AMoveKeepsAPathThatWasDrawnAndThePatrolOfABodyThatGoesWithItsFloor) {
  const Body saw = user.body("Saw");
  user.editor.selection = Selection({user.body("Wall").id, saw.id});
  user.editor.tools.nudge({0, -100});
  user.editor.tools.end_nudge();
  EXPECT_EQ(user.body("Saw").path, saw.path);

  user.editor.selection = Selection({saw.id});
  user.editor.editing.change("Path", change_bodies(user.scene(), user.editor.selection, [](Body& body) {
                               body.path = {{0, -20}};
                             }));
  user.editor.tools.nudge({5, 0});
  user.editor.tools.end_nudge();
  EXPECT_THAT(user.body("Saw").path, ElementsAre(Vec2{0, -20}));
}

TEST_F(MapPalette, AProjectsTypeWithNoSiblingIsSavedWithItsClassAndTheBoxThatItsHitboxIsIn) {
  folder.write("shadowbox.project.json", R"({"types": {"Goo": {"kind": "hazard", "inset": [2, 4, 2, 0]}}})");
  reopen();
  hold("Goo");
  user.drag_field({32, 128}, {96, 144});
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  EXPECT_THAT(folder.read("m.tmx"), HasSubstr(R"(type="Goo" x="30" y="124" width="68" height="20")"));
}

}  // namespace
}  // namespace shadowbox
