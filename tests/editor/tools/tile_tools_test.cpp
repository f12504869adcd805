#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <set>
#include <sstream>
#include "core/io/scene_file.hpp"
#include "core/scene/tiles/terrain.hpp"
#include "editor/document/art_edits.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/sprites.hpp"
#include "editor/files/art_files.hpp"
#include "editor/files/listing.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

class Tiles : public testing::Test {
 protected:
  Tiles() {
    user.editor.opener.create(Model::platformer);
    user.settle();
    user.press('B');
    user.click("palette.builtin");
  }

  static Point middle(Vec2 cell) { return to_point(cell * 16) + Point{8, 8}; }
  void hold(Vec2 tile) {
    user.editor.tools.tiles.hold({{1, 1}, {Swatch{0, builtin_sheet().source_at(tile)}}});
  }
  void drag(Vec2 from, Vec2 to) { user.drag_field(middle(from), middle(to)); }
  const Backdrop::Content& content() { return layers_of(user.scene().field); }
  const Tile& tile(Vec2 cell) {
    return content().tiles.at(content().layers[0].cells[content().layers[0].index_of(cell)] - 1);
  }
  std::size_t count() {
    std::size_t all = 0;
    content().layers[0].cells.each([&](std::size_t, std::uint32_t) { ++all; });
    return all;
  }
  std::vector<Box> boxes() {
    std::vector<Box> all;
    for (const Body& body : user.scene().bodies) all.push_back(at_start(body).bounds());
    return all;
  }

  static constexpr Vec2 block{6, 0};
  Driver user;
};

TEST_F(Tiles, AStrokePaintsItsCollisionAndIsOneStep) {
  hold(block);
  const std::string before = scene_json(user.scene());
  drag({2, 5}, {6, 5});
  EXPECT_THAT(boxes(), testing::ElementsAre(Box{{32, 80}, {112, 96}}));
  user.press('E');
  drag({4, 4}, {4, 6});
  EXPECT_THAT(boxes(), testing::UnorderedElementsAre(Box{{32, 80}, {64, 96}}, Box{{80, 80}, {112, 96}}));
  EXPECT_EQ(user.editor.editing.history().steps().back().reverse.painting.cells.size(), 1);
  EXPECT_FALSE(user.editor.editing.history().steps().back().reverse.field);
  user.press('Z', ctrl);
  user.press('Z', ctrl);
  EXPECT_EQ(scene_json(user.scene()), before);
}

TEST_F(Tiles, ATerrainChoosesItsEdgesAndMendsThemAfterTheEraser) {
  user.click("palette.terrain0");
  user.press('P');
  drag({2, 2}, {6, 6});
  EXPECT_EQ(content().traits_of(tile({2, 2})).joins, 0b00011100);
  EXPECT_EQ(content().traits_of(tile({3, 3})).joins, 0b11111111);
  user.press('E');
  user.click_field(middle({4, 4}));
  EXPECT_EQ(content().traits_of(tile({3, 3})).joins, 0b11110111);
}

TEST_F(Tiles, FillStopsAtOtherTiles) {
  hold(block);
  drag({3, 0}, {3, 29});
  hold({0, 1});
  user.press('F');
  user.click_field(middle({1, 1}));
  EXPECT_EQ(count(), 4 * 30);
  EXPECT_EQ(boxes().size(), 1);
}

TEST_F(Tiles, AShapeTurnsWithItsTileAndFourTurnsAreNone) {
  hold({5, 0});  // The lower half.
  user.press('Z');
  user.click_field(middle({1, 1}));
  EXPECT_THAT(boxes(), testing::ElementsAre(Box{{16, 16}, {24, 32}}));
  user.press('X');
  user.click_field(middle({1, 1}));
  EXPECT_THAT(boxes(), testing::ElementsAre(Box{{24, 16}, {32, 32}}));
  const Pattern two{{2, 1}, {Swatch{0, {}, flip_y}, std::nullopt}};
  EXPECT_EQ(two.turned(Turn::clockwise).turned(Turn::clockwise).swatches,
            two.turned(Turn::flip_across).turned(Turn::flip_down).swatches);
  EXPECT_EQ(two.turned(Turn::clockwise).turned(Turn::anticlockwise).swatches, two.swatches);
}

