#include "core/scene/tiles/backdrop.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/io/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<SceneFile> with_layer(std::string_view layer, std::string_view more = "") {
  return parse_scene(fmt::format(
                         R"({{"field": {{"size": [64, 64]}}, "rules": {{"model": "swept", "step": 1}}, {}
    "bodies": [{{"kind": "player", "position": [0, 0], "size": [1, 1]}}],
    "backdrop": {{"sheets": [{{"image": "t.png"}}], "tiles": [{{"sheet": 1, "flip": "dX"}}], "layers": [{{{}}}]}}}})",
                         more, layer),
                     "/maps");
}

std::string grid(std::string_view rows) {
  return fmt::format(R"("position": [0, 0], "cell_size": [1, 1], "rows": [{}])", rows);
}

TEST(Backdrop, IsReadAsTypedAndSavedWithoutLoss) {
  const SceneFile file =
      must(with_layer(grid(R"("1  0*2", "0 1*2",)") +
                      R"(, "Stamps": [[1, -2, 3, 4, 5, 1.5]], "mine": {"rows": [1, "a\"", {"b": []}]})"));
  const Backdrop::Content& content = *file.scene.field.backdrop.content;
  EXPECT_EQ(content.sheets.at(0).image, std::filesystem::path("/maps/t.png").make_preferred().string());
  EXPECT_EQ(content.tiles.at(0).flips, flip_x | flip_diagonal);
  EXPECT_EQ(content.layers.at(0).cells, TileCells(std::vector<std::uint32_t>{1, 0, 0, 0, 1, 1}));
  EXPECT_THAT(content.layers.at(0).stamps, ElementsAre(Stamp{0, {{-2, 3}, {2, 8}}, 150}));
  EXPECT_THAT(content.layers.at(0).unknown,
              ElementsAre(UnknownKey{"mine", R"({"rows": [1, "a\"", {"b": []}]})"}));
  EXPECT_EQ(must(parse_scene(scene_json(file.scene, "/maps"), "/maps")).scene, file.scene);
  EXPECT_NE(must(with_layer(grid(R"("1")"))).scene, must(with_layer(grid(R"("0")"))).scene);
}

TEST(Backdrop, OutlastsAChangeToTheFieldInASavedRun) {
  const SceneFile file = must(with_layer(
      grid(R"("1")"), R"("run": {"keys": "R*2", "edits": [{"after": 1, "field": {"size": [9, 9]}}]},)"));
  EXPECT_TRUE(file.run->log.edits.at(0).edit.field->backdrop == file.scene.field.backdrop);
}

TEST(Backdrop, WhatIsWrongIsRefusedWithItsPlace) {
  EXPECT_THAT(refusal(with_layer(grid(R"("1 0", "1")"))),
              HasSubstr("backdrop.layers[0].rows[1]: found 1 cells, expected 2"));
  EXPECT_THAT(refusal(with_layer(grid(R"("2")"))), HasSubstr("expected tiles from 0 to 1"));
  EXPECT_THAT(refusal(with_layer(grid(R"("1*4000000000")"))), HasSubstr("limit of 67,108,864 cells"));
  EXPECT_THAT(refusal(with_layer(grid(R"("1*1000001")"))), HasSubstr("limit of 1,000,000 pixels"));
  EXPECT_THAT(refusal(with_layer(R"("stamps": [[2, 0, 0, 1, 1]])")), HasSubstr("stamps[0][0]: found \"2\""));
}

}  // namespace
}  // namespace shadowbox
