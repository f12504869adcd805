#include "core/formats/write_guard.hpp"
#include "core/scene/speeds.hpp"
#include "tests/core/formats/tiled_maps.hpp"
#include "tests/support/image_headers.hpp"
#include "tests/support/random.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace shadowbox {
namespace {

TEST_F(Tiled, EveryEncodingGivesTheSameLevelInXmlAndJson) {
  const auto from_xml = [&](std::string_view data) {
    return load("m.tmx", tmx(fmt::format(R"({}<layer name="Walls" width="3" height="2">{}</layer>)",
                                         plain_tiles, data),
                             R"(width="3" height="2")"));
  };
  const auto from_json = [&](std::string_view data) {
    return load(
        "m.tmj",
        fmt::format(
            R"({{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 2, "margin": 1, "spacing": 2,
                    "image": "art/t.png", "transparentcolor": "#ff00ff"}}],
      "layers": [{{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, {}}}]}})",
            data));
  };
  const Import expected = from_xml("<data encoding='csv'>\r\n1,0,4,\r\n2147483649,0,0\r\n</data>");
  EXPECT_THAT(shapes(expected), ElementsAre("0,0 16x32", "32,0 16x16"));
  const Backdrop::Content& backdrop = *expected.scene.field.backdrop.content;
  EXPECT_THAT(
      backdrop.sheets,
      ElementsAre(Sheet{(folder / "art/t.png").string(), Color{255, 0, 255}, {}, "t", {16, 16}, 1, 2}));
  EXPECT_EQ(backdrop.layers.at(0).cells, TileCells(std::vector<std::uint32_t>{1, 0, 2, 3, 0, 0}));
  EXPECT_EQ(backdrop.tiles.at(1).source, (Box{{19, 19}, {35, 35}}));
  EXPECT_EQ(backdrop.tiles.at(2).flips, flip_x);

  EXPECT_EQ(
      from_xml(
          R"(<data><tile gid="1"/><tile/><tile gid="4"/><tile gid="2147483649"/><tile/><tile gid="0"/></data>)")
          .scene,
      expected.scene);
  EXPECT_EQ(from_json(R"("data": [1, 0, 4, 2147483649, 0, 0])").scene, expected.scene);
  for (const auto& [compression, text] : {std::pair{"", "AQAAAAAAAAAEAAAAAQAAgAAAAAAAAAAA"},
                                          {"zlib", "eJxjZIAAFiBmZGBogHIZAAT8AIc="},
                                          {"gzip", "H4sIAAAAAAACA2NkgAAWIGZkYGiAchkAoK8lCxgAAAA="},
                                          {"zstd", "KLUv/SAYwQAAAQAAAAAAAAAEAAAAAQAAgAAAAAAAAAAA"}}) {
    EXPECT_EQ(
        from_xml(fmt::format("<data encoding='base64' compression='{}'>\n {}\n</data>", compression, text))
            .scene,
        expected.scene);
    EXPECT_EQ(from_json(fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression,
                                    text))
                  .scene,
              expected.scene);
  }
}

TEST_F(Tiled, CollisionShapesFollowFlipsWithTheDiagonalFirst) {
  const auto triangle = [&](std::uint32_t bits) {
    return shapes(load("m.tmx", tmx(std::string(shaped_tiles) +
                                    csv_layer("a", 1, 1, std::to_string(bits << 28U | 1U)))))
        .at(0);
  };
  EXPECT_EQ(triangle(0), "(0,0)(8,0)(0,4)");
  EXPECT_EQ(triangle(1), "(0,0)(8,0)(0,4)");
  EXPECT_EQ(triangle(8), "(8,0)(16,0)(16,4)");
  EXPECT_EQ(triangle(4), "(0,12)(0,16)(8,16)");
  EXPECT_EQ(triangle(2), "(0,0)(4,0)(0,8)");
  EXPECT_EQ(triangle(8 + 2), "(12,0)(16,0)(16,8)");
  EXPECT_EQ(triangle(4 + 2), "(0,8)(0,16)(4,16)");
}

