#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/io/scene_file.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/settings.hpp"
#include "core/scene/speeds.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Result<SceneFile> read_as(int version, std::string_view rules, std::string_view body) {
  return parse_scene(fmt::format(
      R"({{"version": {}, "field": {{"size": [99, 99]}}, "rules": {{"model": "platformer", "step": 3{}}},
      "bodies": [{{"name": "it", "position": [0, 0], {}}}]}})",
      version, rules, body));
}

constexpr std::string_view plain_wall = R"("kind": "wall", "size": [8, 8])";

TEST(Format2, EveryNewKeyComesBackWhole) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Scene made = Random(seed).rich_scene(all_models[seed % 3]);
    const SceneFile file = must(parse_scene(scene_json(made)));
    ASSERT_THAT(file.warnings, IsEmpty()) << seed;
    ASSERT_TRUE(play_alike(file.scene, made)) << seed;
    ASSERT_EQ(file.scene.rules, made.rules) << seed;
    ASSERT_EQ(scene_json(file.scene), scene_json(made)) << seed;
  }
}

TEST(Format2, AUsersOwnKeyOfTheSameNameStaysTheirsInVersion1) {
  const std::string body =
      std::string(plain_wall) +
      R"(, "path": "a/b", "speed": 3, "needs": 4, "diameter": "wide", "properties": [1])";
  const Scene scene = must(read_as(1, R"(, "kick": "hard", "user.kick": 1, "script": 7)", body)).scene;
  EXPECT_THAT(scene.bodies[0].properties, testing::Contains(UnknownKey{"path", R"("a/b")"}));
  EXPECT_EQ(scene.bodies[0].properties.size(), 5);
  EXPECT_EQ(scene.rules.unknown,
            (UnknownKeys{{"user.user.kick", R"("hard")"}, {"user.kick", "1"}, {"user.script", "7"}}));
  EXPECT_THAT(scene_json(scene), HasSubstr(R"("version": 3)"));
  EXPECT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
}

TEST(Format3, ItsKeysAreTheAuthorsOwnInAnOlderFile) {
  const auto backdrop_in = [](int version) {
    const Scene scene =
        must(
            parse_scene(fmt::format(
                R"({{"version": {}, "field": {{"size": [9, 9]}}, "rules": {{"model": "swept", "step": 1}}, "bodies": [],
            "backdrop": {{"parallax_origin": [1, 2], "tiled": {{}}, "sheets": [{{"image": "/a.png", "tiled": {{}}}}]}}}})",
                version)))
            .scene;
    EXPECT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
    return layers_of(scene.field);
  };
  EXPECT_EQ(backdrop_in(3).parallax_origin, (Vec2{1, 2}));
  EXPECT_EQ(backdrop_in(2).parallax_origin, Vec2{});
  EXPECT_EQ(backdrop_in(2).unknown, (UnknownKeys{{"user.parallax_origin", "[1, 2]"}, {"user.tiled", "{}"}}));
  EXPECT_EQ(backdrop_in(1).sheets[0].unknown, (UnknownKeys{{"user.tiled", "{}"}}));
}

TEST(Format2, ABadBodyIsRefusedWithThePlaceAndTheCause) {
  const std::pair<const char*, const char*> bad[] = {
      {R"("path": "a/b")", "bodies[0].path"},
      {R"("path": [[0, 1000001]])", "bodies[0].path[0][1]"},
      {R"("path": [[1, 1]], "speed": 0)", "from 0.0001 to 64"},
      {R"("path": [[1, 1]], "speed": 64.0001)", "from 0.0001 to 64"},
      {R"("speed": 2)", "no path"},
      {R"("spring": -1)", "from 0 to 1000"},
      {R"("spring": 1.00005)", "four decimals"},
      {R"("needs": "key")", "a list of pickups' names"},
      {R"("diameter": 8)", "both size and diameter"},
      {R"("properties": 3)", "bodies[0].properties"}};
  for (const auto& [keys, complaint] : bad)
    EXPECT_THAT(refusal(read_as(2, "", fmt::format("{}, {}", plain_wall, keys))), HasSubstr(complaint));
  EXPECT_THAT(refusal(read_as(2, "", R"("kind": "ball", "diameter": 0)")), HasSubstr("bodies[0].diameter"));
  EXPECT_THAT(refusal(read_as(2, "", R"("kind": "crate", "size": [8, 8], "path": [[1, 0]])")),
              HasSubstr("found it on a crate"));
  EXPECT_THAT(refusal(read_as(2, "", R"("kind": "ball", "radius": 4)")),
              testing::EndsWith(R"(size, points or diameter (in "it"))"));
  EXPECT_THAT(refusal(read_as(2, "", R"("kind": "door")")), HasSubstr(R"("wall", with the key "needs")"));
  EXPECT_THAT(refusal(read_as(4, "", plain_wall)), HasSubstr("version"));
}

TEST(Format2, EveryNewRuleHasARange) {
  for (const Parameter& rule : parameters()) {
    if (rule.format == 1) continue;
    for (const char* value : {"-1", "1001", "\"fast\""})
      EXPECT_THAT(refusal(read_as(2, fmt::format(", \"{}\": {}", rule.key, value), plain_wall)),
                  HasSubstr(fmt::format("rules.{}", rule.key)))
          << value;
  }
}

TEST(Format2, TheNewKeysCanBeSet) {
  Scene scene = must(read_as(2, "", plain_wall)).scene;
  must(apply_settings(std::vector<std::string>{"it.path=60,0; 60,40", "it.speed=1.5", "it.spring=12",
                                               "it.needs=key, gem", "it.diameter=10", "step=1.2345"},
                      scene));
  const Body& body = scene.bodies[0];
  EXPECT_EQ(body.path, (std::vector<Vec2>{{60, 0}, {60, 40}}));
  EXPECT_EQ(std::pair(body.speed, body.spring), std::pair(FineSpeed{15'000}, FineSpeed{120'000}));
  EXPECT_EQ(body.needs, (Needs{false, {"key", "gem"}}));
  EXPECT_EQ(body.shape, Shape::circle(10));
  EXPECT_EQ(scene.rules.step.fine(), 12345);
  must(apply_settings(std::vector<std::string>{"it.path=none"}, scene));
  EXPECT_THAT(refusal(apply_settings(std::vector<std::string>{"it.speed=2"}, scene)), HasSubstr("no path"));
}

}  // namespace
}  // namespace shadowbox
