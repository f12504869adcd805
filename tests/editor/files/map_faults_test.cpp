// Small maps that Save to map once damaged.
#include <fmt/format.h>
#include "core/formats/level/map_element.hpp"
#include "editor/document/operations.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MapFaults : public testing::Test {
 protected:
  MapFaults() { fs::copy(fs::path(SHADOWBOX_TEST_DATA) / "save-to-map", folder.path()); }

  void open(const std::string& file) {
    name = file;
    user.reset();
    user.emplace((folder / name).string(), Folders{folder / "config", folder / "state"});
    user->press(key::function(3));
  }
  /// Changes the file before it is opened.
  void rewrite(const std::string& file, std::string_view old, std::string_view fresh) {
    std::string text = folder.read(file);
    folder.write(file, text.replace(text.find(old), old.size(), fresh));
  }
  void select(std::initializer_list<std::string_view> bodies) {
    user->editor.selection = {};
    for (const std::string_view body : bodies) user->editor.selection.add(user->body(body).id);
  }
  void change(const Edit& edit) { user->editor.editing.change("edit", edit); }
  void change(std::string_view body, const std::function<void(Body&)>& how) {
    change(change_bodies(user->scene(), Selection({user->body(body).id}), how));
  }
  void move(std::string_view body, Vec2 by) {
    change(move_bodies(user->scene(), Selection({user->body(body).id}), by));
  }
  void paint(std::size_t layer, Vec2 cell) {
    change({.field = must(ready_to_paint(user->scene().field, layer, {16, 16}))});
    LayerStroke stroke(layers_of(user->scene().field), layer);
    stroke.put(cell, Swatch{0, box_at({16, 0}, {16, 16})});
    Edit edit;
    paint_tiles(user->scene(), layer, stroke.cells, {}, edit);
    change(edit);
  }
  /// Presses Ctrl+M and agrees. Returns what was said.
  std::string save() {
    Prompts& prompts = user->editor.prompts;
    prompts.notice.clear();
    user->press('M', ctrl);
    if (prompts.questions.empty()) return prompts.notice;
    std::string said = prompts.questions.front().text;
    prompts.answer(0);
    prompts.file_request.reset();  // With no map to save to, that was Save as a scene.
    user->settle();
    return said;
  }
  void crash_and_recover() {
    user->wait(1.5);
    user.reset();
    user.emplace("classic", Folders{folder / "config", folder / "state"});
    user->editor.recovery.offer_all();
    user->settle();
    user->click("question.Recover");
  }
  void act_on(std::string_view body, std::initializer_list<const char*> actions) {
    select({body});
    for (const char* action : actions) user->editor.actions[action].run();
  }
  /// Writes a file as another program would, at a later time.
  void write_later(const std::string& file, const std::string& bytes) {
    const auto earlier = fs::last_write_time(folder / file);
    fs::last_write_time(folder.write(file, bytes), earlier + std::chrono::seconds(2));
    user->wait(2);
  }
  /// Gives map.tmx a tileset in a file of its own, whose last tile is a coin, and puts one in a cell.
  void use_tileset_file(std::string_view attributes, std::string_view elements = "") {
    folder.write(
        "tiles.tsx",
        fmt::format(R"(<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="4" {}>{}
<image source="tiles.png" width="64" height="64"/><tile id="15" type="Coin"/></tileset>)",
                    attributes, elements));
    std::string map = folder.read("map.tmx");
    const std::size_t start = map.find("<tileset");
    map.replace(start, map.find("<layer") - start, R"(<tileset firstgid="1" source="tiles.tsx"/>)");
    folder.write("map.tmx", map);
    rewrite("map.tmx", "0,0,0,0,0,2,2", "0,0,16,0,0,2,2");
  }
  bool is_unsaved() { return user->editor.editing.document().modified(); }
  std::string text() const { return folder.read(name); }
  Scene reopened() const { return must(open_scene((folder / name).string())).file.scene; }
  Body reopened(std::string_view body) const {
    const Scene scene = reopened();
    return scene.bodies[must(find_named_body(scene, body))];
  }
  std::size_t tiles_in(std::size_t layer) const {
    std::size_t count = 0;
    layers_of(reopened().field).layers.at(layer).cells.each([&](std::size_t, std::uint32_t) { ++count; });
    return count;
  }

  TempFolder folder;
  std::string name;
  std::optional<Driver> user;
};