TEST_F(Tiled, ATileGivesItsShapesOrElseFillsItsCellAndBoxesMerge) {
  const std::string map = tmx(std::string(shaped_tiles) + csv_layer("a", 5, 1, "2,2,2,0,3"));
  EXPECT_THAT(shapes(load("m.tmx", map, with_roles({"a=wall"}))),
              UnorderedElementsAre("0,8 48x8", "64,0 16x16"));
  EXPECT_THAT(shapes(load("m.tmx", map)), ElementsAre("0,8 48x8")) << "only shapes are guessed to be solid";
  EXPECT_THAT(shapes(load("m.tmx", map, with_roles({"a=wall", "slab=ignore"}))), ElementsAre("64,0 16x16"));
}

TEST_F(Tiled, MergedWallsCoverEachSolidCellOnce) {
  Random random(3);
  for (int i = 0; i < 100; ++i) {
    const Vec2 size = random.point(1, 14);
    std::string cells;
    for (int cell = 0; cell < size.x * size.y; ++cell) cells += random.one_in(3) ? "0," : "1,";
    const Scene scene = must(parse_tiled_map(tmx(csv_layer("Walls", size.x, size.y, cells)), "m.tmx")).scene;
    for (std::size_t cell = 0; cell < cells.size() / 2; ++cell) {
      const Box box = Layer{.cell_size = {16, 16}, .columns = size.x}.cell_box(cell);
      const auto covers = [&](const Body& body) {
        return body.kind == Kind::wall && overlap(at_start(body).bounds(), box);
      };
      ASSERT_EQ(std::ranges::count_if(scene.bodies, covers), cells[2 * cell] - '0') << i;
    }
  }
}

TEST_F(Tiled, GoalCellsAreOneWayOutUnlessThereAreCratesForThem) {
  const std::string goals = csv_layer("Goals", 4, 1, "0,0,1,1");
  const Import exit = load("m.tmx", tmx(goals));
  EXPECT_THAT(shapes(exit, Kind::goal), ElementsAre("32,0 32x16"));
  EXPECT_EQ(exit.scene.bodies[0].accepts, Kind::player);
  const Import puzzle = load("m.tmx", tmx(goals + csv_layer("Crates", 4, 1, "1,1,0,0")));
  EXPECT_THAT(shapes(puzzle, Kind::goal), ElementsAre("32,0 16x16", "48,0 16x16"));
  EXPECT_THAT(shapes(puzzle, Kind::crate), ElementsAre("0,0 16x16", "16,0 16x16"));
  EXPECT_EQ(puzzle.scene.bodies[0].accepts, Kind::crate);
}

