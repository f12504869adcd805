#include "core/io/saving.hpp"
#include "core/scene/speeds.hpp"
#include "tests/core/formats/maps.hpp"
#include "tests/support/image_headers.hpp"
#include "tests/support/random.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace shadowbox {
namespace {

constexpr std::string_view plain_tiles =
    R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2" margin="1" spacing="2">
  <image source="art/t.png" trans="ff00ff" width="36" height="36"/></tileset>)";

/// Tile 1 is a triangle in the top left, and tile 2 the lower half of its cell.
constexpr std::string_view shaped_tiles =
    R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="t.png" width="32" height="32"/>
  <tile id="0"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
  <tile id="1" type="slab"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>)";

std::string csv_layer(std::string_view name, int width, int height, std::string_view cells) {
  return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                     name, width, height, cells);
}

class Tiled : public MapFiles {
 protected:
  Import objects(std::string_view xml, std::string_view tilesets = "",
                 std::string_view role = "o=wall") const {
    return load("m.tmx", tmx(fmt::format(R"({}<objectgroup name="o">{}</objectgroup>)", tilesets, xml)),
                with_roles({role}));
  }
  std::string refused(std::string_view content, std::string_view size = R"(width="3" height="2")") const {
    return refusal(attempt("m.tmx", tmx(content, size)));
  }
};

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
    const Scene scene =
        must(parse_map(MapFormat::tiled, tmx(csv_layer("Walls", size.x, size.y, cells)), "m.tmx")).scene;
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

TEST_F(Tiled, ABoxsEdgesAreRoundedRatherThanItsSize) {
  const Import imported = objects(
      R"(<object name="a" x="0.4" y="-0.5" width="10.4" height="1"/><object x="10.8" y="0.5" width="0.2" height="1"/>)");
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 11x1", "11,1 1x1"));
  EXPECT_THAT(imported.notes, Contains(HasSubstr("Rounded to whole pixels: \"a\"")));
  EXPECT_THAT(imported.notes, Contains(HasSubstr("thinner than a pixel")));
}

TEST_F(Tiled, ObjectsRotateAboutTheirAnchors) {
  EXPECT_THAT(shapes(objects(R"(<object x="100" y="100" width="30" height="10" rotation="-270"/>
    <object x="100" y="100" width="50" height="25" rotation="36.8698976"/>
    <object x="100" y="100" rotation="180"><polygon points="0,0 9,0 0,5"/></object>
    <object x="100" y="100" width="30" height="10" gid="3" rotation="90"/>)",
                             plain_tiles)),
              ElementsAre("90,100 10x30", "(100,100)(85,120)(140,130)(125,150)", "(100,95)(91,100)(100,100)",
                          "100,100 10x30"));
}

TEST_F(Tiled, ATileObjectIsAnchoredAsItsTilesetSays) {
  for (const auto& [alignment, box] : {std::pair{"unspecified", "100,90 30x10"},
                                       {"topleft", "100,100 30x10"},
                                       {"center", "85,95 30x10"},
                                       {"bottomright", "70,90 30x10"},
                                       {"top", "85,100 30x10"}}) {
    const std::string tileset = fmt::format(
        R"(<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="{}"><image source="t.png" width="16" height="16"/></tileset>)",
        alignment);
    EXPECT_THAT(shapes(objects(R"(<object x="100" y="100" width="30" height="10" gid="1"/>)", tileset)),
                ElementsAre(box));
  }
}

TEST_F(Tiled, ATileObjectHasItsTilesClassAndItsShapesScaledAndFlipped) {
  EXPECT_THAT(
      shapes(objects(R"(<object x="0" y="64" width="32" height="64" gid="2147483649"/>)", shaped_tiles)),
      ElementsAre("(16,0)(32,0)(32,16)"));
  EXPECT_THAT(shapes(objects(R"(<object x="0" y="16" gid="2"/><object x="50" y="16" gid="2" class="other"/>)",
                             shaped_tiles, "slab=wall")),
              ElementsAre("0,8 16x8"));
}

TEST_F(Tiled, NoShapeSilentlyBecomesABox) {
  for (const auto& [shape, count, note] :
       {std::tuple{"<ellipse/>", 1, "Ellipses and capsules"},
        {"<capsule/>", 1, "Ellipses and capsules"},
        {R"(<polygon points="0,0 40,20 0,40 10,20"/>)", 2, "split into convex pieces"},
        {R"(<polygon points="0,0 40,40 40,10 0,30"/>)", 1, "cross themselves"},
        {R"(<polyline points="0,0 40,10 50,60"/>)", 2, "Polylines"}}) {
    const Import imported =
        objects(fmt::format(R"(<object x="0" y="0" width="80" height="40">{}</object>)", shape));
    EXPECT_THAT(shapes(imported),
                testing::AllOf(testing::SizeIs(count), testing::Each(testing::StartsWith("("))))
        << shape;
    EXPECT_THAT(imported.notes, Contains(HasSubstr(note)));
  }
  const Import ball =
      objects(R"(<object x="10" y="20" width="80" height="40"><ellipse/></object>)", "", "o=ball");
  EXPECT_EQ(at_start(ball.scene.bodies[0]).bounds(), (Box{{10, 20}, {90, 60}}));
  EXPECT_THAT(objects(R"(<object x="1" y="2"><point/></object>)").notes,
              Contains(HasSubstr("A point cannot be a wall")));
  EXPECT_THAT(
      shapes(objects(R"(<object><polygon points="0,0 40,0 40,40 20,10 0,40"/></object>)", "", "o=crate"),
             Kind::crate),
      ElementsAre("0,0 40x40"));
}