TEST_F(MapFaults, LayersAndObjectsAreKnownByTheirIds) {
  open("map-sky-added.tmx");
  EXPECT_EQ(layers_of(user->scene().field).layers[0].id, 4);
  rewrite("map.tmx", R"(<object id="2")", R"(<object id="77")");
  open("map.tmx");
  EXPECT_EQ(user->body("gold").from_object, 77);
}

TEST_F(MapFaults, AnUndoneReloadSavesTheOldMapAndKeepsTheNewOneAsABackup) {
  open("map.tmx");
  const std::string old = text();
  folder.write(name, folder.read("map-sky-added.tmx"));
  user->wait(2);
  ASSERT_EQ(layers_of(user->scene().field).layers[0].name, "Sky");
  user->press('Z', ctrl);
  EXPECT_THAT(save(), HasSubstr("takes back what another program changed"));
  EXPECT_EQ(text(), old);
  EXPECT_EQ(folder.read("shadowbox-backups/map.tmx.bak"), folder.read("map-sky-added.tmx"));
  user->press('Y', ctrl);
  save();
  EXPECT_EQ(text(), folder.read("map-sky-added.tmx"));
}

TEST_F(MapFaults, ANewChunkIsOfTheMapsSizeAndCoversNoOldOne) {
  open("chunks-of-8.tmx");
  paint(1, {10, 2});
  paint(2, {30, 9});
  save();
  EXPECT_EQ(tiles_in(1), 9);
  EXPECT_EQ(tiles_in(2), 1);
  EXPECT_THAT(text(), AllOf(HasSubstr(R"(<chunk x="8" y="0" width="8" height="8">)"),
                            HasSubstr(R"(<chunk x="24" y="8" width="8" height="8">)")));
  EXPECT_FALSE(is_unsaved());

  rewrite(name, R"(<chunk x="8" y="0")", R"(<chunk x="11" y="3")");
  open(name);
  paint(1, {17, 1});
  save();
  EXPECT_EQ(tiles_in(1), 10) << "a chunk that is off the grid is not covered either";
}

TEST_F(MapFaults, AJsonLayersBoundsHoldItsNewChunk) {
  open("infinite.tmj");
  paint(0, {20, 20});
  save();
  SourceFiles files;
  const MapElement layer = files.parse(text(), name).items("layers")[0];
  EXPECT_EQ(layer.items("chunks").size(), 2);
  EXPECT_EQ((Point{layer.number("startx"), layer.number("starty")}), Point{});
  EXPECT_EQ((Point{layer.number("width"), layer.number("height")}), (Point{32, 32}));
  EXPECT_FALSE(is_unsaved());
}