TEST_F(Tiled, APlayersPointOnTheGroundIsLiftedOutOfItAndLaterPlayersAreLeftOut) {
  const Import imported =
      load("m.tmx", tmx(R"(<objectgroup><object type="solid" y="100" width="320" height="50"/>
    <object name="spawn" x="50" y="100"><point/></object><object name="spawn" x="90" y="9"><point/></object></objectgroup>)"));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("44,86 12x14"));
  EXPECT_THAT(imported.notes, testing::IsSupersetOf(
                                  {HasSubstr("Only the first player"), HasSubstr("free spot at (44, 86)")}));
}

TEST_F(Tiled, EachRowOfOneWayCellsKeepsItsOwnTop) {
  const Import imported = load("m.tmx", tmx(std::string(plain_tiles) + csv_layer("OneWay", 2, 2, "1,1,1,1")));
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 32x16", "0,16 32x16"));
  EXPECT_TRUE(imported.scene.bodies[0].one_way);
  EXPECT_EQ(imported.scene.rules.model, Model::platformer);
}

TEST_F(Tiled, ATallTileReachesUpFromItsCell) {
  const Import imported =
      load("m.tmx", tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="48"><tileoffset x="2" y="0"/>
    <tile id="7"><image source="tree.png" width="16" height="48"/><objectgroup><object x="4" y="0" width="8" height="48"/></objectgroup></tile>
    </tileset>)" + csv_layer("a", 1, 4, "0,0,0,8")));
  EXPECT_THAT(shapes(imported), ElementsAre("6,16 8x48"));
  EXPECT_EQ(imported.scene.field.backdrop.content->tiles.at(0).place, (Box{{2, -32}, {18, 16}}));
}

TEST_F(Tiled, AnInfiniteMapIsMovedOutOfNegativeCoordinates) {
  const auto with_second_at = [&](int x) {
    return load("m.tmx", tmx(fmt::format(R"({}<layer name="walls"><data encoding="csv">
      <chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="{}" y="-1" width="2" height="1">1,0</chunk></data></layer>
      <layer name="empty"><data encoding="csv"/></layer>
      <objectgroup><object name="player" x="0" y="0" width="8" height="8"/></objectgroup>)",
                                         plain_tiles, x),
                             R"(width="2" height="2" infinite="1")"));
  };
  const Import near = with_second_at(0);
  EXPECT_THAT(shapes(near), ElementsAre("0,0 32x16"));
  EXPECT_THAT(shapes(near, Kind::player), ElementsAre("16,16 8x8"));
  EXPECT_EQ(near.scene.field.size, (Vec2{48, 48}));
  EXPECT_THAT(near.notes, Contains(HasSubstr("moved by (16, 16)")));
  const Import far = with_second_at(50'000);
  EXPECT_THAT(shapes(far), ElementsAre("0,0 16x16", "800016,0 16x16"));
  EXPECT_EQ(far.scene.field.backdrop.content->layers.at(1).cells.size(), 2) << "the gap takes no room";
}

TEST_F(Tiled, AnEmptyLayerThatCouldNotBeWrittenIsRefused) {
  const auto with_data = [&](std::string_view attributes) {
    return refused(fmt::format(R"(<layer name="empty"><data {}/></layer>)", attributes),
                   R"(width="2" height="2" infinite="1")");
  };
  EXPECT_THAT(with_data(R"(encoding="hex")"), HasSubstr(R"(found "hex", expected csv or base64)"));
  EXPECT_THAT(with_data(R"(encoding="base64" compression="lz4")"),
              HasSubstr(R"(found the compression "lz4")"));
}

TEST_F(Tiled, GroupOffsetsAddUpAndHiddenLayersCountButAreNotDrawn) {
  const Import imported = load(
      "m.tmx",
      tmx(fmt::format(
          R"({}<group name="outer" offsetx="10" offsety="1" visible="0"><group name="inner" offsetx="100">
    {}<objectgroup name="o" offsety="50"><object x="5" y="5" width="2" height="3"/></objectgroup></group></group>)",
          plain_tiles, csv_layer("a", 1, 1, "1"))),
      with_roles({"outer=wall"}));
  EXPECT_THAT(shapes(imported), ElementsAre("110,1 16x16", "115,56 2x3"));
  EXPECT_TRUE(layers_of(imported.scene.field).layers.at(0).hidden);
}

TEST_F(Tiled, OnceARoleIsGivenTheRestIsLeftOutAndTheMostParticularWins) {
  const std::string map =
      tmx(R"(<objectgroup name="Walls"><object x="0" y="0" width="9" height="9"/></objectgroup>
    <objectgroup name="o"><object x="20" y="0" width="9" height="9"/><object type="c" x="40" y="0" width="9" height="9"/>
    <object type="c" name="n" x="60" y="0" width="9" height="9"/></objectgroup>)");
  const Import imported = load("m.tmx", map, with_roles({"o=wall", "C=crate", "n=player", "Wals=wall"}));
  EXPECT_THAT(shapes(imported), ElementsAre("20,0 9x9"));
  EXPECT_THAT(shapes(imported, Kind::crate), ElementsAre("40,0 9x9"));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("60,0 9x9"));
  EXPECT_THAT(imported.notes, UnorderedElementsAre(HasSubstr("\"Wals\" (the nearest is \"Walls\")"),
                                                   HasSubstr("collides with them: \"Walls\" (1 object)")));
}

TEST_F(Tiled, PropertiesSayWhatCollidesAndAFloorIsNotAWall) {
  const Import imported = load(
      "m.tmx", tmx(std::string(plain_tiles) + csv_layer("Ground", 2, 1, "1,1") + R"(<objectgroup name="floor">
    <object x="0" y="0" width="4" height="4"><properties><property name="bodyType" value="static"/></properties></object>
    <object x="8" y="0" width="4" height="4"/>
    <object name="block" x="16" y="0" width="4" height="4"><properties><property name="bodyType" value="dynamic"/></properties></object>
    </objectgroup>)",
                   R"(width="2" height="1")"));
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 4x4"));
  EXPECT_THAT(shapes(imported, Kind::crate), ElementsAre("16,0 4x4"));
}

