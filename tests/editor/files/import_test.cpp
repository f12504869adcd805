#include "editor/files/import_draft.hpp"
#include "editor/view/tiles/layers.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <memory>
#include <tuple>

namespace shadowbox {
namespace {

using testing::HasSubstr;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

class Importing : public testing::Test {
 protected:
  Folders folders() const { return {folder / "config", folder / "state"}; }

  /// Its subjects are Things, Player and Stuff, and only the player is guessed.
  std::string write_map(int wall_width = 64) const {
    return folder
        .write("map.tmx",
               fmt::format(
                   R"(<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
      <objectgroup name="Stuff"><object name="Stuff" x="0" y="100" width="{}" height="16"/></objectgroup>
      <objectgroup name="Things"><object type="Player" x="10" y="10" width="12" height="30"/></objectgroup></map>)",
                   wall_width))
        .string();
  }

  void import_with_a_wall(Driver& user, bool shares = false) const {
    user.send({.type = InputEvent::Type::drop, .text = write_map()});
    user.settle();
    user.click("import.role2.role.open");
    user.click("import.role2.role.wall");
    user.click("import.platformer");
    if (!shares) user.click("import.share");
    user.press(key::enter);
  }

  TempFolder folder;
};

TEST_F(Importing, TheDialogsChoicesAreUsedAndRemembered) {
  {
    Driver user("classic", folders());
    import_with_a_wall(user);
    EXPECT_FALSE(user.shows("import.accept"));
    EXPECT_EQ(user.box("Stuff"), box_at({0, 100}, {64, 16}));
    EXPECT_EQ(user.scene().rules.model, Model::platformer);
    EXPECT_FALSE(user.editor.editing.document().modified());
  }
  Driver user("classic", folders());
  user.editor.opener.open(write_map());
  user.settle();
  EXPECT_EQ(user.body("Stuff").kind, Kind::wall);
  EXPECT_EQ(user.scene().rules.model, Model::platformer);
  user.click("menu.File");
  user.click("menu.import_options");
  user.click("import.role2.role.open");
  user.click("import.role2.role.goal");
  user.click("import.accept");
  EXPECT_EQ(user.body("Stuff").kind, Kind::goal);
}

TEST_F(Importing, AnIntGridValuesShapeIsKeptForTheMapOrInTheProject) {
  const auto map = folder.write("p.ldtk", R"({"levels": [{"identifier": "L", "pxWid": 64, "pxHei": 64,
    "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1,
    "intGridCsv": [0, 1]}]}]})");
  {
    Driver user("classic", folders());
    user.send({.type = InputEvent::Type::drop, .text = map.string()});
    user.settle();
    user.click("import.role1.shape.open");
    user.click("import.role1.shape.bottom");
    user.click("import.share");
    user.click("import.accept");
  }
  Driver user("classic", folders());
  user.editor.opener.open(map.string());
  user.settle();
  EXPECT_EQ(user.box("wall"), box_at({16, 8}, {16, 8}));
  const auto choose = [&](const std::string& shape) {
    user.click("menu.File");
    user.click("menu.import_options");
    user.click("import.role1.shape.open");
    user.click("import.role1.shape." + shape);
    user.click("import.accept");
    return must(project_for(map)).value().shapes;
  };
  EXPECT_EQ(choose("rising"), (CellShapes{{"Walls:1", {{0, 16}, {16, 0}, {16, 16}}}}));
  EXPECT_TRUE(user.body("wall").shape.is_polygon());
  EXPECT_EQ(choose("whole"), CellShapes{});
  EXPECT_EQ(user.box("wall"), box_at({16, 0}, {16, 16}));
}

TEST_F(Importing, EscapeClosesAListAndThenTheDialogAndChangesNothing) {
  Driver user("classic", folders());
  user.size = {1280, 720};
  const Scene before = user.scene();
  user.press('O', ctrl);
  user.type(write_map());
  user.press(key::enter);
  EXPECT_LE(user.area("import.accept").max.y, 720);
  user.click("import.role0.role.open");
  user.press(key::escape);
  EXPECT_FALSE(user.shows("import.role0.role.wall"));
  EXPECT_TRUE(user.shows("import.preview"));
  user.press(key::escape);
  EXPECT_FALSE(user.shows("import.preview"));
  EXPECT_EQ(user.scene(), before);
}

TEST_F(Importing, SavingTheMapElsewhereReloadsItAndKeepsTheTunedRules) {
  Driver user("classic", folders());
  import_with_a_wall(user);
  user.enter("rules.step", "7");
  write_map(128);
  user.wait(2);
  EXPECT_EQ(user.question(), "");
  EXPECT_EQ(user.box("Stuff").size().x, 128);
  EXPECT_EQ(user.scene().rules.step, hundredths(700));

  folder.write("map.tmx", "<map");
  user.wait(2);
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Not reloaded"));
  user.editor.editing.change("Delete", {.removed = {user.body("Stuff").id}});
  write_map(32);
  user.wait(2);
  EXPECT_EQ(user.question(), "Reload the map?");
  user.press(key::enter);
  EXPECT_EQ(user.box("Stuff").size().x, 32);
}