TEST_F(MapFaults, ACopyIsItsObjectsElementWithANewIdAndPlace) {
  const std::string old = folder.read("copy-object.tmx");
  for (const bool cuts : {false, true}) {
    folder.write("copy-object.tmx", old);
    open("copy-object.tmx");
    user->editor.preferences.grid = 8;
    select({"gate", "Coin", "coin"});
    user->editor.view.pointer.reset();
    for (const char* action : cuts ? std::vector{"cut", "paste"} : std::vector{"duplicate"})
      user->editor.actions[action].run();
    EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
    EXPECT_THAT(text(), HasSubstr(R"(
  <object id="9" name="gate" type="Door" x="68" y="56" width="8" height="32">
   <properties>
    <property name="opens_with" type="object" value="2"/>
   </properties>
  </object>
  <object id="10" type="Coin" gid="2" x="88" y="88" width="16" height="16">
   <properties>
    <property name="worth" type="int" value="5"/>
    <property name="glow" type="color" value="#ffff0000"/>
    <property name="sound" type="file" value="s.wav"/>
   </properties>
  </object>
  <object id="11" template="coin.tx" x="108" y="28"/>
 </objectgroup>)"));
    EXPECT_THAT(text(), HasSubstr(R"(nextobjectid="12")"));
    EXPECT_EQ(text().find(R"(<object id="4")") == std::string::npos, cuts);
  }
}

TEST_F(MapFaults, ACopyHasANameOfItsOwnOnlyIfItIsGivenOne) {
  open("map.tmx");
  select({"gold"});
  user->press('D', ctrl);
  change(rename_body(user->scene(), user->body("gold2").id, "gold7"));
  save();
  EXPECT_THAT(text(), HasSubstr(R"(<object id="6" name="gold7" type="Coin")"));
}

TEST_F(MapFaults, AReferenceFollowsWhatIsCutAndPasted) {
  open("copy-object.tmx");
  select({"key"});
  user->press('X', ctrl);
  user->press('V', ctrl);
  EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
  EXPECT_THAT(text(), AllOf(HasSubstr(R"(<object id="9" name="key")"),
                            HasSubstr(R"(name="opens_with" type="object" value="9")")));
}

TEST_F(MapFaults, TheReferencesOfMapsLayersGroupsAndClassesFollowWhatIsCutAndPasted) {
  const auto refer = [](int id) {
    return fmt::format(R"(<properties><property name="boss" type="object" value="{0}"/>
<property name="hits" type="int" value="3"/><property name="cfg" type="class" propertytype="Cfg"><properties>
<property name="foe" type="object" value="{0}"/></properties></property></properties>)",
                       id);
  };
  rewrite("map.tmx", "<tileset", refer(3) + "<tileset");
  rewrite("map.tmx", "<layer", R"(<group id="3" name="all">)" + refer(3) + "<layer");
  rewrite("map.tmx", "<data", refer(3) + "<data");
  rewrite("map.tmx", "</layer>", "</layer></group>");
  rewrite("map.tmx", R"(height="16"/>)", R"(height="16">)" + refer(3) + "</object>");
  open("map.tmx");
  act_on("trap", {"cut"});
  EXPECT_EQ(user->editor.prompts.notice, "Cut trap");
  user->editor.actions["paste"].run();
  EXPECT_THAT(save(),
              AllOf(HasSubstr(R"(the map refers to the pasted "trap")"), Not(HasSubstr("cannot hold"))));
  EXPECT_THAT(text(), AllOf(HasSubstr(R"(<object id="6" name="trap")"), HasSubstr(refer(6) + "<tileset"),
                            HasSubstr(refer(6) + "<layer"), HasSubstr(refer(6) + "<data"),
                            HasSubstr(refer(6) + "</object>")));
}

TEST_F(MapFaults, AJsonMapsReferencesFollowOrAreWarnedOf) {
  folder.write("refs.tmj", R"({"width":9, "height":9, "tilewidth":16, "tileheight":16, "nextobjectid":5,
 "properties":[{"name":"boss", "type":"object", "value":2}], "layers":[{"type":"objectgroup", "name":"things",
 "properties":[{"name":"first", "type":"object", "value":2}], "objects":[
 {"id":1, "name":"player", "x":2, "y":4, "width":8, "height":8},
 {"id":2, "name":"trap", "type":"Spikes", "x":30, "y":40, "width":8, "height":8}]}]})");
  open("refs.tmj");
  act_on("trap", {"cut"});
  EXPECT_THAT(save(),
              HasSubstr(R"("trap" is deleted, but the layer "things" and the map still refer to it)"));
  user->editor.actions["paste"].run();
  EXPECT_THAT(save(), AllOf(Not(HasSubstr("still refer")), Not(HasSubstr("cannot hold"))));
  EXPECT_THAT(text(), AllOf(HasSubstr(R"("boss", "type":"object", "value":5)"),
                            HasSubstr(R"("first", "type":"object", "value":5)")));
}

TEST_F(MapFaults, ADeletionSaysWhoStillRefersToTheObject) {
  open("copy-object.tmx");
  act_on("key", {"delete"});
  EXPECT_THAT(save(), HasSubstr(R"("key" is deleted, but "gate" still refers to it)"));
}

TEST_F(MapFaults, AnIdThatWasWrittenStaysWithItsObjectAndIsNeverReused) {
  open("lift.tmx");
  act_on("saw", {"cut"});
  save();
  user->editor.actions["paste"].run();
  save();
  const auto has_saw = AllOf(HasSubstr(R"(id="7" name="saw")"), HasSubstr(R"(id="8" name="path")"));
  EXPECT_THAT(text(), has_saw);
  act_on("trap", {"duplicate"});
  save();
  EXPECT_THAT(text(), AllOf(has_saw, HasSubstr(R"(id="9" name="trap")")));
  act_on("trap2", {"delete"});
  save();
  EXPECT_THAT(text(), HasSubstr(R"(nextobjectid="10")"));
  act_on("trap", {"duplicate"});
  save();
  EXPECT_THAT(text(), AllOf(has_saw, HasSubstr(R"(id="10" name="trap")"), Not(HasSubstr(R"(id="9")"))));
  act_on("gold", {"duplicate"});
  crash_and_recover();
  save();
  EXPECT_THAT(text(),
              AllOf(has_saw, HasSubstr(R"(id="10" name="trap")"), HasSubstr(R"(id="11" name="gold")")));
}

