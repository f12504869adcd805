#include "core/formats/tiled/map_export.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/scene_file.hpp"
#include "tests/core/formats/engine_view.hpp"
#include "tests/core/formats/maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using TmxExport = MapFiles;

TEST_F(TmxExport, ComesBackAsTheSameScene) {
  Random random(2);
  for (int i = 0; i < 120; ++i) {
    const Model model = all_models[random.below(3)];
    const Scene scene = must(parse_scene(scene_json(
                                 i % 3 == 0 ? random.extreme_scene(model)
                                            : (i % 3 == 1 ? random.scene(model) : random.rich_scene(model)))))
                            .scene;
    std::vector<std::string> notes;
    const Import back = must(parse_tiled_map(tmx_text(scene, folder.path(), notes), folder / "m.tmx"));
    ASSERT_EQ(back.scene, scene) << i;
    ASSERT_THAT(back.notes, IsEmpty());
  }
}

TEST_F(TmxExport, KeepsTextArtAndUnknownKeys) {
  const Scene scene =
      must(
          parse_scene(
              R"({"name": "[1]", "note": "a\n\"b\" <&>", "script": "R*2", "next": "two.json", "mine": {"a": [1, null]},
    "field": {"size": [333, 77], "background": "bg.png"}, "rules": {"model": "platformer", "step": 2.25, "push_limit": 0, "wind": true},
    "bodies": [{"name": "wall", "kind": "crate", "position": [-4, 0], "size": [5, 5], "velocity": [0.5, -1], "locked": true, "hp": 3, "properties": {"path": "a/b", "loot": [1, "gem"]}},
               {"name": "player", "kind": "wall", "position": [9, 9], "points": [[-1, -1], [4, -1], [4, 4], [-1, 4]], "one_way": true},
               {"name": "名 前", "kind": "label", "position": [1, 2], "text": " two\r\nlines ", "font_size": 9, "color": "#01020304"},
               {"name": "blank", "kind": "label", "position": [1, 2], "size": [3, 4]},
               {"name": "g", "kind": "goal", "position": [1, 2], "size": [3, 4], "art": {"image": "a/b.png", "frames": [[0, 0, 2, 2]]}}]})",
              folder.path()))
          .scene;
  EXPECT_THAT(must(export_map(folder / "m.tmx", scene)), IsEmpty());
  EXPECT_EQ(must(import_map(folder / "m.tmx")).scene, scene);
  std::string resized = folder.read("m.tmx");
  resized.replace(resized.find("width=\"21\""), 10, "width=\"30\"");
  EXPECT_EQ(load("m.tmx", resized).scene.field.size, (Vec2{480, 80}));
}

TEST_F(TmxExport, IsSolidInAnEngineExactlyWhereTheSceneIs) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Scene scene = painted_scene(random);
    must(export_map(folder / "m.tmj", scene));
    const SolidPixels truth = solids_in_scene(scene);
    ASSERT_TRUE(solids_in_phaser(folder.read("m.tmj")) == truth) << seed;
    ASSERT_TRUE(solids_in_sti(folder.read("m.tmj")) == truth) << seed;

    const Scene back = must(import_map(folder / "m.tmj")).scene;
    ASSERT_EQ(back.bodies, scene.bodies) << seed;
    ASSERT_EQ(layers_of(back.field).sheets, layers_of(scene.field).sheets) << seed;
  }
}