TEST_F(Tiled, AMapWithNoPlayerGetsOneInItsOnlyFreeSpot) {
  const Import imported =
      load("m.tmx", tmx(std::string(plain_tiles) + csv_layer("Walls", 3, 3, "1,1,1,1,1,1,1,1,0"),
                        R"(width="3" height="3")"));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("34,33 12x14"));
  EXPECT_THAT(imported.contents.summary, Contains(HasSubstr("no player")));
}

TEST_F(Tiled, RulesAreScaledToThePlayer) {
  const auto rules = [&](int height) {
    const std::string map =
        tmx(fmt::format(R"(<objectgroup><object type="Hero" width="8" height="{}"/></objectgroup>)", height));
    return load("m.tmx", map, {.model = Model::platformer}).scene.rules;
  };
  EXPECT_EQ(rules(96).jump.fine(), 4 * rules(24).jump.fine());
  EXPECT_EQ(rules(96).gravity.fine(), 4 * rules(24).gravity.fine());
  EXPECT_EQ(rules(14), rules(22)) << "a game's levels share their rules";
  for (const int height : {1, 999'999}) EXPECT_EQ(refusal(validate(rules(height))), "accepted");
}

TEST_F(Tiled, LayersSurviveSavingElsewhereAndWallsLetThemShow) {
  folder.write("art/t.png", bmp_header({64, 64}));
  const Import imported = load(
      "m.tmx",
      tmx(std::string(plain_tiles) +
          R"(<imagelayer name="sky" offsetx="3" repeatx="1" opacity="0.5"><image source="sky.png"/></imagelayer>)" +
          csv_layer("Walls", 3, 2, "1,1,0,3758096386,0,0") +
          R"(<objectgroup name="o"><object gid="4" x="9" y="40" rotation="-10.5"/></objectgroup>)"));
  EXPECT_EQ(imported.scene.bodies[0].art.image, no_art);
  ASSERT_EQ(imported.scene.field.backdrop.content->layers.size(), 3);
  folder.write("out/scene.json", "");
  must(save_scene(folder / "out/scene.json", imported.scene));
  const SceneFile reopened = must(load_scene(folder / "out/scene.json"));
  EXPECT_EQ(reopened.scene, imported.scene);
  EXPECT_THAT(reopened.warnings, IsEmpty());
  EXPECT_THAT(folder.read("out/scene.json"),
              testing::AllOf(HasSubstr("\"../art/t.png\""), HasSubstr("\"2*2 0\"")));
}

TEST_F(Tiled, MoreCellsThanAJsonTreeHoldsImportSaveAndReopen) {
  std::string cells = "1";
  for (int i = 1; i < 1500 * 1400; ++i) cells += i % 1500 < 700 ? ",1" : ",0";
  const Import imported = load(
      "m.tmj",
      R"({"width": 1500, "height": 1400, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "name": "Walls", "data": [)" +
          cells + "]}]}");
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 5600x11200"));
  EXPECT_TRUE(must(parse_scene(scene_json(imported.scene))).scene == imported.scene);
}

TEST_F(Tiled, AWorldsMapsAreItsLevels) {
  for (const char* name : {"hall.tmx", "room1.tmx", "room2.tmx"})
    folder.write(
        name,
        tmx(fmt::format(R"(<objectgroup><object name="{}" type="wall" width="9" height="9"/></objectgroup>)",
                        name)));
  const std::string world =
      R"({"maps": [{"fileName": "hall.tmx"}], "patterns": [{"regexp": "room(\\d+)\\.tmx"}]})";
  const Import imported = load("a.world", world, {"room2"});
  EXPECT_THAT(imported.contents.levels, ElementsAre("hall", "room1", "room2"));
  EXPECT_EQ(imported.scene.bodies[0].name, "room2.tmx");
  EXPECT_THAT(refusal(try_fixture("two.world")), HasSubstr("layer-xy.tmx: cannot open"));
}

}  // namespace
}  // namespace shadowbox