TEST_F(MapFaults, AnIdThatWasWrittenStaysWithItsLayerAndIsNeverReused) {
  open("map.tmx");
  const auto add_layer = [&](std::size_t place) {
    change({.field = must(with_new_layer(user->scene().field, place, {16, 16}))});
    save();
  };
  add_layer(1);
  add_layer(0);
  EXPECT_EQ(layers_of(reopened().field).layers[0].id, 5);
  EXPECT_EQ(layers_of(reopened().field).layers[2].id, 4);
  change(remove_layer(user->scene(), 0));
  add_layer(0);
  EXPECT_EQ(layers_of(reopened().field).layers[0].id, 6);
}

TEST_F(MapFaults, AStringStaysAStringAndAPropertyKeepsItsPlace) {
  rewrite("map.tmx", R"(<property name="worth")",
          R"(<property name="code" value="007"/><property name="worth")");
  open("map.tmx");
  select({"gold"});
  user->settle();
  user->enter("inspector.properties.0.value", "12");
  EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
  EXPECT_THAT(text(), HasSubstr(R"(<property name="code" value="12"/><property name="worth")"));
  user->enter("inspector.properties.0.value", "12");
  save();
  EXPECT_THAT(text(), HasSubstr(R"(<property name="code" type="int" value="12"/><property name="worth")"));
}

TEST_F(MapFaults, ATouchedFileHasNotChanged) {
  use_tileset_file("");
  open("map.tmx");
  move("gold", {8, 0});
  for (const char* file : {"tiles.tsx", "map.tmx"}) write_later(file, folder.read(file));
  EXPECT_EQ(user->question(), "");
  save();
  EXPECT_EQ(reopened("gold").position.x, 56);
  move("gold", {8, 0});
  write_later("map.tmx", text());
  EXPECT_EQ(user->question(), "");
}

TEST_F(MapFaults, EditsGoIntoAMapWhoseTilesetHasChangedUnlessItsTilesAreNumberedAnew) {
  use_tileset_file("");
  open("map.tmx");
  const auto change_tileset = [&](std::string_view old, std::string_view fresh) {
    std::string tileset = folder.read("tiles.tsx");
    write_later("tiles.tsx", tileset.replace(tileset.find(old), old.size(), fresh));
    ASSERT_EQ(user->question(), "Reload the map?");
    EXPECT_THAT(user->editor.prompts.questions.front().text, HasSubstr("tiles.tsx was changed"));
    user->editor.prompts.dismiss();
    user->settle();
  };
  move("gold", {8, 0});
  change_tileset("<image", R"(<properties><property name="theirs" value="yes"/></properties><image)");
  EXPECT_THAT(save(), HasSubstr("another program's change"));
  EXPECT_EQ(reopened("gold").position.x, 56);
  const std::string saved = text();
  paint(0, {1, 1});
  change_tileset(R"(tilewidth="16")", R"(tilewidth="8")");
  EXPECT_THAT(save(), HasSubstr("changed by another program"));
  EXPECT_EQ(text(), saved);
}

TEST_F(MapFaults, ATileThatLeavesTheGridHangsAsItsTilesetSays) {
  const std::string old = folder.read("map.tmx");
  for (const auto& [alignment, place] : {std::pair{"center", R"(x="43" y="67")"},
                                         {"topleft", R"(x="35" y="59")"},
                                         {"bottomright", R"(x="51" y="75")"},
                                         {"unspecified", R"(x="35" y="75")"}}) {
    folder.write("map.tmx", old);
    use_tileset_file(fmt::format(R"(objectalignment="{}")", alignment));
    open("map.tmx");
    const auto coin = std::ranges::find(user->scene().bodies, Vec2{32, 64}, &Body::position);
    ASSERT_NE(coin, user->scene().bodies.end());
    change(std::string(coin->name), [](Body& body) { body.position = {35, 59}; });
    EXPECT_THAT(save(), Not(HasSubstr("cannot hold"))) << alignment;
    EXPECT_THAT(text(), HasSubstr(place)) << alignment;
  }
}

