// The files in tests/data/format-1 were saved by the first release. They must never be edited, and every
// later version must open them whole.

#include <gmock/gmock.h>

#include "core/io/scene_file.hpp"
#include "core/platform/files.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

const std::filesystem::path fixtures = real_path(SHADOWBOX_TEST_DATA) / "format-1";

TEST(Format1, TheSceneOpensWithEveryValue) {
  const SceneFile file = must(load_scene(fixtures / "scene.json"));
  const Scene& scene = file.scene;
  EXPECT_THAT(file.warnings, testing::ElementsAre(testing::HasSubstr("\"author\"")));
  EXPECT_EQ(scene.about, (About{"Format 1",
                                "Every key, and текст",
                                "R*2 UR",
                                "jump",
                                real_path(fixtures / "levels/two.json").string(),
                                {{"author", R"({"unknown": [1, "kept"]})"}}}));
  EXPECT_EQ(scene.rules, (Rules{Model::platformer, hundredths(250), 60, false, 2, 4, hundredths(29),
                                hundredths(500), hundredths(1100), 3}));
  EXPECT_EQ(scene.field.size, (Vec2{200, 100}));
  EXPECT_EQ(scene.field.background, real_path(fixtures / "art/sky.png").string());
  const Art art{real_path(fixtures.parent_path() / "me.png").string(),
                Color{255, 0, 255},
                {{{{0, 0}, {8, 8}}}, {{{8, 0}, {16, 8}}, Facing::left}},
                {-1, 2},
                Vec2{12, 12},
                false};
  const std::vector<Body> bodies{{.id = 1,
                                  .name = "me",
                                  .kind = Kind::player,
                                  .position = {0, 50},
                                  .shape = Shape::box({10, 10}),
                                  .facing = Facing::left,
                                  .art = art},
                                 {.id = 2,
                                  .name = "crate",
                                  .kind = Kind::crate,
                                  .position = {21, 40},
                                  .shape = Shape::box({10, 10}),
                                  .velocity = hundredths(Vec2{125, -300}),
                                  .art = {"builtin:ball"}},
                                 {.id = 3,
                                  .name = "wall",
                                  .position = {0, 60},
                                  .shape = must(Shape::polygon({{0, 0}, {90, 0}, {90, 9}})),
                                  .one_way = true,
                                  .art = {"builtin:none"},
                                  .locked = true},
                                 {.id = 4,
                                  .name = "goal",
                                  .kind = Kind::goal,
                                  .position = {30, 0},
                                  .shape = Shape::box({9, 99}),
                                  .accepts = Kind::crate,
                                  .hidden = true},
                                 {.id = 5,
                                  .name = "label",
                                  .kind = Kind::label,
                                  .position = {5, 5},
                                  .text = "Hi\nthere",
                                  .font_size = 12,
                                  .color = {1, 2, 3}}};
  EXPECT_EQ(scene.bodies, bodies);
  const Backdrop::Content layers{Color{0x10, 0x20, 0x30},
                                 {{real_path(fixtures / "art/tiles.png").string(), Color{255, 0, 255}}},
                                 {{0, {{16, 0}, {32, 16}}, flip_x | flip_diagonal, {{0, 0}, {16, 16}}, 50}},
                                 {{"Ground",
                                   {0, 60},
                                   {16, 16},
                                   4,
                                   std::vector<std::uint32_t>{0, 0, 0, 1, 1, 1, 1, 1},
                                   {{0, {{40, 8}, {72, 40}}, 4500}},
                                   {255, 255, 255, 128},
                                   true}}};
  ASSERT_NE(scene.field.backdrop.content, nullptr);
  EXPECT_EQ(*scene.field.backdrop.content, layers);
}

TEST(Format1, TheRunPlaysToItsRecordedOutcome) {
  const SceneFile file = must(load_scene(fixtures / "run.json"));
  Timeline timeline(std::make_shared<const World>(file.scene), file.run.value().log);
  EXPECT_EQ(file.run->outcome, (Outcome{20, false, 1, {84, 62}, "7340d8ffabcf4485"}));
  EXPECT_THAT(differences(file.run->outcome.value(), outcome_of(timeline)), testing::IsEmpty());
}

}  // namespace
}  // namespace shadowbox