TEST_F(TmxExport, GivesAUsersPropertiesTheirOwnNamesAndTypes) {
  const Scene scene =
      must(parse_scene(R"({"version": 3, "field": {"size": [64, 64]}, "rules": {"model": "swept", "step": 1},
    "bodies": [{"name": "saw", "kind": "hazard", "position": [0, 0], "size": [8, 8], "path": [[9, 0]], "speed": 2, "odd": "[1]",
      "properties": {"lives": 3, "far": 3000000, "rate": 1.5, "armed": true, "speed": "fast", "type": "red", "loot": [1], "nothing": null, "like": "{}"}}],
    "backdrop": {"color": "#9cc8f0"}})"))
          .scene;
  EXPECT_THAT(must(export_map(folder / "m.tmx", scene)),
              ElementsAre(HasSubstr(R"("type" is written as "user.type")")));
  const std::string text = folder.read("m.tmx");
  for (const char* part :
       {R"(name="lives" type="int" value="3")", R"(name="far" type="int" value="3000000")",
        R"(name="rate" type="float" value="1.5")", R"(name="armed" type="bool" value="true")",
        R"(name="speed" value="fast")", R"(name="loot" value="[1]")", R"(backgroundcolor="#9cc8f0")"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(text, testing::Not(HasSubstr(R"(name="properties")")));
  EXPECT_EQ(must(import_map(folder / "m.tmx")).scene, scene);
}

TEST_F(TmxExport, KeepsTheTypesOfAMapsPropertiesAndRebasesItsFiles) {
  for (const char* name : {"typed-properties.tmx", "t.png"})
    folder.write(name, must(read_file(std::string(SHADOWBOX_TEST_DATA "/maps/") + name)));
  std::filesystem::create_directories(folder / "a/out");
  // By way of a scene file in a third folder.
  must(save_scene(folder / "a/scene.json", must(import_map(folder / "typed-properties.tmx")).scene));
  EXPECT_THAT(folder.read("a/scene.json"), HasSubstr(R"("value": "../s.wav")"));
  const Scene scene = must(load_scene(folder / "a/scene.json")).scene;
  must(export_map(folder / "a/out/x.tmx", scene));
  const std::string xml = folder.read("a/out/x.tmx");
  for (const char* part :
       {R"(parallaxoriginx="64" parallaxoriginy="48")", R"(<item type="object" value="2"/>)",
        R"(name="stats" type="class" propertytype="Stats")", R"(name="hp" type="int" value="3")",
        R"(value="Angry" propertytype="Mood")", R"(type="file" value="../../s.wav")"})
    EXPECT_THAT(xml, HasSubstr(part));
  EXPECT_THAT(xml, testing::Not(HasSubstr(R"(value="s.wav")")));
  must(export_map(folder / "x.tmj", must(import_map(folder / "a/out/x.tmx")).scene));
  for (const char* part : {R"("type": "class", "value": {"hp": 3}, "propertytype": "Stats")",
                           R"("type": "file", "value": "s.wav")",
                           R"([{"type": "int", "value": 10}, {"type": "object", "value": 2}])"})
    EXPECT_THAT(folder.read("x.tmj"), HasSubstr(part));
}

TEST_F(TmxExport, KeepsWhatAMapAndItsTilesetsSayOfThemselves) {
  folder.write("t.png", must(read_file(SHADOWBOX_TEST_DATA "/maps/t.png")));
  const Scene scene =
      load(
          "m.tmx",
          tmx(R"(<properties><property name="name" value="Cave"/><property name="next" type="int" value="2"/></properties>
    <tileset firstgid="1" name="t" class="Rock" tilewidth="16" tileheight="16" tilecount="4" columns="2">
     <properties><property name="biome" value="ice"/></properties><image source="t.png" width="32" height="32"/>
     <tile id="0" probability="0.5"><properties><property name="collides" type="bool" value="false"/></properties></tile>
     <wangsets><wangset name="Land" type="corner" tile="1"><wangcolor name="Sand" color="#ffff00" tile="0" probability="1"/>
      <wangcolor name="Sea" color="#0000ff" tile="-1" probability="0.25"/><wangtile tileid="2" wangid="0,1,0,2,0,2,0,1"/></wangset></wangsets></tileset>
    <layer id="1" name="Ground" width="2" height="1"><data encoding="csv">1,3</data></layer>)",
              R"(width="2" height="1" class="Room")"),
          with_roles({"Ground=wall"}))
          .scene;
  must(export_map(folder / "x.tmx", scene));
  const std::string text = folder.read("x.tmx");
  for (const char* part :
       {R"(class="Room")", R"(name="name" value="Cave")", R"(name="next" type="int" value="2")",
        R"(class="Rock")", R"(name="biome" value="ice")", R"(probability="0.5")",
        R"(<wangset name="Land" tile="1" type="corner">)", R"(color="#0000ff" probability="0.25")",
        R"(wangid="0,1,0,2,0,2,0,1")"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_EQ(text.find("<wangset "), text.rfind("<wangset "));
  EXPECT_THAT(text, testing::Not(HasSubstr(R"(name="collides" type="bool" value="false")")));
  const Scene back = must(import_map(folder / "x.tmx")).scene;
  EXPECT_EQ(back.about, scene.about);
  EXPECT_EQ(layers_of(back.field).tiled, layers_of(scene.field).tiled);
  EXPECT_EQ(layers_of(back.field).sheets, layers_of(scene.field).sheets);
}

TEST_F(TmxExport, KeepsLayersApartAndInOrderAndAGamesOwnCollision) {
  folder.write("t.png", must(read_file(SHADOWBOX_TEST_DATA "/maps/t.png")));
  const Import imported = load(
      "m.tmx", tmx(R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
      <image source="t.png" width="32" height="32"/>
      <tile id="1" type="Lava"><properties><property name="collides" type="bool" value="true"/></properties></tile>
      <tile id="2" type="Coin"><properties><property name="sound" type="file" value="c.wav"/></properties></tile></tileset>
      <layer id="7" name="Above Player" width="2" height="1"><data encoding="csv">1,2</data></layer>
      <group id="3" name="a"><objectgroup id="5" name="Above Player"><object id="1" gid="1" x="0" y="16" width="16" height="16"/>
       <object id="2" gid="4" x="4" y="9" width="16" height="16"/><object id="3" gid="3" x="9" y="16" width="16" height="16"/>
       <object id="4" name="Spawn Point" x="20" y="8"/></objectgroup></group>)",
                   R"(width="2" height="1")"));
  const Scene& scene = imported.scene;
  EXPECT_EQ(std::ranges::find(scene.bodies, Kind::player, &Body::kind)->from_object, 4);
  std::filesystem::create_directories(folder / "out");
  must(export_map(folder / "out/x.tmx", scene));
  const std::string text = folder.read("out/x.tmx");
  for (const char* part : {R"x(id="7" name="Above Player")x", R"x(id="5" name="Above Player (2)")x",
                           R"(name="collides" type="bool" value="true")"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(text, testing::Not(HasSubstr(R"(value="c.wav")")));
  const Layer back = layers_of(must(import_map(folder / "out/x.tmx")).scene.field).layers.at(1);
  EXPECT_EQ(back.name, "Above Player");
  ASSERT_EQ(back.stamps.size(), 2);
  EXPECT_EQ(back.stamps[0].place, layers_of(scene.field).layers.at(1).stamps[0].place);
}

TEST_F(TmxExport, RefusesToPadASmallLayerOverAHugeField) {
  const Scene scene = must(load_scene(SHADOWBOX_TEST_DATA "/maps/wide.json")).scene;
  EXPECT_THAT(refusal(export_map(folder / "x.tmx", scene)), HasSubstr("Make the field smaller"));
}

TEST_F(TmxExport, ThoseOfTheLastReleaseStillOpenWholeAndUnchanged) {
  const std::filesystem::path old = SHADOWBOX_TEST_DATA "/exports-0.2.0";
  const Scene scene = must(load_scene(old / "scene.json")).scene;
  for (const char* name : {"export.tmx", "export.tmj"}) {
    const Scene back = must(import_map(old / name)).scene;
    EXPECT_EQ(std::tie(back.about, back.rules, back.bodies), std::tie(scene.about, scene.rules, scene.bodies))
        << name;
    EXPECT_EQ(layers_of(back.field).layers, layers_of(scene.field).layers) << name;
    EXPECT_EQ(layers_of(back.field).sheets.at(0).traits, builtin_sheet().traits) << name;
    EXPECT_TRUE(is_untouched_export(must(read_file(old / name)))) << name;
  }
}

TEST_F(TmxExport, ATileThatNoCellUsesIsAsSolidAsThoseWithItsProperties) {
  folder.write("t.png", must(read_file(SHADOWBOX_TEST_DATA "/maps/t.png")));
  const std::string solid =
      R"(<properties><property name="collides" type="bool" value="true"/></properties>)";
  const Scene scene =
      load("m.tmx",
           tmx(fmt::format(
                   R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
      <image source="t.png" width="32" height="32"/><tile id="0">{0}</tile><tile id="3">{0}</tile></tileset>
      <layer id="1" name="Tiles" width="2" height="1"><data encoding="csv">1,2</data></layer>)",
                   solid),
               R"(width="2" height="1")"))
          .scene;
  EXPECT_EQ(layers_of(scene.field).sheets.at(0).traits_at({16, 16}).role, Role::wall);
  EXPECT_EQ(layers_of(scene.field).sheets.at(0).traits_at({0, 16}).role, Role::ignore);
}

TEST(TiledProperties, AListIsItsValuesInJsonAsInXml) {
  for (const char* name : {"typed-properties.tmx", "list-property.tmj"}) {
    const Scene scene = fixture(name).scene;
    EXPECT_THAT(scene.bodies[must(find_named_body(scene, "player"))].properties,
                Contains(UnknownKey{"route", "[10, 2]"}))
        << name;
  }
}

}  // namespace
}  // namespace shadowbox