TEST_F(MapFaults, AResizedObjectIsNotListedAsMoving) {
  use_tileset_file(R"(objectalignment="center")");
  rewrite("map.tmx", "</objectgroup>",
          R"(<object id="5" name="gem" gid="16" x="120" y="40" width="16" height="16"/></objectgroup>)");
  open("map.tmx");
  change("gem", [](Body& body) { body.shape = Shape::box({24, 20}); });
  EXPECT_THAT(save(), AllOf(HasSubstr(R"("gem" has a new shape)"), Not(HasSubstr("moves"))));
  EXPECT_THAT(text(), HasSubstr(R"(x="124" y="42" width="24" height="20")"));
}

TEST_F(MapFaults, TheListHasWhatThisSaveChangesAndTheStatusLineStartsWithWhatIsUnsaved) {
  open("map.tmx");
  move("gold", {8, 0});
  change("trap", [](Body& body) { body.properties[0].json = "4"; });
  save();
  change("trap", [](Body& body) { body.properties[0].json = "5"; });
  EXPECT_THAT(save(), AllOf(HasSubstr(R"(the properties of "trap")"), Not(HasSubstr("gold"))));
  move("gold", {-8, 0});
  change("wall", [](Body& body) { body.path = {{32, 0}}; });
  EXPECT_THAT(save(), AllOf(HasSubstr(R"(taken back: "gold" moves by (8, 0))"), Not(HasSubstr("trap"))));
  EXPECT_EQ(user->editor.prompts.notice, "What the map cannot hold is still unsaved. Saved to map.tmx");
}

TEST_F(MapFaults, WhatIsPastedFromAnotherMapIsNoCopyOfTheObjectWithItsId) {
  open("map.tmx");
  select({"trap"});
  user->press('C', ctrl);
  user->editor.opener.adopt(must(open_scene((folder / name.assign("copy-object.tmx")).string())));
  user->press(key::function(3));
  user->press('V', ctrl);
  EXPECT_THAT(save(), HasSubstr(R"("trap" is added, with the class "Spikes")"));
  EXPECT_EQ(reopened("trap").kind, Kind::hazard);
}

TEST_F(MapFaults, APathOnTilesIsListedAndStaysUnsaved) {
  open("map.tmx");
  change("wall", [](Body& body) { body.path = {{32, 0}}; });
  move("gold", {8, 0});
  EXPECT_THAT(save(), AllOf(HasSubstr("\"gold\" moves by (8, 0)"), HasSubstr("the path of \"wall\"")));
  EXPECT_EQ(reopened("gold").position.x, 56);
  EXPECT_TRUE(is_unsaved());
}

TEST_F(MapFaults, ATilesRoleAndARenamedTileAreListed) {
  open("map.tmx");
  change(change_sheet(user->scene(), 0, [](Sheet& sheet) {
    sheet.traits_for({48, 48}).role = Role::hazard;
  }));
  change(rename_body(user->scene(), user->body("wall").id, "ledge"));
  EXPECT_THAT(save(),
              AllOf(HasSubstr("the roles of the tileset \"tiles\""), HasSubstr("the name of \"ledge\"")));
  EXPECT_TRUE(is_unsaved());
}

TEST_F(MapFaults, APathsLineGoesWithItsBody) {
  open("lift.tmx");
  move("saw", {16, 32});
  EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
  EXPECT_THAT(text(), HasSubstr(R"(name="path" x="56" y="56")"));
  EXPECT_THAT(reopened("saw").path, testing::ElementsAre(Vec2{64, 0}));
  select({"saw"});
  user->press(key::del);
  save();
  EXPECT_THAT(text(), Not(HasSubstr("polyline")));
}

TEST_F(MapFaults, TheProjectsStartFollowsThePlayer) {
  folder.write(project_file_name, folder.read("starts.project.json"));
  open("map.tmx");
  const std::string old = text();
  move("hero", {64, 0});
  EXPECT_THAT(save(), HasSubstr("the start in shadowbox.project.json becomes (128, 96)"));
  EXPECT_THAT(text(), HasSubstr(R"(type="Player" x="128" y="96")"));
  EXPECT_EQ(reopened("hero").position, (Vec2{128, 96}));
  EXPECT_FALSE(is_unsaved());
  user->wait(2);
  user->press('Z', ctrl);
  save();
  EXPECT_EQ(text(), old);
  EXPECT_EQ(reopened("hero").position, (Vec2{64, 96}));
}

