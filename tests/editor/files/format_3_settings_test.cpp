// What release 0.3.0 keeps between launches, in tests/data/format-3/settings. There, GAME stands for the
// absolute path of the game's folder.
#include <fmt/format.h>

#include "core/platform/files.hpp"
#include "editor/files/import_choices.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

namespace shadowbox {
namespace {

class Format3Settings : public testing::Test {
 protected:
  Format3Settings() {
    namespace fs = std::filesystem;
    const fs::path fixtures = SHADOWBOX_TEST_DATA "/format-3";
    fs::copy(fixtures / "game", folder / "game");
    fs::copy(fixtures / "settings", folders.config, fs::copy_options::recursive);
    const std::string map = real_path(folder / "game" / "level.tmx").string();
    for (const auto& entry : fs::recursive_directory_iterator(fixtures / "settings")) {
      if (!entry.is_regular_file()) continue;
      std::string text = must(read_file(entry.path()));
      const std::string_view in_json = R"("GAME/level.tmx")";
      if (text == "GAME/level.tmx") text = map;
      if (const std::size_t at = text.find(in_json); at != std::string::npos)
        text.replace(at, in_json.size(), fmt::format("{:?}", map));
      folder.write(entry.path().lexically_relative(fixtures).string(), text);
    }
  }

  TempFolder folder;
  Folders folders{folder / "settings", folder / "settings"};
};

TEST_F(Format3Settings, ThePreferencesOpenWithTheirValues) {
  const Preferences read = Preferences::load(folders.config);
  EXPECT_EQ(read.palette_width, 201);
  EXPECT_EQ(read.inspector_width, 302);
  EXPECT_EQ(read.edit_panel_height, 153);
  EXPECT_EQ(read.hunt_seconds, 45);
  EXPECT_EQ(read.lessons_done, 5);
  EXPECT_TRUE(read.projects_while_editing);
  EXPECT_TRUE(read.live_check);
  EXPECT_TRUE(read.check_details);
  EXPECT_EQ(read.game_command, "love .");
  EXPECT_EQ(read.game_folder, "games/cave");
  EXPECT_EQ(read.own_overlap, "function overlap(a, b)\n  return true\nend\n");
  EXPECT_EQ(read.image_folder, "art");
}

TEST_F(Format3Settings, TheChoicesForAMapOpenWithTheirShapes) {
  const auto choices = recall_choices(folders.config, folder / "game" / "level.tmx");
  ASSERT_TRUE(choices);
  EXPECT_EQ(choices->shapes, (CellShapes{{"Collisions:2", {{0, 0}, {16, 16}, {0, 16}}}}));
}

TEST_F(Format3Settings, UnsavedWorkIsRecoveredAndCanBeSavedToItsMap) {
  Driver user("classic", folders);
  user.editor.recovery.offer_all();
  user.settle();
  user.click("question.Recover");
  EXPECT_EQ(user.box("spikes"), box_at({81, 136}, {45, 8}));
  user.press('M', ctrl);
  user.press(key::enter);
  const std::string map = folder.read("game/level.tmx");
  EXPECT_THAT(map, testing::HasSubstr(R"(<object id="3" name="spikes" type="Spikes" x="80" y="128")"));
}

}  // namespace
}  // namespace shadowbox