TEST_F(Importing, TheMapIsNeverWrittenToAndAnExportOpensWithNoQuestions) {
  Driver user("classic", folders());
  import_with_a_wall(user);
  const std::string source = folder.read("map.tmx");
  user.press('S', ctrl);
  user.press(key::enter);
  EXPECT_EQ(must(load_scene(folder / "map.json")).scene, user.scene());
  user.editor.saver.export_map();
  user.editor.prompts.choose_file(folder / "map.tmx");
  EXPECT_EQ(user.question(), "The Tiled map was not saved");
  EXPECT_EQ(folder.read("map.tmx"), source);

  user.editor.prompts.dismiss();
  user.settle();
  const Scene scene = user.scene();
  user.click("menu.File");
  user.click("menu.export_map");
  user.press(key::enter);
  user.editor.opener.open((folder / "map-bodies.tmx").string());
  EXPECT_EQ(user.editor.file.title, "map-bodies.tmx");
  EXPECT_EQ(user.scene(), scene);
}

TEST_F(Importing, ACollectionOffersItsLevelsAndPlayGoesOnToTheNext) {
  Driver user("classic", folders());
  user.editor.opener.open(
      folder
          .write("set.xsb",
                 "A\n#####\n#@$.#\n#####\n\nB\n#####\n#@@.#\n#####\n\nC\n#####\n#.$@#\n###"
                 "##\n\nD\n######\n#.$ @#\n######\n")
          .string());
  user.settle();
  user.click("import.level2");
  EXPECT_THAT(user.editor.prompts.import->error, HasSubstr("2 players"));
  user.press(key::enter);
  user.press(key::down);
  user.press(key::enter);
  EXPECT_EQ(user.scene().about.name, "C");
  user.enter("rules.tick_rate", "20");
  user.editor.debugger.set_mode(Mode::play);
  user.press(key::left);
  user.wait(0.5);
  user.click("won.next_level");
  EXPECT_EQ(user.scene().about.name, "D");
  EXPECT_EQ(user.scene().rules.tick_rate, 20);
  EXPECT_EQ(user.editor.mode(), Mode::play);
}

