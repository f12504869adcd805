#include "core/formats/level/patrols.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/geometry/projection.hpp"
#include "core/io/scene_file.hpp"
#include "tests/core/formats/tiled_maps.hpp"
#include "tests/support/typed_scenes.hpp"

namespace shadowbox {
namespace {

class MapTypes : public MapFiles {
 protected:
  /// These objects, over a floor whose top is at 100.
  Result<Import> in_game(std::string_view types, std::string_view objects, std::string_view more = "") const {
    folder.write("shadowbox.project.json",
                 fmt::format(R"({{"rules": {{"model": "platformer"}}, "types": {{{}}}}})", types));
    return attempt("m.tmx", tmx(fmt::format(R"({}{}<objectgroup name="o">
      <object id="1" type="Solid" x="16" y="100" width="200" height="16"/>{}</objectgroup>)",
                                            plain_tiles, more, objects)));
  }
  static std::vector<std::string> type_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const BodyType& type : scene.types) names.push_back(type.name);
    return names;
  }
};

TEST_F(MapTypes, EachClassIsATypeWithWhatMostOfItsObjectsHave) {
  const auto coin = [](int width, int worth, const char* more) {
    return fmt::format(R"(<object type="Coin" width="{}" height="8"><properties>
      <property name="worth" type="int" value="{}"/>{}</properties></object>)",
                       width, worth, more);
  };
  const Scene scene = must(in_game("", coin(12, 50, R"(<property name="secret" value="x"/>)") +
                                           coin(8, 5, "") + coin(8, 5, "")))
                          .scene;
  EXPECT_THAT(type_names(scene), ElementsAre("Solid", "Coin"));
  EXPECT_EQ(scene.types[1].body,
            (Body{.kind = Kind::pickup, .shape = Shape::box({8, 8}), .properties = {{"worth", "5"}}}));
  EXPECT_EQ(scene.bodies[1].properties, (Properties{{"worth", "50"}, {"secret", R"("x")"}}));
  EXPECT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
}

TEST_F(MapTypes, TemplatesThatShareAClassAreTypesOfTheirOwn) {
  folder.write("bat.tx", R"(<template><object type="Enemy" width="5" height="5"/></template>)");
  folder.write("slime.tx", R"(<template><object type="Enemy" width="9" height="5"/></template>)");
  folder.write("penny.tx", R"(<template><object type="Coin" width="5" height="5"/></template>)");
  const char* objects =
      R"(<object template="bat.tx"/><object template="slime.tx"/><object template="penny.tx"/>)";
  EXPECT_THAT(type_names(must(in_game("", objects)).scene), ElementsAre("Solid", "bat", "slime", "Coin"));
}

TEST_F(MapTypes, AnLdtkEntityThatThisLevelLacksIsATypeToo) {
  const Scene scene =
      load("w.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": [], "entities": [
      {"identifier": "Gem", "uid": 1, "width": 6, "height": 7}, {"identifier": "Camera", "uid": 2}]},
    "levels": [{"identifier": "A", "pxWid": 64, "pxHei": 64, "layerInstances": []}]})")
          .scene;
  ASSERT_THAT(type_names(scene), ElementsAre("Gem"));
  EXPECT_EQ(scene.types[0].body, (Body{.kind = Kind::pickup, .shape = Shape::box({6, 7})}));
}

