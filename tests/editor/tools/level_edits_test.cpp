// Erasing, resizing, moving and pasting, as they look.
#include <gmock/gmock.h>
#include "core/io/scene_file.hpp"
#include "editor/document/clips.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/pasting.hpp"
#include "tests/editor/document/level_judge.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

class LevelEdits : public testing::Test {
 protected:
  LevelEdits() {
    user.size.y = 2600;  // No panel needs scrolling.
    open("meadow");
  }

  void open(const std::string& source) {
    user.editor.opener.adopt(must(open_scene(source)));
    user.press(key::function(3));
    before = user.scene();
  }
  void resize(Vec2 size, Vec2 anchor) {
    user.editor.editing.change("resize", must(resize_field(user.scene(), size, anchor)));
  }
  /// What is in an area, and no more.
  void select(const Box& area) {
    user.editor.selection = {};
    for (const Body& body : user.scene().bodies) {
      if (contains(area, at_start(body).bounds())) user.editor.selection.add(body.id);
    }
  }
  void paste_at(Point at) {
    user.move_to(user.on_screen(at));
    user.press('V', ctrl);
  }
  void expect_moved_by(Vec2 by) {
    EXPECT_TRUE(pictures_in(user.scene()) == pictures_in(before, by));
    EXPECT_TRUE(pixels_in(user.scene()) == pixels_in(before, by));
  }
  bool is_wall(Spot spot) { return pixels_in(user.scene()).contains({spot, "wall"}); }
  std::vector<std::string> pictures_at(Spot spot) { return pictures_in(user.scene())[spot]; }
  const Backdrop::Content& content() { return layers_of(user.scene().field); }

  /// Meadow's first hill, of two slopes and a box.
  static constexpr Box hill{{80, 224}, {176, 240}};
  TempFolder folder;
  Driver user;
  Scene before;
};

TEST_F(LevelEdits, TheToolsAreOneRowWithTheirWordsAt1280) {
  user.size = {1280, 720};
  user.press('B');
  for (const auto& [name, area] : user.ui.landmarks()) {
    if (!name.starts_with("toolbar.")) continue;
    EXPECT_EQ(area.min.y, user.area("toolbar.edit").min.y) << name;
    EXPECT_TRUE(area.max.x < 1280 && area.size().x > 50) << name;
  }
}

TEST_F(LevelEdits, PaintBeginsWithTheLevelsOwnGroundAndCanLayPlainWalls) {
  user.press('B');
  user.click_field({40, 40});
  EXPECT_TRUE(is_wall({32, 32}));
  EXPECT_THAT(pictures_at({32, 32}), SizeIs(1));
  user.click("palette.plain");
  user.click("palette.rectangle");
  user.drag_field({72, 24}, {104, 40});
  EXPECT_EQ(at_start(user.scene().bodies.back()).bounds(), (Box{{64, 16}, {112, 48}}));
  EXPECT_THAT(pictures_at({64, 16}), SizeIs(0));
  user.press('E');
  user.modifiers = shift;
  user.drag_field({40, 24}, {104, 40});
  expect_moved_by({});
  EXPECT_THAT(user.history(), ElementsAre("Paint tiles", "Paint walls", "Erase"));
}

TEST_F(LevelEdits, EraseTakesACoinAndLeavesALockedLayer) {
  user.press('E');
  user.click_field({504, 72});
  EXPECT_FALSE(find_named_body(user.scene(), "pickup"));
  user.click("layers.2.lock");
  user.click_field({8, 280});
  EXPECT_TRUE(is_wall({0, 272}));
}