TEST_F(Importing, ALayersRoleReplacesThoseOfItsValuesAndTheLayersCanBeRemoved) {
  must(save_png(folder / "t.png", {{1, 1}, {red}}));
  Driver user("classic", folders());
  user.editor.opener.open(
      folder
          .write("p.ldtk", R"({"defs": {"tilesets": [{"uid": 1, "relPath": "t.png", "tileGridSize": 1}]},
    "levels": [{"pxWid": 64, "pxHei": 64, "layerInstances": [{"__identifier": "Grid", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2,
    "__cHei": 1, "intGridCsv": [1, 2], "__tilesetDefUid": 1, "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]}]}]}]})")
          .string());
  user.settle();
  user.click("import.role0.role.open");
  user.click("import.role0.role.one-way wall");
  user.press(key::enter);
  EXPECT_TRUE(user.body("wall").one_way);
  EXPECT_EQ(user.body("wall").art.image, no_art);
  user.editor.debugger.set_mode(Mode::edit);
  user.settle();
  user.click("rules.section");
  user.click("field.no_layers");
  EXPECT_EQ(user.body("wall").art.image, "");
  EXPECT_FALSE(user.scene().field.backdrop.content);
  user.press('Z', ctrl);
  EXPECT_TRUE(user.scene().field.backdrop.content);
}

TEST_F(Importing, TheDialogAndTheTunedRulesGoToTheProjectFileAndHoldForOtherMaps) {
  Driver user("classic", folders());
  import_with_a_wall(user, true);
  user.editor.editing.change("Tune", {.rules = {{find_parameter("jump"), 65'000}}});
  user.click("menu.File");
  user.click("menu.share_rules");
  EXPECT_FALSE(user.editor.editing.document().modified());
  const Rules tuned = user.scene().rules;
  user.editor.opener.open(folder.write("deeper/other.tmx", folder.read("map.tmx")).string());
  user.settle();
  EXPECT_FALSE(user.shows("import.accept"));
  EXPECT_EQ(user.editor.file.title, "other.tmx");
  EXPECT_EQ(user.body("Stuff").kind, Kind::wall);
  EXPECT_EQ(user.scene().rules, tuned);
  EXPECT_THAT(folder.read("shadowbox.project.json"), HasSubstr(R"("jump": 6.5)"));
}

TEST_F(Importing, AClickInThePreviewOffersWhatIsThereAndTilesCanBeChosenByNumber) {
  Driver user("classic", folders());
  user.editor.opener.open(
      folder
          .write("m.tmx",
                 R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="64" height="16"/></tileset>
    <layer name="All" width="4" height="1"><data encoding="csv">1,2,3,4</data></layer></map>)")
          .string());
  user.settle();
  const auto click_cell = [&](double cell) {
    user.click_at(user.area("import.preview").min +
                  user.editor.dialog_state.import.camera.to_screen(Point{cell * 16 + 8, 8}));
  };
  click_cell(0);
  user.click("import.role1.role.open");
  user.click("import.role1.role.hazard");
  user.modifiers = shift;
  click_cell(1);
  user.modifiers = {};
  user.enter("import.tiles", "4");
  user.enter("import.width", "6");
  user.click("import.place");
  click_cell(2);
  user.click("import.accept");
  EXPECT_EQ(user.box("hazard"), box_at({0, 0}, {32, 16}));
  EXPECT_EQ(user.box("wall"), box_at({48, 0}, {16, 16}));
  EXPECT_EQ(user.box("player").size().x, 6);
  EXPECT_NEAR(user.box("player").min.x, 37, 1);
}

TEST_F(Importing, TheReportIsNoProblemAndAMapWithNoWallsIsNotSearched) {
  Driver user(SHADOWBOX_TEST_DATA "/maps/no-walls-false-win.tmx", folders());
  EXPECT_THAT(user.editor.file.warnings, testing::IsEmpty());
  user.press(key::function(7));
  EXPECT_FALSE(user.editor.searches.running());
  EXPECT_FALSE(user.editor.searches.solved());
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Not searched"));
}

class Layers : public testing::Test {
 protected:
  /// Every cell has one tile: red at its top left, green at its top right and blue below.
  void fill(std::int32_t side, Flips flips) {
    must(save_png(folder / "t.png", {{3, 2}, {{}, red, green, {}, blue, blue}}));
    Layer layer{.cell_size = {16, 16}, .columns = side};
    layer.cells = std::vector<std::uint32_t>(layer.index_of({0, side}), 1);
    field = {
        {side * 16, side * 16},
        "",
        {std::make_shared<const Backdrop::Content>(Backdrop::Content{
            {}, {{(folder / "t.png").string()}}, {{0, {{1, 0}, {3, 2}}, flips, {{}, {16, 16}}}}, {layer}})}};
  }

  void draw(double zoom) {
    camera = {{{}, {800, 600}}, to_point(field.size) * 0.5, zoom};
    list = {};
    list.clip = camera.viewport;
    draw_layers({list, camera, 1}, field, images, blocks);
  }

  /// As the renderer would sample it.
  Color color_at(Point place) const {
    const Point screen = camera.to_screen(place);
    for (const DrawList::Item& item : list.items()) {
      const Texturing& laid = std::get<Fill>(item).texturing;
      const auto corners = list.corners(std::get<Fill>(item));
      if (!Rect{corners[0], corners[2]}.contains(screen)) continue;
      return laid.image->at({static_cast<std::int32_t>(dot(screen - laid.origin, laid.across) / laid.scale.x),
                             static_cast<std::int32_t>(dot(screen - laid.origin, laid.down) / laid.scale.y)});
    }
    return {};
  }

  TempFolder folder;
  Field field;
  Camera camera;
  DrawList list;
  ImageStore images;
  TileBlocks blocks;
};

TEST_F(Layers, FlipsLookTheSameFromNearAndFar) {
  for (const auto& [flips, top_left, top_right] : {std::tuple{0, red, green},
                                                   {flip_x, green, red},
                                                   {flip_y, blue, blue},
                                                   {flip_diagonal, red, blue},
                                                   {flip_diagonal | flip_x, blue, red}}) {
    fill(20, static_cast<Flips>(flips));
    for (const double zoom : {2.0, 0.5}) {
      draw(zoom);
      EXPECT_EQ(color_at({164, 164}), top_left) << flips << " at " << zoom;
      EXPECT_EQ(color_at({172, 164}), top_right) << flips << " at " << zoom;
    }
  }
}

TEST_F(Layers, AMillionCellsAreFewPicturesAtAnyZoom) {
  fill(1000, 0);
  for (const double zoom : {Camera::min_zoom, 0.03, 0.4, 1.0, Camera::max_zoom}) {
    draw(zoom);
    EXPECT_LT(list.items().size(), zoom < 1 ? 50 : 2500) << zoom;
    EXPECT_GT(list.items().size(), 0) << zoom;
  }
  draw(0.03);
  EXPECT_EQ(color_at({15'000, 900}), (Color{63, 63, 127}));
}

}  // namespace
}  // namespace shadowbox
