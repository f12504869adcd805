#include "core/formats/scene_link.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/formats/encodings.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/saving.hpp"
#include "core/sources/script/load_script.hpp"
#include "tests/support/random.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

Result<LinkContents> link_of(const std::string& json) {
  return unpack_link(to_base64(compressed(json, "zlib")));
}

TEST(SceneLink, GivesBackAnySceneWithItsRunItsFilesAndItsMoment) {
  const TempFolder folder;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Scene scene = random.rich_scene(all_models[seed % all_models.size()]);
    std::string picture;
    for (std::size_t size = random.below(300) + 1; size > 0; --size)
      picture += static_cast<char>(random.below(256));
    scene.field.background = folder.write("game/art/sky.png", picture).string();
    const std::string part = "return " + std::to_string(seed);
    folder.write("game/code/part.lua", part);
    const std::string code = "-- é \"\nrequire 'part'\nfunction tick(game) end\n";
    scene.rules.script = load_script(folder.write("game/code/main.lua", code).string());
    const SavedRun run{{random.rich_keys(random.below(50) + 1)}};
    const Moment moment{run.log.keys.size(),
                        random.one_in(2) ? std::optional{random.below(5)} : std::nullopt};

    const PackedLink packed = must(pack_link(scene, run, moment));
    EXPECT_EQ(packed.data.find_first_of("+/="), std::string::npos);
    const LinkContents link = must(unpack_link(packed.data));
    EXPECT_EQ(link.moment, moment);
    EXPECT_EQ(link.files, (decltype(link.files){
                              {"art/sky.png", picture}, {"code/main.lua", code}, {"code/part.lua", part}}));
    const SceneFile file = must(linked_scene(link, folder / "elsewhere"));
    EXPECT_EQ(scene_json(file.scene, folder / "elsewhere", file.run), scene_json(scene, folder / "game", run))
        << seed;
    EXPECT_THAT(file.warnings, testing::IsEmpty());
  }
}

TEST(SceneLink, NamesNoFileOutsideItsFolder) {
  const TempFolder folder;
  for (const char* path : {"../a.png", "/a.png", "b/../../../a.png", R"(..\..\a.png)", "./../a.png"}) {
    const SceneFile file = must(linked_scene(
        must(link_of(fmt::format(
            R"({{"next": {0}, "field": {{"size": [9, 9], "background": {0}}}, "rules": {{"model": "script", "script": {0}}},
          "bodies": [{{"kind": "wall", "position": [0, 0], "size": [1, 1], "art": {{"image": {0}}}}}]}})",
            json_string(path)))),
        folder.path()));
    const Scene& scene = file.scene;
    EXPECT_THAT((std::array{scene.about.next, scene.field.background, scene.rules.script.path,
                            scene.bodies[0].art.image}),
                testing::Each((folder / "a.png").string()))
        << path;
    EXPECT_THAT(refusal(link_of(fmt::format(R"({{"link": {{"images": {{{}: ""}}}}}})", json_string(path)))),
                HasSubstr("stays inside"));
  }
}

TEST(SceneLink, OneOfFormat3Opens) {
  const LinkContents link = must(unpack_link(must(read_file(SHADOWBOX_TEST_DATA "/format-3/link.txt"))));
  EXPECT_EQ(link.moment, (Moment{2, 1}));
  EXPECT_EQ(link.files,
            (decltype(link.files){{"a.lua", "function tick() end"}, {"art/sky.png", "\x89PNG\r\n\x1a\n"}}));
  EXPECT_EQ(must(linked_scene(link, {})).run->log.keys.size(), 3);
}

TEST(SceneLink, IsHeldToItsLimits) {
  EXPECT_THAT(refusal(unpack_link(std::string(longest_link + 1, 'A'))), HasSubstr("1,000,000 characters"));
  EXPECT_THAT(refusal(link_of(std::string(17 << 20, ' '))), HasSubstr("16 MiB"));
  EXPECT_THAT(refusal(link_of(R"({"link": {"tick": 10000001}})")), HasSubstr("link.tick"));
  std::string deep;
  for (int i = 0; i < 16; ++i) deep += "a/";
  EXPECT_THAT(refusal(link_of(R"({"link": {"scripts": {")" + deep + R"(b.lua": ""}}})")),
              HasSubstr("16 parts"));
  const std::string large = to_base64("P5 8192 8192 255 ");
  EXPECT_EQ(refusal(link_of(fmt::format(R"({{"link": {{"images": {{"a": "{0}"}}}}}})", large))), "accepted");
  EXPECT_THAT(refusal(link_of(fmt::format(R"({{"link": {{"images": {{"a": "{0}", "b": "{0}"}}}}}})", large))),
              HasSubstr("pixels in all"));
  EXPECT_THAT(refusal(unpack_link("eJyr")), HasSubstr("cut off"));
}

}  // namespace
}  // namespace shadowbox
