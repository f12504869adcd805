#include <algorithm>
#include <array>
#include <tuple>
#include "core/io/saving.hpp"
#include "tests/core/formats/tiled_maps.hpp"
#include "tests/support/image_headers.hpp"

namespace shadowbox {
namespace {

TEST_F(Tiled, ABoxsEdgesAreRoundedRatherThanItsSize) {
  const Import imported = objects(
      R"(<object name="a" x="0.4" y="-0.5" width="10.4" height="1"/><object x="10.8" y="0.5" width="0.2" height="1"/>)");
  EXPECT_THAT(shapes(imported), ElementsAre("0,0 11x1", "11,1 1x1"));
  EXPECT_THAT(imported.notes, Contains(HasSubstr("Rounded to whole pixels: \"a\"")));
  EXPECT_THAT(imported.notes, Contains(HasSubstr("thinner than a pixel")));
}

TEST_F(Tiled, ObjectsRotateAboutTheirAnchors) {
  EXPECT_THAT(
      shapes(objects(R"(<object x="100" y="100" width="30" height="10" rotation="-270"/>
    <object x="100" y="100" width="50" height="25" rotation="36.8698976"/>
    <object x="100" y="100" rotation="180"><polygon points="0,0 9,0 0,5"/></object>
    <object x="100" y="100" width="30" height="10" gid="3" rotation="90"/>)",
                     plain_tiles)),
      ElementsAre(
          "90,100 10x30",
          // Its middle is at (112.5, 125), and a 50x25 box on whole pixels has its own at (113, 125.5).
          "(101,100)(86,120)(140,131)(125,151)", "(100,95)(91,100)(100,100)", "100,100 10x30"));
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

}  // namespace
}  // namespace shadowbox