TEST_F(LevelEdits, EraseTakesAnLdtkWallWithItsPictureAndThenTheSky) {
  open(write_ldtk_level(folder));
  ASSERT_THAT(pictures_at({48, 32}), SizeIs(3));
  user.press('E');
  user.click_field({52, 36});
  EXPECT_FALSE(is_wall({48, 32}));
  EXPECT_TRUE(is_wall({48, 40}));
  EXPECT_EQ(pictures_at({48, 32}), pictures_at({0, 0}));
  EXPECT_THAT(pictures_at({49, 33}), SizeIs(0));
  EXPECT_THAT(pictures_at({48, 40}), SizeIs(2));
  user.click_field({52, 36});
  EXPECT_THAT(pictures_at({48, 32}), SizeIs(0));
}

TEST_F(LevelEdits, AHiddenLayersWallGoesWithThePictureThatShowsIt) {
  Scene scene = before;
  Backdrop::Content layers = layers_of(scene.field);
  Layer art = layers.layers[2];
  std::tie(art.name, art.id, art.role) = std::tuple{"Art", 7, Role::ignore};
  layers.layers[2].hidden = true;
  layers.layers.push_back(art);
  scene.field = with_layers(scene.field, layers);
  user.editor.opener.adopt({{scene}});
  user.press(key::function(3));
  select({{0, 256}, {640, 288}});
  user.press(key::del);
  EXPECT_THAT(pictures_at({0, 272}), SizeIs(0));
  user.press('E');
  user.click_field({632, 104});
  EXPECT_FALSE(is_wall({624, 96}));
  EXPECT_THAT(pictures_at({624, 96}), SizeIs(0));
}

TEST_F(LevelEdits, SavingToAnLdtkLevelSaysSoAndOffersTwoWaysOn) {
  open(write_ldtk_level(folder));
  const std::string bytes = folder.read("cave.ldtk");
  for (const auto& [button, file] :
       {std::pair{"question.Export for Tiled…", "cave.tmx"}, {"question.Save as a scene…", "cave.json"}}) {
    user.press('M', ctrl);
    EXPECT_EQ(user.question(), "LDtk levels are not written back");
    user.click(button);
    user.editor.prompts.choose_file(folder / file);
    user.editor.prompts.dismiss();
    user.settle();
    EXPECT_TRUE(pixels_in(must(open_scene((folder / file).string())).file.scene) == pixels_in(before));
  }
  EXPECT_EQ(folder.read("cave.ldtk"), bytes);
}

TEST_F(LevelEdits, AnAnchorAtTheBottomGivesMoreSkyInOneStep) {
  user.click("field.anchor7");
  user.enter("field.size.y", "448");
  EXPECT_EQ(user.scene().field.size, (Vec2{640, 448}));
  expect_moved_by({0, 160});
  EXPECT_THAT(user.history(), ElementsAre("Resize the field"));
  user.press('B');
  user.click_field({8, 8});
  EXPECT_TRUE(is_wall({0, 0}));
}

TEST_F(LevelEdits, EveryAnchorKeepsTheLevelWholeAndComesBack) {
  for (const std::string& source : {std::string("meadow"), write_ldtk_level(folder)}) {
    for (int anchor = 0; anchor < 9; ++anchor) {
      for (const int by : {32, -32}) {
        open(source);
        resize(before.field.size + Vec2{by, by}, {anchor % 3, anchor / 3});
        expect_moved_by(Vec2{anchor % 3, anchor / 3} * (by / 2));
        resize(before.field.size, {anchor % 3, anchor / 3});
        ASSERT_EQ(scene_json(user.scene()), scene_json(before));
      }
    }
  }
}

TEST_F(LevelEdits, ShrinkingSaysWhatIsOutsideAndKeepsItUntilAsked) {
  EXPECT_FALSE(user.shows("field.crop"));
  user.enter("field.size.x", "480");
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Outside the field, and kept: 4 bodies and"));
  expect_moved_by({});
  user.click("field.crop");
  auto pictures = pictures_in(before);
  auto pixels = pixels_in(before);
  std::erase_if(pictures, [](const auto& entry) { return entry.first.first >= 480; });
  std::erase_if(pixels, [](const auto& entry) { return entry.first.first >= 480; });
  EXPECT_TRUE(pictures_in(user.scene()) == pictures);
  EXPECT_TRUE(pixels_in(user.scene()) == pixels);
  EXPECT_FALSE(user.shows("field.crop"));
}