TEST_F(Tiled, APolygonThatEndsWhereItBeganReopensUnchanged) {
  for (const std::string points :
       {"0,0 20,0 20,10 0,0", "0,0 20,0 20,10 0.2,0.3", "0,0 20,0 20,10 0,0 0,0"}) {
    const Scene scene = objects(fmt::format(R"(<object><polygon points="{}"/></object>)", points)).scene;
    EXPECT_THAT(scene.bodies[0].shape.points(), ElementsAre(Vec2{0, 0}, Vec2{20, 0}, Vec2{20, 10})) << points;
    EXPECT_EQ(must(parse_scene(scene_json(scene, {}))).scene.bodies, scene.bodies) << points;
  }
}

TEST_F(Tiled, AnInstanceOverridesItsTemplateFieldByFieldInEitherForm) {
  folder.write(
      "sets/s.tsx",
      R"(<tileset name="s" tilewidth="8" tileheight="8"><tile id="5" type="crate"><image source="c.png" width="8" height="12"/></tile></tileset>)");
  folder.write(
      "sets/s.tsj",
      R"({"type": "tileset", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 5, "type": "crate", "image": "c.png", "imagewidth": 8, "imageheight": 12}]})");
  folder.write("sets/c.png", bmp_header({8, 12}));
  folder.write(
      "t/a.tx",
      R"(<template><tileset firstgid="10" source="../sets/s.tsj"/><object name="n" gid="15" width="20" height="30"/></template>)");
  folder.write(
      "t/a.tj",
      R"({"type": "template", "tileset": {"firstgid": 10, "source": "../sets/s.tsx"}, "object": {"name": "n", "gid": 15, "width": 20, "height": 30}})");
  for (const char* file : {"t/a.tx", "t\\a.tj"}) {
    const Import imported =
        load("m.tmx", tmx(fmt::format(R"({0}<objectgroup><object template="{1}" x="0" y="50"/>
      <object template="{1}" name="own" x="100" y="50" height="5"/><object template="{1}" type="goal" x="200" y="50"/></objectgroup>)",
                                      plain_tiles, file)));
    EXPECT_THAT(shapes(imported, Kind::crate), ElementsAre("0,20 20x30", "100,45 20x5"));
    EXPECT_THAT(shapes(imported, Kind::goal), ElementsAre("200,20 20x30"));
    EXPECT_EQ(imported.scene.bodies[1].name, "own");
    EXPECT_EQ(imported.scene.bodies[0].art.image, folder / "sets/c.png");
    EXPECT_EQ(imported.contents.sources.size(), 3);
  }
}

TEST_F(Tiled, JsonObjectsHaveTheShapesOfXmlOnes) {
  const Import json = load(
      "m.tmj",
      R"({"width": 20, "height": 20, "tilewidth": 16, "tileheight": 16, "layers": [{"type": "group", "name": "g", "layers": [
    {"type": "objectgroup", "name": "o", "objects": [
      {"x": 5, "y": 6, "polygon": [{"x": 0, "y": 0}, {"x": 9.5, "y": 0}, {"x": 0, "y": 9}]},
      {"x": 50, "y": 6, "width": 30, "height": 20, "ellipse": true},
      {"x": 90, "y": 6, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}]},
      {"x": 90, "y": 60, "width": 30, "height": 20, "text": {"text": "Hi", "pixelsize": 9, "color": "#80ff0000"}}]}]}]})",
      with_roles({"o=wall", "o:text=label"}));
  const Import xml = load(
      "m.tmx", tmx(R"(<objectgroup name="o"><object x="5" y="6"><polygon points="0,0 9.5,0 0,9"/></object>
    <object x="50" y="6" width="30" height="20"><ellipse/></object><object x="90" y="6"><polyline points="0,0 9,0"/></object>
    <object x="90" y="60" width="30" height="20"><text pixelsize="9" color="#80ff0000">Hi</text></object></objectgroup>)"),
      with_roles({"o=wall", "o:text=label"}));
  EXPECT_EQ(json.scene, xml.scene);
  EXPECT_EQ(xml.scene.bodies.at(3).text, "Hi");
  EXPECT_EQ(xml.scene.bodies.at(3).color, (Color{255, 0, 0, 128}));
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
                                                   HasSubstr("no bodies: \"Walls\" (1 object)")));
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
  EXPECT_EQ(jump_of(rules(96)), 4 * jump_of(rules(24)));
  EXPECT_EQ(gravity_of(rules(96)), 4 * gravity_of(rules(24)));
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

