#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

class IntGridSlopes : public MapFiles {
 protected:
  /// In each row, # is solid and / is a slope.
  Import grid(const std::vector<std::string>& rows, const ImportOptions& options = {}) const {
    std::string cells;
    for (const std::string& row : rows) {
      for (const char cell : row)
        cells += fmt::format("{}{}", cells.empty() ? "" : ",", std::string(".#/").find(cell));
    }
    return load("p.ldtk",
                fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, "intGridValues": [
      {{"value": 1, "identifier": "solid"}}, {{"value": 2, "identifier": "ramp"}}]}}]}},
      "levels": [{{"identifier": "L", "pxWid": 160, "pxHei": 160, "layerInstances": [{{"__identifier": "Ground",
      "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": {}, "__cHei": {}, "intGridCsv": [{}]}}]}}]}})",
                            rows[0].size(), rows.size(), cells),
                options);
  }
  static std::vector<std::string> polygons(const Import& imported) {
    std::vector<std::string> found = shapes(imported);
    std::erase_if(found, [](const std::string& shape) { return !shape.starts_with('('); });
    return found;
  }
};

TEST_F(IntGridSlopes, EachRisesToTheSolidBesideIt) {
  EXPECT_THAT(polygons(fixture("intgrid-slope.ldtk")),
              ElementsAre("(32,32)(16,48)(32,48)", "(48,32)(48,48)(64,48)"));
  EXPECT_THAT(polygons(grid({"###", "#/.", "..."})), ElementsAre("(16,16)(32,16)(16,32)"));
}

TEST_F(IntGridSlopes, SeveralInARowAreOneSlopeOrAHillOrAValley) {
  EXPECT_THAT(polygons(grid({"....", ".//#", "####"})),
              ElementsAre("(32,24)(16,32)(32,32)", "(48,16)(32,24)(32,32)(48,32)"));
  EXPECT_THAT(polygons(grid({"....", ".//.", "####"})),
              ElementsAre("(32,16)(16,32)(32,32)", "(32,16)(32,32)(48,32)"));
  EXPECT_THAT(polygons(grid({"....", "#//#", "####"})),
              ElementsAre("(16,16)(16,32)(32,32)", "(48,16)(32,32)(48,32)"));
}

TEST_F(IntGridSlopes, OneInDoubtIsNamedAndTheProjectCanGiveItsShape) {
  const std::vector<std::string> alone{"...", "./.", "###"};
  EXPECT_THAT(polygons(grid(alone)), IsEmpty());
  EXPECT_THAT(grid(alone).notes, Contains(HasSubstr(R"("Ground:2" at cell (1, 1))")));
  for (const char* name : {"Ground:2", "ground:RAMP"}) {
    const std::string text = fmt::format(R"({{"shapes": {{"{}": [[0, 16], [16, 8], [16, 16]]}}}})", name);
    folder.write(project_file_name, project_json(must(parse_project(text, "p"))));
    EXPECT_THAT(polygons(grid(alone)), ElementsAre("(32,24)(16,32)(32,32)"));
    EXPECT_THAT(grid(alone).notes, testing::Not(Contains(HasSubstr("square"))));
  }
  EXPECT_THAT(must(parse_project(R"({"shapes": {"a": [[0, 0], [1, 1]]}})", "p")).warnings,
              ElementsAre(HasSubstr("p: shapes")));
}

TEST_F(IntGridSlopes, AnyValueTakesAnyCommonShapeAndHalvesMerge) {
  const std::array<std::vector<std::string>, common_shapes.size()> expected{
      {{"0,0 32x16"},
       {"(16,0)(0,16)(16,16)", "(32,0)(16,16)(32,16)"},
       {"(0,0)(0,16)(16,16)", "(16,0)(16,16)(32,16)"},
       {"(0,0)(16,0)(16,16)", "(16,0)(32,0)(32,16)"},
       {"(0,0)(16,0)(0,16)", "(16,0)(32,0)(16,16)"},
       {"0,8 32x8"},
       {"0,0 32x8"},
       {"0,0 8x16", "16,0 8x16"},
       {"8,0 8x16", "24,0 8x16"}}};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Import imported = grid({"##"}, {.shapes = {{"Ground:1", common_shapes[i].corners({16, 16})}}});
    EXPECT_EQ(shapes(imported), expected[i]) << common_shapes[i].id;
    EXPECT_TRUE(common_shapes[i].has(imported.contents.value_shapes.at("Ground:1").corners, {16, 16}));
  }
}

TEST_F(IntGridSlopes, AChoiceReplacesTheProjectsShapeOrTakesItAway) {
  folder.write(project_file_name, R"({"shapes": {"ground:SOLID": [[0, 16], [16, 8], [16, 16]]}})");
  const std::string key = grid({"#"}).contents.value_shapes.at("Ground:1").key;
  EXPECT_THAT(shapes(grid({"#"}, {.shapes = {{key, {{0, 0}, {4, 0}, {0, 4}}}}})),
              ElementsAre("(0,0)(4,0)(0,4)"));
  EXPECT_THAT(shapes(grid({"#"}, {.shapes = {{key, {}}}})), ElementsAre("0,0 16x16"));
}

TEST_F(IntGridSlopes, ATileThatIsNamedASlopeAndHasNoShapeIsNamed) {
  const Import imported = load("m.tmx", tmx(R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"
    tilecount="1" columns="1"><image source="t.png" width="16" height="16"/><tile id="0" type="SlopeLeft"/></tileset>
    <layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer>)",
                                            R"(width="1" height="1")"));
  EXPECT_THAT(imported.notes, Contains(HasSubstr(R"(fill their cells: "SlopeLeft")")));
}

}  // namespace
}  // namespace shadowbox
