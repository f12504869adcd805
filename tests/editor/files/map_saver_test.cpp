#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "core/formats/tiled/cell_data.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/operations.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

constexpr std::string_view xml_map = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- a <layer> in a comment -->
<map version="1.8" orientation='orthogonal' width="4" height="3" tilewidth="16" tileheight="16" nextobjectid="9">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="t.png" width="32" height="32"/>
  <tile id="0"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile></tileset>
 <mine odd="a > b"/>
 <group name="all"><layer id="1" name="Walls" width="4" height="3" parallaxx="0.5">DATA</layer></group>
 <objectgroup id="2" name="things">
  <object id="3" name="player" x="2.5" y="4" width="8" height="8"/>
  <object id="7" name="coin" x="30" y="4" width="8" height="8"><properties><property name="worth" value="5"/></properties></object>
  <object id="8" name="sign" x="50" y="4"><point/></object>
 </objectgroup>
</map>
)";
constexpr std::string_view json_map =
    R"({"width":4, "height":3, "tilewidth":16, "tileheight":16, "mine":{"odd":"} ]\""},
 "tilesets":[{"firstgid":1, "name":"t", "tilewidth":16, "tileheight":16, "image":"t.png"}],
 "layers":[{"type":"tilelayer", "name":"Walls", "width":4, "height":3, DATA},
  {"type":"objectgroup", "name":"things", "objects":[
   {"id":3, "name":"player", "x":2.5, "y":4, "width":8, "height":8},
   {"id":7, "name":"coin", "x":30, "y":4, "width":8, "height":8}]}]}
)";

