#include "core/io/scene_file.hpp"
#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

constexpr std::string_view definitions = R"("jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {
  "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": "stone"}, {"value": 2, "identifier": "ladder"}]}],
  "tilesets": [{"uid": 9, "relPath": "atlas/t.png", "tileGridSize": 8}]})";

constexpr std::string_view layers = R"([
  {"__identifier": "Entities", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 0,
   "entityInstances": [{"__identifier": "Player", "px": [40, 60], "__pivot": [0.5, 1], "width": 12, "height": 20},
                       {"__identifier": "Chest", "px": [70, 60], "__pivot": [0, 0], "width": 8, "height": 8}]},
  {"__identifier": "Level", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 4, "__pxTotalOffsetY": 2,
   "layerDefUid": 1, "__tilesetDefUid": 9, "intGridCsv": [1, 3, 2, 0, 1, 3, 2, 0],
   "autoLayerTiles": [{"px": [8, 0], "src": [0, 0], "f": 0}, {"px": [8, 0], "src": [8, 0], "f": 3, "a": 0.25}, {"px": [3, 0], "src": [8, 0], "f": 0}]},
  {"__identifier": "Wall_shadows", "__type": "Tiles", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "__opacity": 0.2, "__tilesetDefUid": 9,
   "gridTiles": [{"px": [24, 8], "src": [0, 8], "f": 1}]}])";

std::string level(std::string_view name, std::string_view content = layers, int width = 100) {
  return fmt::format(
      R"({{"identifier": "{}", "pxWid": {}, "pxHei": 80, "__bgColor": "#102030", "layerInstances": {}}})",
      name, width, content);
}

std::string project(std::string_view levels, std::string_view key = "levels") {
  return fmt::format(R"({{{}, "{}": [{}]}})", definitions, key, levels);
}

using Ldtk = MapFiles;

TEST_F(Ldtk, ValuesAreLookedUpByValueAndALadderIsNotSolid) {
  const Import imported = load("p.ldtk", project(level("One")));
  EXPECT_THAT(shapes(imported), ElementsAre("4,2 16x16"));
  EXPECT_EQ(imported.contents.roles.at("Chest"), Role::pickup);
  EXPECT_EQ(imported.contents.roles.at("Level:2"), Role::ladder);
  EXPECT_EQ(imported.scene.rules.model, Model::platformer);
  EXPECT_EQ(imported.scene.field.size, (Vec2{100, 80}));
}

TEST_F(Ldtk, AnEntitysPositionIsItsPivot) {
  EXPECT_THAT(shapes(load("p.ldtk", project(level("One"))), Kind::player), ElementsAre("35,40 12x20"));
}

TEST_F(Ldtk, RolesNameLayersValuesAndEntities) {
  const auto with = [&](std::initializer_list<std::string_view> roles) {
    return load("p.ldtk", project(level("One")), with_roles(roles));
  };
  EXPECT_THAT(shapes(with({"Level:3=wall"})), ElementsAre("12,2 8x16"));
  EXPECT_THAT(shapes(with({"Level:stone=wall"})), ElementsAre("12,2 8x16"));
  EXPECT_THAT(shapes(with({"Level=wall", "Level:1=ignore"})), ElementsAre("12,2 16x16"));
  EXPECT_THAT(shapes(with({"Wall_shadows=wall"})), ElementsAre("24,8 8x8"));
  EXPECT_THAT(shapes(with({"Chest=crate"}), Kind::crate), ElementsAre("71,60 8x8"));
  EXPECT_THAT(shapes(with({"Level:2=goal"}), Kind::goal), ElementsAre("20,2 8x16"));
}