TEST_F(Tiles, ASelectionMovesWithItsCoinsAndTheEyedropperTakesThem) {
  hold({9, 0});
  user.click_field(middle({1, 1}));
  EXPECT_EQ(user.body("pickup").art.frames[0].rect, builtin_sheet().source_at({9, 0}));
  hold(block);
  user.click_field(middle({1, 2}));
  user.press('R');
  drag({1, 1}, {2, 2});
  drag({1, 1}, {5, 1});
  EXPECT_THAT(boxes(), testing::UnorderedElementsAre(Box{{82, 18}, {94, 30}}, Box{{80, 32}, {96, 48}}));
  user.press('I');
  drag({5, 1}, {5, 2});
  user.click_field(middle({9, 9}));
  EXPECT_EQ(boxes().size(), 4);
}

TEST_F(Tiles, AWallTakesItsTilesAlongWhenItIsMovedOrDeleted) {
  hold(block);
  drag({2, 5}, {4, 5});
  user.press('V');
  user.drag_field(middle({3, 5}), middle({6, 8}) + Point{3, 2});
  EXPECT_THAT(boxes(), testing::ElementsAre(Box{{80, 128}, {128, 144}}));
  EXPECT_EQ(count(), 3);
  EXPECT_EQ(tile({5, 8}).source, builtin_sheet().source_at(block));
  user.press(key::del);
  EXPECT_EQ(count(), 0);
}

TEST_F(Tiles, ARoleReachesTheTilesThatArePaintedAlready) {
  hold({0, 1});
  drag({2, 5}, {4, 5});
  EXPECT_TRUE(boxes().empty());
  user.editor.editing.change("role", change_sheet(user.scene(), 0, [](Sheet& sheet) {
                               sheet.traits_for({0, 16}).role = Role::hazard;
                             }));
  EXPECT_EQ(user.box("hazard"), (Box{{32, 80}, {80, 96}}));
  user.editor.editing.change("role",
                             change_layer(user.scene(), 0, [](Layer& layer) { layer.role = Role::ignore; }));
  EXPECT_TRUE(boxes().empty());
}

TEST_F(Tiles, LayersAreAddedLockedAndBroughtInFront) {
  hold(block);
  user.click_field(middle({1, 1}));
  user.click("layers.add");
  user.enter("layers.name", "Leaves");
  user.click("layers.raise");
  user.click("layers.1.lock");
  user.click_field(middle({2, 2}));
  EXPECT_EQ(user.editor.prompts.notice, "This layer is locked");
  const Layer top = layers_of(must(parse_scene(scene_json(user.scene()))).scene.field).layers.at(1);
  EXPECT_TRUE(top.name == "Leaves" && top.in_front && top.locked && top.cells.is_blank());
}

TEST_F(Tiles, AStrokeChangesFewLinesOfTheFile) {
  hold(block);
  drag({0, 20}, {30, 20});
  const std::string before = scene_json(user.scene());
  user.click_field(middle({7, 3}));
  std::istringstream after(scene_json(user.scene()));
  int changed = 0;
  for (std::string line; std::getline(after, line);)
    changed += before.find(line + '\n') == std::string::npos ? 1 : 0;
  EXPECT_EQ(changed, 3);  // The row, its body, and a comma before that.
}

/// Whatever is done, the bodies cover just what the tiles say, and undoing it all brings back the bytes.
TEST_F(Tiles, TheCollisionAlwaysAgreesWithTheTiles) {
  const std::string first = scene_json(user.scene());
  const std::size_t steps = user.editor.editing.history().done();
  const auto covered = [](const Scene& scene) {
    std::multiset<std::tuple<Role, std::int32_t, std::int32_t>> pixels;
    for (const Body& body : scene.bodies) {
      const Box box = at_start(body).bounds();
      for (Vec2 at = box.min; at.y < box.max.y; at.y += 2) {
        for (at.x = box.min.x; at.x < box.max.x; at.x += 2) pixels.emplace(role_of(body), at.x, at.y);
      }
    }
    return pixels;
  };
  Random random(3);
  for (int act = 0; act < 120; ++act) {
    user.press('V');
    if (random.one_in(5)) drag(random.point(0, 7), random.point(0, 7));
    user.press('B');
    hold({random.between(0, 11), random.between(0, 2)});
    for (int key = 0; key < 2; ++key) user.press("BPEXYZTRR"[random.below(9)]);
    drag(random.point(0, 7), random.point(0, 7));
    if (content().layers.empty()) continue;
    Scene fresh = user.scene();

    Scene now = user.scene();
    std::erase_if(now.bodies, [](const Body& body) { return body.kind == Kind::pickup; });
    fresh.bodies.clear();
    Edit rebuilt;
    renew_tile_bodies(
        fresh, 0, [](const Tile&) { return true; }, rebuilt);
    apply(rebuilt, fresh);
    ASSERT_TRUE(covered(fresh) == covered(now)) << "act " << act << ": " << user.history().back();
  }
  const std::string last = scene_json(user.scene());
  EXPECT_EQ(scene_json(must(parse_scene(last)).scene), last);
  user.editor.editing.go_to(steps);
  EXPECT_EQ(scene_json(user.scene()), first);
  user.editor.editing.go_to(1000);
  EXPECT_EQ(scene_json(user.scene()), last);
}

