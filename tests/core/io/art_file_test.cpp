#include <gmock/gmock.h>

#include "core/io/saving.hpp"
#include "core/io/scene_file.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

std::string scene_with_art(const std::string& art) {
  return R"({"version": 3, "field": {"size": [99, 99]}, "rules": {"model": "swept", "step": 1},
            "bodies": [{"kind": "player", "position": [0, 0], "size": [8, 8], "art": )" +
         art + "}]}";
}

TEST(ArtFile, AnAnimationsImagesAreRelativeToTheSceneWhereverItIsSaved) {
  const TempFolder folder;
  const Scene scene =
      must(load_scene(folder.write("a/scene.json", scene_with_art(R"({"image": "idle.png", "animations": {
      "idle": {"frames": [[0, 0, 8, 8]]},
      "run": {"image": "art/run.png", "frames": [[0, 0, 9, 9], [9, 0, 9, 9]], "offset": [1, -2]},
      "jump": {"image": ["1.png", "2.png"], "frames": [[0, 0, 8, 8], [0, 0, 7, 9]]}}})"))))
          .scene;
  EXPECT_EQ(scene.bodies[0].art.animations[2].images[1], folder / "a/2.png");
  EXPECT_EQ(images_of(scene, {}).size(), 4U);
  const std::string saved = scene_json(scene, folder.path());
  EXPECT_THAT(saved, HasSubstr(R"("run": {"image": "a/art/run.png", )"));
  EXPECT_THAT(saved, HasSubstr(R"("jump": {"image": ["a/1.png", "a/2.png"], )"));
  EXPECT_EQ(must(load_scene(folder.write("scene.json", saved))).scene, scene);
}

TEST(ArtFile, ArtThatIsAllAnimationsTakesItsPictureFromTheFirst) {
  const Scene scene = must(parse_scene(scene_with_art(
                               R"({"animations": {"run": {"image": "r.png", "frames": [[4, 0, 4, 4]]}}})")))
                          .scene;
  const Art& art = scene.bodies[0].art;
  EXPECT_EQ(art.image, art.animations[0].images[0]);
  EXPECT_EQ(art.frames.at(0).rect, art.animations[0].frames[0]);
}

TEST(ArtFile, ImagesThatDoNotSuitTheFramesAreRefused) {
  const auto why = [](const std::string& keys) {
    return refusal(
        parse_scene(scene_with_art(R"({"animations": {"run": {"frames": [[0, 0, 4, 4]], )" + keys + "}}}")));
  };
  EXPECT_THAT(why(R"("image": ["a.png", "b.png"])"), HasSubstr("run.image: found 2 images for 1 frame"));
  EXPECT_THAT(why(R"("image": [])"), HasSubstr("found 0 images"));
  EXPECT_THAT(why(R"("image": "")"), HasSubstr("expected an image's path"));
  EXPECT_THAT(why(R"("offset": [1, 1])"), HasSubstr("an animation with no image"));
  EXPECT_THAT(why(R"("images": "a.png")"), HasSubstr("perhaps a rate, an image and an offset"));
}

}  // namespace
}  // namespace shadowbox
