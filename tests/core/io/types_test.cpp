#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/io/scene_file.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/typed_scenes.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

Scene without_types(Scene scene) {
  scene.types.clear();
  for (Body& body : scene.bodies) {
    body.type.clear();
    std::ranges::sort(body.properties, {}, &UnknownKey::key);
  }
  return scene;
}

Result<SceneFile> with_types(std::string_view types, std::string_view bodies, int version = 3) {
  return parse_scene(fmt::format(R"({{"version": {}, "field": {{"size": [99, 99]}},
    "rules": {{"model": "swept", "step": 1}}, "types": {{{}}}, "bodies": [{}]}})",
                                 version, types, bodies));
}

constexpr std::string_view cherry_type =
    R"("Cherry": {"kind": "pickup", "size": [14, 14], "properties": {"worth": 5}})";

TEST(Types, ABodyIsWhatItWouldBeWithItsTypesKeysWrittenOut) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const TypedFile file(random);
    const SceneFile read = must(parse_scene(file.text(seed % 2 == 0)));
    ASSERT_THAT(read.warnings, testing::IsEmpty());
    ASSERT_EQ(without_types(read.scene), must(parse_scene(file.expanded_text())).scene) << file.text();
    for (const BodyKeys keys : {BodyKeys::own, BodyKeys::all})
      ASSERT_EQ(must(parse_scene(scene_json(read.scene, {}, {}, keys))).scene, read.scene) << file.text();
  }
}

TEST(Types, BodiesFollowAChangedTypeAsTheyWouldIfItWereChangedInTheSavedFile) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    TypedFile file(random);
    TypedFile::Entry& type = file.types["Cherry"];
    if (!type.keys.contains("kind") || !type.keys.contains("shape")) continue;
    const Scene before = must(parse_scene(file.text())).scene;
    const std::string kind = type.keys["kind"];
    type = TypedFile::random_entry(random, kind.substr(1, kind.size() - 2));
    type.keys.insert({{"kind", kind}, {"shape", R"("size": [3, 4])"}});
    file.bodies.clear();
    Scene after = must(parse_scene(file.text())).scene;

    std::string saved = scene_json(before);
    const std::string retyped = scene_json(after);
    const auto line_of_type = [](const std::string& text) {
      const std::size_t start = text.find(R"("Cherry": )");
      return std::pair{start, text.find('\n', start) - start};
    };
    saved.replace(line_of_type(saved).first, line_of_type(saved).second,
                  retyped.substr(line_of_type(retyped).first, line_of_type(retyped).second));
    // A file cannot give a speed to a body that has lost its path.
    const auto reread = parse_scene(saved);
    if (!reread) {
      ASSERT_THAT(reread.error().message, HasSubstr("a body with no path"));
      continue;
    }
    for (const Body& body : before.bodies)
      after.bodies.push_back(body.type == "Cherry"
                                 ? following(body, *find_type(before, "Cherry"), *find_type(after, "Cherry"))
                                 : body);
    ASSERT_EQ(after, reread->scene) << seed;
  }
}

TEST(Types, ASavedBodyHasOnlyWhatItOverrides) {
  const Scene scene =
      must(with_types(cherry_type, R"({"type": "Cherry", "position": [1, 2], "size": [14, 14]},
    {"type": "Cherry", "position": [3, 4], "properties": {"worth": 50}})"))
          .scene;
  EXPECT_THAT(scene_json(scene), HasSubstr(R"({"name": "pickup", "type": "Cherry", "position": [1, 2]},)"));
  EXPECT_THAT(scene_json(scene),
              HasSubstr(R"("type": "Cherry", "position": [3, 4], "properties": {"worth": 50}})"));
}

TEST(Types, ABodyOfAnotherKindTakesOnlyWhatThatKindCanHave) {
  const Body body =
      must(with_types(R"("Ledge": {"kind": "wall", "size": [9, 2], "one_way": true, "path": [[5, 0]]})",
                      R"({"type": "Ledge", "kind": "hazard", "position": [0, 0]})"))
          .scene.bodies[0];
  EXPECT_FALSE(body.one_way);
  EXPECT_EQ(body.path.size(), 1);
}

TEST(Types, MistakesAreRefusedWithTheirPlace) {
  EXPECT_EQ(refusal(with_types(cherry_type, R"({"type": "cherry", "position": [0, 0]})")),
            R"(bodies[0].type: no type is named "cherry"; the nearest is "Cherry")");
  EXPECT_THAT(refusal(with_types(R"("A": {"kind": "pickup"})", R"({"type": "A", "position": [0, 0]})")),
              HasSubstr("bodies[0].size: found nothing"));
  EXPECT_THAT(refusal(with_types(R"("A": {"kind": "pickup", "one_way": true})", "")),
              HasSubstr("types.A.one_way: found it on a pickup"));
  EXPECT_THAT(refusal(with_types(R"("A": {}, "A": {})", "")), HasSubstr("types.A: found this type twice"));
  EXPECT_THAT(refusal(with_types(cherry_type, R"({"type": "Cherry", "position": [0, 0]})", 2)),
              HasSubstr(R"(only in "version": 3)"));
}

TEST(Types, InAnOlderFileTheNewKeysAreTheAuthorsOwn) {
  for (const int version : {1, 2}) {
    const Scene scene =
        must(with_types(
                 cherry_type,
                 R"({"type": "Cherry", "copy_of": "me", "kind": "wall", "size": [2, 2], "position": [0, 0]})",
                 version))
            .scene;
    EXPECT_TRUE(scene.types.empty());
    EXPECT_EQ(scene.bodies[0].properties, (Properties{{"type", R"("Cherry")"}, {"copy_of", R"("me")"}}));
    EXPECT_EQ(scene.about.unknown.at(0).key, "user.types");
    EXPECT_EQ(must(parse_scene(scene_json(scene))).scene, scene);
  }
}

}  // namespace
}  // namespace shadowbox