TEST(BodyArt, AGaitShowsItsFramesAtItsRateOrBorrowsSome) {
  const auto frame = [](std::int32_t i) { return box_at({8 * i, 0}, {8, 8}); };
  const Art art =
      with_animation(with_animation(new_body(Kind::player, {}), Gait::run, {frame(1), frame(2), frame(3)}),
                     Gait::idle, {frame(0)})
          .art;
  EXPECT_EQ(frame_rect(art, Kind::player, {.gait = Gait::run, .seconds = 0.26}, {}), frame(3));
  EXPECT_EQ(frame_rect(art, Kind::player, {.gait = Gait::fall, .seconds = 0.4}, {}), frame(1));
  EXPECT_EQ(frame_rect(art, Kind::player, {.seconds = 9}, {}), frame(0));
}

TEST(BodyArt, TakingTheFramesSizeKeepsTheFeetWhereTheyWere) {
  EXPECT_EQ(at_start(at_frame_size(new_body(Kind::player, {100, 70}), box_at({}, {40, 64}))).bounds(),
            (Box{{90, 36}, {130, 100}}));
}

TEST(ArtFiles, AreGatheredAndLocatedAgainWhenTheyHaveMoved) {
  const TempFolder folder;
  Scene scene = demo_scene();
  scene.field.background = folder.write("a/sky.png", "one").generic_string();
  scene.bodies[0].art.image = folder.write("b/sky.png", "two").generic_string();
  const Scene sent = must(load_scene(must(save_with_art(scene, folder / "sent")))).scene;
  EXPECT_EQ(sent.bodies[0].art.image, real_path(folder / "sent/art/sky-2.png").string());
  EXPECT_EQ(folder.read("sent/art/sky-2.png"), "two");
  std::filesystem::rename(folder / "sent/art", folder / "moved");
  EXPECT_EQ(with_art_located(sent, sent.field.background, folder / "moved/sky.png").bodies[0].art.image,
            real_path(folder / "moved/sky-2.png").string());
}

TEST(FileBrowser, SortsNaturallyNarrowsAndWorksByKeyboard) {
  const TempFolder folder;
  for (const char* name : {"level10.json", "Level2.json", "other.json"})
    folder.write(name, scene_json(demo_scene()));
  Driver user((folder / "other.json").string());
  user.press('O', ctrl);
  user.type("lev");
  user.press(key::down);
  user.press(key::enter);
  EXPECT_EQ(user.editor.file.title, "Level2.json");
  user.press('O', ctrl);
  user.type("drafts");
  user.click("browser.new_folder");
  EXPECT_EQ(must(list_folder(folder.path(), {".json"}))[0].name, "drafts");
}

TEST(OwnPresets, AreSavedAndOpenAsAStartingPoint) {
  const TempFolder folder;
  Driver user("builtin:meadow", {.config = folder.path()});
  user.editor.actions["save_preset"].run();
  user.editor.prompts.choose_file(user.editor.prompts.file_request->folder / "mine.json");
  user.click("menu.Presets");
  user.click("menu.Yours");
  user.click("menu.own0");
  EXPECT_EQ(user.editor.file.title, "mine.json");
  EXPECT_TRUE(user.editor.file.path.empty());
}

}  // namespace
}  // namespace shadowbox