std::string with(std::string text, std::string_view old, std::string_view fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

class SaveToMap : public testing::Test {
 protected:
  SaveToMap() { must(save_png(folder / "t.png", {{32, 32}, std::vector<Color>(1024)})); }

  void open(const std::string& text) {
    name = text[0] == '<' ? "map.tmx" : "map.tmj";
    user.reset();
    user.emplace(folder.write(name, text).string());
    user->press(key::function(3));
  }
  void change(const Edit& edit) { user->editor.editing.change("edit", edit); }
  Selection named(std::string_view body) { return Selection({user->body(body).id}); }
  void paint(Vec2 cell, std::optional<Swatch> swatch) {
    LayerStroke stroke(layers_of(user->scene().field), 0);
    stroke.put(cell, swatch);
    Edit edit;
    paint_tiles(user->scene(), 0, stroke.cells, {}, edit);
    change(edit);
  }
  /// Returns what it said first.
  std::string save() {
    Prompts& prompts = user->editor.prompts;
    user->editor.actions["save_to_map"].run();
    if (prompts.questions.empty()) return prompts.notice;
    std::string text = prompts.questions.front().text;
    prompts.answer(0);
    return text;
  }
  Scene reopened() { return must(open_scene((folder / name).string())).file.scene; }

  const std::string csv =
      with(std::string(xml_map), "DATA", "<data encoding=\"csv\">\n0,0,0,0,\n0,0,0,0,\n1,1,1,1\n</data>");
  TempFolder folder;
  std::string name;
  std::optional<Driver> user;
};

TEST_F(SaveToMap, ChangesOnlyTheBytesOfTheEditsAndKeepsABackup) {
  open(csv);
  EXPECT_EQ(save(), "The map already has all of this");
  paint({1, 1}, Swatch{0, box_at({16, 16}, {16, 16}), flip_x});
  change(move_bodies(user->scene(), named("player"), {3, 0}));
  EXPECT_THAT(save(),
              testing::AllOf(HasSubstr("1 tile of \"Walls\""), HasSubstr("\"player\" moves by (3, 0)"),
                             testing::Not(HasSubstr("cannot hold"))));
  EXPECT_EQ(folder.read(name),
            with(with(csv, "0,0,0,0,\n1", "0,2147483652,0,0,\n1"), "x=\"2.5\"", "x=\"5.5\""));
  EXPECT_EQ(folder.read("shadowbox-backups/map.tmx.bak"), csv);
  EXPECT_FALSE(user->editor.editing.document().modified());
  user->editor.editing.go_to(0);
  save();
  EXPECT_EQ(folder.read(name), csv);
}

TEST_F(SaveToMap, KeepsEachEncodingAndAddsAndDeletesObjects) {
  const CellData cells{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
  std::vector<std::string> maps{
      csv, with(std::string(json_map), "DATA", R"("data":[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1])"),
      with(
          std::string(xml_map), "DATA",
          R"(<data><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile/><tile gid="1"/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data>)")};
  maps.push_back(with(std::string(xml_map), "DATA",
                      "<data encoding=\"csv\"><!-- 1, 2 --><![CDATA[0,0,0,0,0,0,0,0,1,1,1,1]]></data>"));
  maps.push_back(
      with(std::string(xml_map), "DATA",
           "<data encoding=\"csv\"><?own ?>&#13;\n0,0,0,0,&#13;\n0,0,0,0,&#13;\n1,1,1,1&#13;\n</data>"));
  maps.push_back(with(maps[1], R"("objects")", R"("\u006fbjects")"));
  for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
    maps.push_back(with(std::string(xml_map), "DATA",
                        fmt::format("<data encoding=\"base64\" compression=\"{}\">\n {}\n</data>",
                                    compression, cells_to_base64(cells, compression))));
    maps.push_back(with(std::string(json_map), "DATA",
                        fmt::format(R"("encoding":"base64", "compression":"{}", "data":"{}")", compression,
                                    cells_to_base64(cells, compression))));
  }
  for (const std::string& map : maps) {
    open(map);
    paint({3, 2}, std::nullopt);
    paint({0, 1}, Swatch{0, box_at({}, {16, 16})});
    change(delete_bodies(user->scene(), named("coin")));
    change(add_bodies(user->scene(), {new_body(Kind::hazard, {32, 0})}));
    EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold"))) << map;
    const Scene again = reopened();
    EXPECT_EQ(layers_of(again.field).layers[0].cells, layers_of(user->scene().field).layers[0].cells) << map;
    EXPECT_EQ(again.bodies[must(find_named_body(again, "hazard"))].position, (Vec2{32, 0}));
    EXPECT_FALSE(find_named_body(again, "coin"));
    EXPECT_THAT(folder.read(name), HasSubstr("odd"));
  }
}

TEST_F(SaveToMap, AnInfiniteMapGainsAChunk) {
  open(with(with(std::string(xml_map), "nextobjectid", "infinite=\"1\" nextobjectid"), "DATA",
            R"(<data encoding="csv"><chunk x="0" y="16" width="4" height="1">1,1,1,1</chunk></data>)"));
  change({.field = must(ready_to_paint(user->scene().field, 0, {16, 16}))});
  paint({2, 1}, Swatch{0, box_at({16, 0}, {16, 16})});
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  EXPECT_THAT(folder.read(name), HasSubstr(R"(<chunk x="0" y="1" width="4" height="1">0,0,2,0</chunk>)"));
}

TEST_F(SaveToMap, ListsWhatTheMapCannotHoldAndRefusesAMapThatHasChanged) {
  open(csv);
  change(change_bodies(user->scene(), named("coin"), [](Body& body) { body.path = {{9, 0}}; }));
  EXPECT_THAT(save(), HasSubstr("the path of \"coin\""));
  EXPECT_TRUE(user->editor.editing.document().modified());
  paint({0, 0}, Swatch{0, box_at({}, {16, 16})});
  folder.write(name, csv + "<!-- theirs -->");
  EXPECT_THAT(save(), HasSubstr("changed by another program"));
  EXPECT_THAT(folder.read(name), HasSubstr("theirs"));
}

TEST_F(SaveToMap, AResizeMovesTilesObjectsAndImagesTogether) {
  open(with(csv, "<mine",
            R"(<imagelayer id="4" name="sky" offsetx="3"><image source="t.png"/></imagelayer><mine)"));
  change(must(resize_field(user->scene(), {80, 64}, {2, 2})));
  EXPECT_THAT(save(),
              testing::AllOf(HasSubstr("becomes 5 by 4 tiles"), testing::Not(HasSubstr("cannot hold"))));
  for (const char* part :
       {"\n0,0,0,0,0,\n0,0,0,0,0,\n0,0,0,0,0,\n0,1,1,1,1\n</data>", R"(name="sign" x="66" y="20")",
        R"(offsetx="19" offsety="16")", R"(name="Walls" width="5" height="4")"})
    EXPECT_THAT(folder.read(name), HasSubstr(part));
  EXPECT_FALSE(user->editor.editing.document().modified());
}

TEST_F(SaveToMap, TilesOutsideTheFieldAreNeverDroppedFromTheMap) {
  open(csv);
  change(move_bodies(user->scene(), named("wall"), {0, 16}));
  EXPECT_THAT(save(), HasSubstr("cannot hold 4 tiles of \"Walls\" outside the field"));
  user->editor.editing.undo();
  change(must(resize_field(user->scene(), {48, 48}, {})));
  EXPECT_THAT(save(), HasSubstr("cannot hold 1 tile of"));
  EXPECT_EQ(folder.read(name), csv);
  EXPECT_TRUE(user->editor.editing.document().modified());
  change(delete_outside(user->scene()));
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  EXPECT_THAT(folder.read(name), HasSubstr("\n0,0,0,\n0,0,0,\n1,1,1\n"));
}

TEST_F(SaveToMap, ANewTilesetAndLayerGoIn) {
  open(csv);
  change(add_sheet(user->scene(), builtin_sheet()));
  change({.field = must(with_new_layer(user->scene().field, 2, {16, 16}))});
  Edit edit;
  paint_tiles(
      user->scene(), 2,
      {{1, tile_in_cell(layers_of(user->scene().field), 1, builtin_sheet().source_at({1, 1}), 0, {16, 16})}},
      {}, edit);
  change(edit);
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  const Backdrop::Content again = layers_of(reopened().field);
  const Tile& tile = again.tiles.at(again.layers.at(2).cells[1] - 1);
  EXPECT_EQ(tile.source, builtin_sheet().source_at({1, 1}));
  EXPECT_TRUE(FileStamp::of(again.sheets[tile.sheet].image).exists);
}

TEST_F(SaveToMap, TheBuiltInTilesKeepTheirRolesAndShapes) {
  open(with(csv, R"(name="player" x="2.5" y="4")", R"(name="player" x="2.5" y="20")"));
  change(add_sheet(user->scene(), builtin_sheet()));
  change({.field = must(with_new_layer(user->scene().field, 1, {16, 16}))});
  CellTiles cells;
  // A one-way ledge, a slope, spikes and a coin.
  for (const std::int32_t column : {0, 3, 8, 9})
    cells.emplace(cells.size(), tile_in_cell(layers_of(user->scene().field), 1,
                                             builtin_sheet().source_at({column, 0}), 0, {16, 16}));
  Edit edit;
  paint_tiles(user->scene(), 1, cells, {}, edit);
  change(edit);
  EXPECT_THAT(save(), testing::Not(HasSubstr("cannot hold")));
  const Scene again = reopened();
  EXPECT_EQ(at_start(again.bodies[must(find_named_body(again, "hazard"))]).bounds(),
            (Box{{32, 8}, {48, 16}}));
}

TEST_F(SaveToMap, AnExportHasTheLayersAndFollowsWhatIsPaintedOnItInTiled) {
  open(csv);
  const Scene scene = user->scene();
  EXPECT_EQ(layers_of(scene.field).layers[0].parallax.x, 5000);
  for (const char* file : {"out.tmx", "out.tmj"}) {
    must(export_map(folder / name.assign(file), scene));
    const Scene again = reopened();
    EXPECT_EQ(again.bodies, scene.bodies);
    EXPECT_EQ(layers_of(again.field).layers, layers_of(scene.field).layers);
    EXPECT_EQ(layers_of(again.field).sheets, layers_of(scene.field).sheets);
    EXPECT_TRUE(check_replaceable(folder / name, {}));
    folder.write(name, with(folder.read(name), "1,1,1,1", "1,1,0,0"));
    EXPECT_FALSE(check_replaceable(folder / name, {}));
    const Scene painted = reopened();
    EXPECT_EQ(at_start(painted.bodies[must(find_named_body(painted, "wall"))]).bounds(),
              (Box{{0, 32}, {32, 48}}));
  }
}

}  // namespace
}  // namespace shadowbox