TEST_F(MapTypes, TheProjectGivesAClassItsRoleAndHitbox) {
  const auto hitbox = [&](std::string_view keys,
                          std::string_view object = R"(x="32" y="60" width="32" height="20")") {
    return shapes(must(in_game(fmt::format(R"("goo": {{"kind": "hazard", {}}})", keys),
                               fmt::format(R"(<object type="Goo" {}/>)", object))),
                  Kind::hazard)
        .at(0);
  };
  EXPECT_EQ(hitbox(R"("size": [10, 6])"), "43,74 10x6");
  EXPECT_EQ(hitbox(R"("size": [10, 6], "offset": [1, 2])"), "33,62 10x6");
  EXPECT_EQ(hitbox(R"("diameter": 8, "offset": [1, 2])"), "33,62 8x8");
  EXPECT_EQ(hitbox(R"("inset": [1, 2, 3, 4])"), "33,62 28x14");
  EXPECT_EQ(hitbox(R"("points": [[0, 20], [16, 0], [32, 20]])"), "(48,60)(32,80)(64,80)");
  EXPECT_EQ(hitbox(R"("size": [10, 6])", R"(x="32" y="60")"), "27,57 10x6");
  EXPECT_EQ(hitbox(R"("inset": [1, 2, 3, 4])", R"(x="32" y="60" width="32" height="20" rotation="90")"),
            "16,61 14x28");
  // A tile hangs by its bottom left. This one is flipped on X.
  EXPECT_EQ(hitbox(R"("size": [4, 6], "offset": [1, 2])",
                   R"(gid="2147483649" x="32" y="60" width="16" height="16")"),
            "43,46 4x6");
}

TEST_F(MapTypes, APlayersHitboxIsNoGuessAndNeedsNoStart) {
  const Import imported = must(in_game(R"("Spawn": {"kind": "player", "size": [12, 22], "offset": [10, 10]})",
                                       R"(<object type="Spawn" x="40" y="68" width="32" height="48"/>)"));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("50,78 12x22"));
  EXPECT_THAT(imported.contents.guessed, testing::Not(Contains("player")));
}

TEST_F(MapTypes, ATilesClassGetsItsHitboxToo) {
  const std::string tiles =
      R"(<tileset firstgid="9" name="u" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <image source="u.png" width="16" height="16"/><tile id="0" type="Thorn"/></tileset>)";
  const Import imported = must(in_game(R"("Thorn": {"kind": "hazard", "inset": [2, 10, 2, 0]})", "",
                                       tiles + csv_layer("l", 3, 1, "9,0,1073741833")));
  EXPECT_THAT(shapes(imported, Kind::hazard), UnorderedElementsAre("2,10 12x6", "34,0 12x6"));
}

TEST_F(MapTypes, TheProjectGivesPathsValuesAndTypesThatThisMapLacks) {
  const Scene scene =
      must(
          in_game(
              R"("Slime": {"kind": "hazard", "patrol": "floor", "speed": 0.5, "properties": {"hp": 3, "xp": 1}},
      "Bat": {"kind": "hazard", "path": [[0, -30]]}, "Pad": {"kind": "spring", "size": [9, 3]})",
              R"(<object type="Slime" x="50" y="90" width="10" height="10"><properties><property name="xp" type="int" value="9"/></properties></object>
       <object type="Bat" x="9" y="50" width="5" height="5"/><object type="Solid" x="150" y="84" width="16" height="16"/>)"))
          .scene;
  const Body& slime = scene.bodies[1];
  EXPECT_EQ(slime.path, (std::vector<Vec2>{{90, 0}, {-34, 0}, {0, 0}}));
  EXPECT_EQ(slime.speed, 5000);
  EXPECT_EQ(slime.properties, (Properties{{"hp", "3"}, {"xp", "9"}}));
  EXPECT_EQ(scene.bodies[2].path, (std::vector<Vec2>{{0, -30}}));
  EXPECT_EQ(role_of(find_type(scene, "Pad")->body), Role::spring);
  EXPECT_EQ(find_type(scene, "Pad")->body.shape, Shape::box({9, 3}));
}