TEST_F(Tiled, WhatIsMissingIsSaid) {
  const Import imported =
      load("m.tmx", tmx(R"(<tileset firstgid="5" source="gone.tsx"/>)" + csv_layer("Walls", 2, 1, "5,2")));
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 32x16"));
  EXPECT_THAT(imported.notes,
              testing::IsSupersetOf({HasSubstr("gone.tsx"), HasSubstr("No tileset has these tiles")}));
}

TEST_F(Tiled, BadMapsAreRefusedWithThePlaceAndTheCause) {
  for (const char* name : {"isometric", "staggered", "hexagonal"})
    EXPECT_THAT(refusal(attempt("m.tmx", fmt::format(R"(<map orientation="{}"/>)", name))), HasSubstr(name));
  EXPECT_THAT(refused(R"(<objectgroup>  <object x="nan"/></objectgroup>)"),
              HasSubstr("m.tmx: line 3, column 16: <object>: x: found \"nan\""));
  EXPECT_THAT(
      refusal(attempt(
          "m.tmj",
          R"({"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "objects": [{}, {"y": 1e30}]}]})")),
      HasSubstr("m.tmj: layers[0].objects[1]: y: found \"1e30\""));
  EXPECT_THAT(refused(csv_layer("a", 3, 2, "1,1,1")), HasSubstr("found 3 cells, expected the 6"));
  EXPECT_THAT(refused(csv_layer("a", 3, 2, "1,x")), HasSubstr("cell 2: found \"x\""));
  EXPECT_THAT(refused(csv_layer("a", 60'000, 60'000, "1")), HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refused("", R"(width="70000" height="1")"), HasSubstr("limit of ±1,000,000"));
  const auto packed = [&](const char* compression, const char* text) {
    return refused(fmt::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)",
                               compression, text));
  };
  EXPECT_THAT(packed("zstd", "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA="),
              HasSubstr("more than the limit of 6 cells"));
  EXPECT_THAT(packed("zlib", "eJxjZGBgYA"), HasSubstr("damaged or cut off"));
  EXPECT_THAT(packed("lzma", "AAAA"), HasSubstr("\"lzma\""));
  std::string groups;
  std::string points;
  for (int i = 0; i < 1100; ++i) {
    groups = "<group>" + groups + "</group>";
    points += "1,2 ";
  }
  EXPECT_THAT(refused(groups), HasSubstr("limit of 64 levels"));
  EXPECT_THAT(refused("<objectgroup><object><polygon points='" + points + "'/></object></objectgroup>"),
              HasSubstr("limit of 1,024 points"));
  EXPECT_THAT(refusal(attempt("m.tmx", tmx(plain_tiles).substr(0, 200))), HasSubstr("cut off"));
  EXPECT_THAT(refusal(attempt("s.tsx", plain_tiles)), HasSubstr("open a map that uses it"));
}

TEST_F(Tiled, BadReferencesAreRefused) {
  folder.write("a.tx", R"(<template><object template="b.tj"/></template>)");
  folder.write("b.tj", R"({"object": {"template": "a.tx"}})");
  folder.write("self.tsx", R"(<tileset source="self.tsx"/>)");
  EXPECT_THAT(refused(R"(<objectgroup><object template="a.tx"/></objectgroup>)"),
              HasSubstr("templates refer to each other"));

  EXPECT_THAT(refused(R"(<objectgroup><object template="."/></objectgroup>)"), HasSubstr("not a file"));
  EXPECT_THAT(refused(R"(<tileset firstgid="1" source="self.tsx"/>)"), HasSubstr("self.tsx: line 1"));
}

TEST_F(Tiled, ADamagedMapIsRefusedOrGivesASceneThatReopens) {
  const std::string whole = tmx(std::string(shaped_tiles) + csv_layer("Walls", 3, 1, "1,2,3") +
                                R"(<objectgroup name="Crates" offsetx="2">
    <object gid="1" x="9" y="40" width="20" height="20" rotation="30"/><object type="wall" x="1" y="1"><polygon points="0,0 40,0 40,40 20,10 0,40"/></object>
    <object type="goal" x="70" y="9" width="9" height="30"><capsule/></object></objectgroup>)");
  folder.write("t.png", "");
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < 1500; ++i) {
    std::string text = whole;
    for (int change = 0; change < 2; ++change) {
      constexpr std::array<const char*, 8> numbers{"0",        "-1",   "1000000",    "-1000000",
                                                   "999999.6", "1e-9", "4294967295", "\""};
      const std::size_t at = text.find_first_of("0123456789", random.below(text.size()));
      if (at != std::string::npos)
        text.replace(at, text.find_first_not_of("0123456789", at) - at,
                     numbers[random.below(numbers.size())]);
    }
    const auto imported = parse_map(MapFormat::tiled, text, folder / "m.tmx");
    if (!imported) continue;
    ++accepted;
    ASSERT_EQ(refusal(parse_scene(scene_json(imported->scene))), "accepted") << text;
  }
  EXPECT_GT(accepted, 300);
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