TEST_F(MapFaults, APlayerThatWasFreedFromAWallReopensWhereItIsPut) {
  rewrite("map.tmx", R"(x="16" y="96")", R"(x="16" y="100")");
  open("map.tmx");
  move("hero", {0, -50});
  EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
  EXPECT_EQ(reopened("hero").position, (Vec2{16, 46}));
}

TEST_F(MapFaults, TilesWhoseImageIsMissingAreMovedAndNotErased) {
  fs::remove(folder / "tiles.png");
  open("map.tmx");
  move("wall", {16, 0});
  EXPECT_THAT(save(), Not(HasSubstr("cannot hold")));
  EXPECT_THAT(text(), AllOf(HasSubstr("0,0,0,0,0,0,2,2,0,0,0,0"), Not(HasSubstr("firstgid=\"17\""))));
}

TEST_F(MapFaults, RecoveredWorkCanBeSavedToItsMap) {
  open("map.tmx");
  move("gold", {8, 0});
  save();
  select({"trap"});
  user->press('D', ctrl);
  crash_and_recover();
  EXPECT_THAT(save(), AllOf(HasSubstr("a copy of \"trap\""), Not(HasSubstr("cannot hold"))));
  EXPECT_EQ(reopened("gold").position.x, 56);
  EXPECT_THAT(text(), HasSubstr(R"(<object id="6" name="trap" type="Spikes")"));
  EXPECT_FALSE(is_unsaved());
}

TEST_F(MapFaults, RecoveredWorkDoesNotReplaceAMapThatHasChangedSince) {
  open("map.tmx");
  move("gold", {8, 0});
  user->wait(1.5);
  user.reset();
  folder.write(name, folder.read("map-sky-added.tmx"));
  user.emplace("classic", Folders{folder / "config", folder / "state"});
  crash_and_recover();
  EXPECT_THAT(save(), HasSubstr("changed by another program"));
  EXPECT_EQ(text(), folder.read("map-sky-added.tmx"));
}

TEST_F(MapFaults, AnAutosaveWithNoMapOpensWholeAndSaysWhyItCannotBeSavedToOne) {
  open("map.tmx");
  move("gold", {8, 0});
  const Scene edited = user->scene();
  user->wait(1.5);
  user.reset();
  for (const auto& autosave : fs::directory_iterator(folder / "state" / "recovery"))
    fs::remove(autosave.path() / "map");
  user.emplace("classic", Folders{folder / "config", folder / "state"});
  crash_and_recover();
  EXPECT_EQ(user->scene(), edited);
  EXPECT_THAT(save(), HasSubstr("recovered without its link to map.tmx"));
}

TEST_F(MapFaults, ABackupIsNoLevelOfAWorldAndHasTheMapsPermissions) {
  fs::permissions(folder / "room_0_0.tmx", fs::perms::owner_read | fs::perms::owner_write);
  fs::copy_file(folder / "room_0_0.tmx", folder / "room_0_0.tmx.2.bak");
  open("room_0_0.tmx");
  move("key", {4, 0});
  save();
  EXPECT_EQ(must(open_scene((folder / "backup.world").string())).map->contents.levels.size(), 1);
  EXPECT_FALSE(fs::exists(folder / "room_0_0.tmx.bak")) << "Tiled would take it for a level";
  EXPECT_EQ(fs::status(folder / "shadowbox-backups" / "room_0_0.tmx.bak").permissions(),
            fs::status(folder / name).permissions());
}

TEST_F(MapFaults, TheShortcutSaysWhyItCannotAct) {
  open("backup.world");
  EXPECT_THAT(save(), HasSubstr("Open this level's own map, room_0_0"));
  user->editor.opener.adopt(must(open_scene("classic")));
  for (const Mode mode : {Mode::edit, Mode::debug, Mode::play}) {
    user->editor.debugger.set_mode(mode);
    EXPECT_THAT(save(), HasSubstr("not imported from a Tiled map"));
  }
  user->editor.open_recording(folder.write("run.csv", "tick,name,x,y,w,h\n0,player,0,0,8,8\n").string());
  EXPECT_THAT(save(), HasSubstr("This is a recording"));
}

}  // namespace
}  // namespace shadowbox