TEST_F(MapTypes, APatrolGoesAsFarAsAWalkPixelByPixel) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    Random random(seed);
    Scene scene{.field = {{96, 96}}};
    const Body walker{.kind = Kind::hazard, .position = random.point(1, 10) * 8, .shape = Shape::box({8, 8})};
    for (int i = 0; i < 24; ++i) {
      const Body wall{.position = random.point(0, 11) * 8,
                      .shape = Shape::box({random.between(1, 4) * 8, 8})};
      if (!overlap(at_start(wall), at_start(walker))) scene.bodies.push_back(wall);
    }
    const auto patrol = static_cast<Patrol>(seed % 3);
    const auto is_solid_in = [&](const Box& box) {
      return std::ranges::any_of(scene.bodies,
                                 [&](const Body& wall) { return overlap(box, at_start(wall).bounds()); });
    };
    const auto can_be_at = [&](Vec2 offset) {
      const Box box = shifted(at_start(walker).bounds(), offset);
      bool stands = true;
      for (int x = box.min.x; x < box.max.x; ++x)
        stands = stands && is_solid_in(box_at({x, box.max.y}, {1, 1}));
      return contains({{}, scene.field.size}, box) && !is_solid_in(box) &&
             (stands || patrol != Patrol::floor);
    };
    std::vector<Vec2> expected;
    for (const int way : {1, -1}) {
      const Vec2 step = patrol == Patrol::y ? Vec2{0, way} : Vec2{way, 0};
      Vec2 end;
      while (can_be_at({}) && can_be_at(end + step)) end = end + step;
      if (end != Vec2{}) expected.push_back(end);
    }
    if (expected.size() == 2) expected.emplace_back();
    ASSERT_EQ(PatrolRoutes(scene).path_of(walker, patrol), expected) << seed;
  }
}

TEST_F(MapTypes, TheProjectsTypesComeBackAsTheyWereSavedAndMistakesAreRefused) {
  const auto project = [&](std::string_view types) {
    return parse_project(fmt::format(R"({{"types": {}}})", types), folder / "p.json");
  };
  const Project read =
      must(project(R"({"A": {"kind": "one-way", "inset": [1, 2, 3, 4], "patrol": "x", "speed": 1},
    "B": {"size": [2, 3], "offset": [4, 5], "art": "b.png", "properties": {"n": 1}}, "C": {"kind": "ignore"}})"));
  EXPECT_EQ(must(parse_project(project_json(read), read.path)), read);
  EXPECT_THAT(refusal(project(R"({"A": {"kind": "hazard", "size": [0, 1]}})")), HasSubstr("types.A.size[0]"));
  EXPECT_THAT(refusal(project(R"({"A": {"kind": "hazard", "offset": [0, 1]}})")),
              HasSubstr("only with size"));
  EXPECT_EQ(must(project(R"(["mine"])")).unknown.size(), 1);
}

TEST_F(MapTypes, AnExportClassesBodiesByTheirTypesAndComesBackTheSame) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Scene scene = must(parse_scene(TypedFile(random).text())).scene;
    must(export_map(folder / "m.tmj", scene));
    ASSERT_EQ(must(import_map(folder / "m.tmj")).scene, scene) << seed;
    SourceFiles files;
    const std::vector<MapElement> objects =
        files.parse(folder.read("m.tmj"), "m.tmj").items("layers").at(0).items("objects");
    ASSERT_EQ(objects.size(), scene.bodies.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const Body& body = scene.bodies[i];
      if (!body.type.empty()) {
        ASSERT_EQ(objects[i].text("type"), body.type);
      }
      std::vector<std::string_view> names;
      for (const MapElement& property : objects[i].items("properties"))
        names.push_back(property.text("name"));
      for (const UnknownKey& value : body.properties) ASSERT_THAT(names, Contains(value.key));
      ASSERT_THAT(names, testing::Not(Contains("type")));
    }
  }
}

TEST_F(MapTypes, AnObjectThatIsAddedToAnExportInTiledIsOfItsClassesType) {
  Scene scene = demo_scene();
  scene.types = {
      {"Thing", {.kind = Kind::pickup, .shape = Shape::box({4, 4}), .properties = {{"worth", "5"}}}}};
  std::vector<std::string> notes;
  std::string text = tmx_text(scene, folder.path(), notes);
  text.insert(text.find("</objectgroup>"),
              R"(<object id="99" type="Thing" x="1" y="2" width="4" height="4"/>)");
  const Body added = load("m.tmx", text).scene.bodies.back();
  EXPECT_EQ(added.type, "Thing");
  EXPECT_EQ(added.kind, Kind::pickup);
  EXPECT_EQ(added.properties, scene.types[0].body.properties);
}

}  // namespace
}  // namespace shadowbox