TEST_F(LevelEdits, AResizePastTheLimitsIsRefused) {
  user.editor.editing.change("far", add_bodies(before, {new_body(Kind::crate, {999'990, 0})}));
  EXPECT_FALSE(resize_field(user.scene(), {800, 288}, {2, 0}));
}

TEST_F(LevelEdits, SelectAllAndDragKeepsTheLevelWhole) {
  resize({640, 448}, {});
  user.press('A', ctrl);
  user.drag_field({100, 270}, {101, 431});
  expect_moved_by({0, 160});
  open(write_ldtk_level(folder));
  user.press('A', ctrl);
  user.press(key::down);
  expect_moved_by({0, 8});
}

TEST_F(LevelEdits, ALayerGrowsToTakeTheWallsAndTilesThatAreMoved) {
  resize({640, 448}, {});
  user.editor.view.fit();
  select({{0, 256}, {640, 288}});
  user.editor.editing.change("move", move_bodies(user.scene(), user.editor.selection, {-16, 160}));
  EXPECT_TRUE(is_wall({-16, 416}) && !is_wall({0, 256}));
  EXPECT_EQ(pictures_at({-16, 432}), (pictures_in(before)[{0, 272}]));
  user.press('Z', ctrl);
  user.press('B');
  user.press('R');
  user.drag_field({8, 264}, {24, 280});
  user.drag_field({8, 264}, {8, 424});
  EXPECT_TRUE(is_wall({16, 432}) && !is_wall({16, 272}));
}

TEST_F(LevelEdits, AHillIsPastedWithItsTilesOnItsOwnLayer) {
  select(hill);
  user.press('C', ctrl);
  paste_at({130, 41});
  EXPECT_EQ(user.selected().size(), 3);
  EXPECT_EQ(content().layers.size(), 3);
  EXPECT_EQ(content().sheets.size(), 1);
  for (int x = 80; x < 176; x += 16)
    EXPECT_THAT(pictures_at({x, 32}), ElementsAre(pictures_at({x, 224}).back()));
  user.press(key::del);
  expect_moved_by({});
}

TEST_F(LevelEdits, AWholeLevelIsPastedInAnotherWindowWithItsScenery) {
  user.press('A', ctrl);
  user.press('C', ctrl);
  user.editor.copied = {};
  user.press('N', {.ctrl = true, .shift = true});
  paste_at({320, 176});
  expect_moved_by({0, 32});
  EXPECT_THAT(user.history(), ElementsAre("Paste"));
}

TEST_F(LevelEdits, TheBuiltInTilesAreInHandOnceTheyAreAdded) {
  user.press('N', {.ctrl = true, .shift = true});
  user.press('B');
  user.click("palette.builtin");
  user.click_field({40, 40});
  EXPECT_THAT(pictures_at({32, 32}), SizeIs(1));
}

TEST_F(LevelEdits, ADuplicateLandsBesideItsOriginal) {
  select(hill);
  user.press('D', ctrl);
  EXPECT_TRUE(is_wall({200, 224}));
  user.press(key::del);
  expect_moved_by({});
}

TEST_F(LevelEdits, TheMarqueesTilesAreCutAndPastedWithTheirCoins) {
  user.press('B');
  user.press('R');
  user.drag_field({456, 72}, {552, 88});
  user.press('X', ctrl);
  EXPECT_FALSE(find_named_body(user.scene(), "pickup2"));
  paste_at({504, 80});
  expect_moved_by({});
}

TEST_F(LevelEdits, APasteOntoALockedLayerSaysSo) {
  select(hill);
  user.press('C', ctrl);
  user.editor.editing.change("lock", change_layer(before, 2, [](Layer& layer) { layer.locked = true; }));
  paste_at({130, 41});
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("\"Ground\" is locked"));
  expect_moved_by({});
}

TEST_F(LevelEdits, ATilesetWhoseTilesCollideOtherwiseIsNotShared) {
  select(hill);
  const Scene clip = clip_of(before, user.editor.selection);
  Scene other = new_scene(Model::platformer);
  Sheet sheet = builtin_sheet();
  for (auto& [corner, traits] : sheet.traits) traits.role = Role::hazard;
  apply(add_sheet(other, sheet), other);
  apply(must(paste_clip(other, clip, {})).edit, other);
  EXPECT_THAT(layers_of(other.field).sheets, SizeIs(2));
  EXPECT_TRUE(pixels_in(other) == pixels_in(clip));
}

/// What a cut takes out of one level is what a paste of its text puts into another.
TEST_F(LevelEdits, APasteElsewhereHasThePicturesAndPixelsThatWereCut) {
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const Scene whole = must(open_scene(round % 4 == 0 ? write_ldtk_level(folder) : "meadow")).file.scene;
    Selection some;
    Scene chosen;
    for (const Body& body : whole.bodies) {
      if (body.kind == Kind::player || random.one_in(2)) continue;
      some.add(body.id);
      chosen.bodies.push_back(body);
    }
    Scene rest = whole;
    apply(delete_bodies(whole, some), rest);
    const Vec2 by = random.point(-20, 20) * 16;
    auto cut = pictures_in(whole, by);
    for (const auto& [spot, left] : pictures_in(rest, by)) {
      for (const std::string& picture : left) cut[spot].erase(std::ranges::find(cut[spot], picture));
    }
    std::erase_if(cut, [](const auto& entry) { return entry.second.empty(); });

    Scene other = new_scene(Model::platformer);
    Scene clip = must(parse_clip(scene_json(clip_of(whole, some)), ""));
    relate_pasted(clip, {}, other);
    apply(must(paste_clip(other, clip, by + random.point(-3, 3) * (cut.empty() ? 0 : 1))).edit, other);
    other = must(parse_scene(scene_json(other))).scene;
    ASSERT_TRUE(pictures_in(other) == cut) << round;
    ASSERT_TRUE(pixels_in(other) == pixels_in(chosen, by)) << round;
    for (const Body& body : other.bodies)
      ASSERT_FALSE(body.art.image.empty()) << "a grey box in round " << round;

    const Backdrop::Content first = layers_of(other.field);
    apply(must(paste_clip(other, clip, {})).edit, other);
    ASSERT_EQ(layers_of(other.field).layers.size(), first.layers.size());
    ASSERT_EQ(layers_of(other.field).sheets.size(), first.sheets.size());
  }
}

TEST_F(LevelEdits, TheJumpsLabelCountsInTheMapsCellsAndCoversNoBody) {
  user.editor.preferences.grid = 5;
  user.editor.preferences.show_jump = true;
  for (int zooms = 0; zooms < 3; ++zooms) {
    user.editor.actions[zooms == 0 ? "fit" : "zoom_in"].run();
    user.settle();
    int labels = 0;
    for (const DrawList::Item& item : user.ui.picture().items()) {
      const Text* text = std::get_if<Text>(&item);
      if (text == nullptr || text->text.find("px up") == std::string::npos) continue;
      ++labels;
      const int height = std::stoi(text->text.substr(text->text.find(':') + 1));
      EXPECT_NEAR(std::stod(text->text.substr(text->text.find('(') + 1)), height / 16.0, 0.1);
      const Rect area{text->at, text->at + lay_out(text->text, text->size).size};
      for (const Body& body : user.scene().bodies)
        EXPECT_FALSE(area.meets(user.editor.view.camera().to_screen(at_start(body).bounds()))) << body.name;
    }
    EXPECT_EQ(labels, 1);
  }
}

}  // namespace
}  // namespace shadowbox
