// Files as the release of format 2 saved them, which every later one must open.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include "core/formats/open_scene.hpp"
#include "core/platform/files.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/properties.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

const std::filesystem::path format_2_folder = real_path(SHADOWBOX_TEST_DATA "/format-2");

SceneFile format_2_file(const char* name) { return must(open_scene((format_2_folder / name).string())).file; }

TEST(Format2Files, OpenWholeAndSaveToTheSameBytesButForTheVersion) {
  for (const char* name : {"scene.json", "run.json", "scripted.json"}) {
    const SceneFile file = format_2_file(name);
    EXPECT_THAT(file.warnings, testing::IsEmpty()) << name;
    std::string bytes = must(read_file(format_2_folder / name));
    bytes.replace(bytes.find(R"("version": 2)"), 12, R"("version": 3)");
    EXPECT_EQ(scene_json(file.scene, format_2_folder, file.run), bytes) << name;
  }
}

TEST(Format2Files, UseEveryKindRuleAndPropertyThatTheFormatBrought) {
  const Scene scene = format_2_file("scene.json").scene;
  for (const Parameter& rule : parameters())
    EXPECT_TRUE(rule.format != 2 || !rule.is_default(scene.rules)) << rule.key;
  for (const BodyProperty& property : body_properties()) {
    EXPECT_TRUE(
        property.format != 2 ||
        std::ranges::any_of(scene.bodies, [&](const Body& body) { return !property.is_default(body); }))
        << property.key;
  }
  for (const Kind kind : {Kind::hazard, Kind::pickup, Kind::ladder, Kind::decoration})
    EXPECT_GT(std::ranges::count(scene.bodies, kind, &Body::kind), 0) << name_of(kind);
  EXPECT_EQ(scene.bodies[0].art.animations.at(3),
            (Animation{Gait::fall, {{{48, 0}, {64, 16}}, {{48, 16}, {64, 32}}}, 9}));
  EXPECT_EQ(layers_of(scene.field).layers.at(1).parallax, (Vec2{5000, 12'500}));
  EXPECT_EQ(layers_of(scene.field).sheets.at(0).traits_at({1, 1}).joins, 68);
}

TEST(Format2Files, TheirRunsEndAsTheyDid) {
  for (const char* name : {"run.json", "scripted.json"}) {
    const SceneFile file = format_2_file(name);
    Timeline run(std::make_shared<const World>(file.scene), file.run->log);
    EXPECT_EQ(outcome_of(run), file.run->outcome) << name;
  }
}

}  // namespace
}  // namespace shadowbox