TEST_F(Ldtk, TheFirstLayerIsDrawnLastAndStackedTilesAreAllKept) {
  const Import imported = load("p.ldtk", project(level("One")));
  const Backdrop::Content& backdrop = *imported.scene.field.backdrop.content;
  ASSERT_EQ(backdrop.layers.size(), 4);
  EXPECT_EQ(backdrop.color, (Color{0x10, 0x20, 0x30}));
  EXPECT_EQ(backdrop.layers[0].name, "Wall_shadows");
  EXPECT_EQ(backdrop.layers[0].tint.a, 51);
  EXPECT_EQ(backdrop.tiles.at(backdrop.layers[2].cells[1] - 1),
            (Tile{0, {{8, 0}, {16, 8}}, flip_x | flip_y, {{}, {8, 8}}, 25}));
  EXPECT_EQ(must(parse_scene(scene_json(imported.scene))).scene, imported.scene);
  EXPECT_EQ(backdrop.layers[3].stamps.at(0).place, (Box{{7, 2}, {15, 10}}));
  EXPECT_EQ(imported.scene.bodies[0].art.image, "") << "with the image missing, walls keep their own art";
}

TEST_F(Ldtk, LevelsAreCountedAcrossWorldsAndMayHaveFilesOfTheirOwn) {
  folder.write("p/far.ldtkl", level("Far", "[]", 300));
  const std::string text =
      project(fmt::format(R"({{"identifier": "A", "levels": [{}, {}]}},
    {{"identifier": "B", "levels": [{}, {{"identifier": "Far", "layerInstances": null, "externalRelPath": "p/far.ldtkl"}}]}})",
                          level("One"), level("Two", "[]", 200), level("One", "[]", 250)),
              "worlds");
  const Import first = load("p.ldtk", text);
  EXPECT_THAT(first.contents.levels, ElementsAre("A/One", "A/Two", "B/One", "B/Far"));
  EXPECT_EQ(first.scene.about.next, (folder / "p.ldtk#2").string());
  for (const auto& [name, width] :
       {std::pair{"2", 200}, {"Two", 200}, {"One", 100}, {"b/one", 250}, {"4", 300}})
    EXPECT_EQ(load("p.ldtk", text, {name}).scene.field.size.x, width) << name;
  EXPECT_EQ(load("p.ldtk", text, {"Far"}).scene.about.next, "");
  EXPECT_THAT(refusal(attempt("p.ldtk", text, {"5"})), HasSubstr("the file has 4 levels"));
  EXPECT_THAT(refusal(attempt("p.ldtk", text, {"B/Fat"})), HasSubstr("the nearest name is \"B/Far\""));
  EXPECT_THAT(refusal(import_map(folder / "p/far.ldtkl")), HasSubstr("open the project"));
  std::filesystem::remove(folder / "p/far.ldtkl");
  EXPECT_THAT(refusal(attempt("p.ldtk", text, {"4"})), HasSubstr("far.ldtkl: cannot open"));
}

TEST_F(Ldtk, BadProjectsAreRefused) {
  const auto refused = [&](std::string_view layer) {
    return refusal(attempt(
        "p.ldtk",
        project(level("One", fmt::format(R"([{{"__identifier": "a", "__gridSize": 8, {}}}])", layer)))));
  };
  EXPECT_THAT(refused(R"("__type": "IntGrid", "__cWid": 2, "__cHei": 2, "intGridCsv": [1])"),
              HasSubstr("levels[0].layerInstances[0]: intGridCsv: found 1 cell"));
  EXPECT_THAT(refused(R"("__type": "IntGrid", "__cWid": 99999, "__cHei": 99999, "intGridCsv": [1])"),
              HasSubstr("limit of 256 MiB"));
  EXPECT_THAT(refused(R"("__cWid": 2, "__cHei": 2, "gridTiles": [{"px": [0], "src": [0, 0]}])"),
              HasSubstr("gridTiles: px: expected a list of 2"));
  EXPECT_THAT(refusal(attempt("p.ldtk", project(""))), HasSubstr("no levels"));
  EXPECT_THAT(refusal(attempt("p.ldtk", project(level("One")).substr(0, 900))), HasSubstr("p.ldtk: line "));
}

}  // namespace
}  // namespace shadowbox
