#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace shadowbox {
namespace {

TEST(PosixFolders, ArtInAFolderThatIsNotUtf8SurvivesACrash) {
  const TempFolder folder;
  const std::filesystem::path file =
      folder.write("caf\xE9/a.json",
                   scene_text(R"("model": "swept", "step": 1)",
                              R"({"kind": "wall", "position": [0, 0], "size": [1, 1], "art": "a.png"})"));
  const Folders folders{folder / "config", folder / "state"};
  {
    Driver crashed(file.string(), folders);
    crashed.enter("rules.step", "7");
    crashed.wait(1.5);
  }
  Driver user("classic", folders);
  user.editor.recovery.offer_all();
  user.editor.prompts.answer(0);
  EXPECT_EQ(user.scene().bodies.at(0).art.image, folder / "caf\xE9/a.png");
  EXPECT_EQ(user.editor.file.path, file);
}

TEST(PosixFolders, OurOwnFoldersAreTheUsersAlone) {
  const TempFolder folder;
  Driver user(folder.write("a.json", scene_json(demo_scene())).string(),
              {folder / "c/shadowbox", folder / "s/shadowbox"});
  user.enter("rules.step", "7");
  user.wait(1.5);
  for (const char* made : {"c", "c/shadowbox", "s/shadowbox", "s/shadowbox/recovery"})
    EXPECT_EQ(std::filesystem::status(folder / made).permissions(), std::filesystem::perms::owner_all)
        << made;
}

}  // namespace
}  // namespace shadowbox
