#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace shadowbox {
namespace {

TEST(PosixNames, KnowsAUsedFileThroughLinks) {
  const TempFolder folder;
  const auto image = folder.write("art/ball.png", "x");
  std::filesystem::create_symlink(image, folder / "soft.png");
  std::filesystem::create_hard_link(image, folder / "hard.png");
  for (const char* name : {"soft.png", "hard.png", "art/../art/ball.png"}) {
    Destination to(folder / name);
    to.used = {image.string()};
    EXPECT_THAT(refusal(write_user_file(to, "y")), testing::HasSubstr("that the scene uses")) << name;
  }
}

TEST(PosixNames, APathThatASceneCannotHoldIsNotSaved) {
  const TempFolder folder;
  Scene not_utf8 = demo_scene();
  not_utf8.field.background = "/caf\xE9/a.png";
  Scene backslash = demo_scene();
  backslash.bodies[0].art.image = "/a\\b.png";
  for (const Scene& scene : {not_utf8, backslash}) {
    EXPECT_THAT(refusal(save_scene(folder / "a.json", scene)), testing::HasSubstr("a.json: cannot save"));
    EXPECT_THAT(refusal(export_map(folder / "a.tmx", scene)), testing::HasSubstr("a.tmx: cannot save"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace shadowbox
