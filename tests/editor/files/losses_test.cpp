#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <set>
#include "core/io/key_script.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Losses : public testing::Test {
 protected:
  Folders folders() const { return {folder / "config", folder / "state"}; }
  std::string demo_file(const fs::path& name, const std::string& step = "10") const {
    return folder.write(name, scene_json(demo_scene({"step=" + step}))).string();
  }
  TickSpeed saved_step(const fs::path& name) const {
    return must(load_scene(folder / name)).scene.rules.step;
  }

  void crash_with(const std::string& file, const std::string& step) const {
    Driver crashed(file, folders());
    crashed.enter("rules.step", step);
    crashed.wait(1.5);
  }

  TempFolder folder;
};

TEST_F(Losses, ExportSuggestsAFreeNameAndSaysWhenAMapWouldBeLost) {
  const std::string map =
      R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>)";
  folder.write("level.tmx", map);
  Driver user(demo_file("level.json"));
  user.editor.actions["export_map"].run();
  EXPECT_EQ(user.editor.prompts.file_request.value().suggested_name, "level-bodies.tmx");
  user.settle();
  user.type("level.tmx");
  user.press(key::enter);
  EXPECT_EQ(user.question(), "Lose what is in this file?");
  user.press(key::enter);
  EXPECT_EQ(folder.read("level.tmx"), map);
  const auto choose_ours = [&] {
    user.settle();
    user.type("ours");
    user.press(key::enter);
  };
  choose_ours();
  EXPECT_THAT(folder.read("ours.tmx"), testing::HasSubstr("<object "));
  user.editor.actions["export_map"].run();
  choose_ours();
  EXPECT_EQ(user.question(), "Replace the file?");
}

TEST_F(Losses, SavingRecoveredWorkAsksOnlyIfTheFileHasChangedSince) {
  for (const bool changed : {false, true}) {
    crash_with(demo_file("a.json"), "7");
    if (changed) demo_file("a.json", "123");
    Driver user("classic", folders());
    user.editor.recovery.offer_all();
    user.settle();
    user.click("question.Recover");
    user.wait(2);
    user.press('S', ctrl);
    EXPECT_EQ(user.question(), changed ? "Overwrite the newer file?" : "");
    EXPECT_EQ(saved_step("a.json"), hundredths(changed ? 12300 : 700));
  }
}

TEST_F(Losses, EveryRecoveryIsOffered) {
  for (const char* step : {"5", "6", "7"}) crash_with("classic", step);
  std::set<FineSpeed> recovered;
  for (int skipped = 0; skipped < 3; ++skipped) {
    const TempFolder copy;
    fs::copy(folder / "state", copy / "state", fs::copy_options::recursive);
    for (const auto& entry : fs::recursive_directory_iterator(copy / "state")) {
      if (entry.is_regular_file())
        fs::last_write_time(entry,
                            fs::last_write_time(folder / entry.path().lexically_relative(copy.path())));
    }
    Driver user("classic", {{}, copy / "state"});
    user.click("menu.File");
    user.click("menu.recover");
    for (int i = 0; i < skipped; ++i) user.click("question.Next");
    EXPECT_THAT(user.question(), HasSubstr(fmt::format("{} of 3", skipped + 1)));
    user.click("question.Recover");
    recovered.insert(user.scene().rules.step.fine() / 100);
  }
  EXPECT_THAT(recovered, testing::ElementsAre(500, 600, 700));
}

TEST_F(Losses, AWhatIfsChangesAreRecoveredUnlessTheyWereDiscarded) {
  for (const bool discards : {true, false}) {
    {
      Driver crashed(demo_file("a.json"), folders());
      crashed.editor.debugger.show_until(must(parse_key_script("R*3")), max_ticks);
      crashed.settle();
      crashed.editor.what_if.begin();
      ASSERT_TRUE(crashed.editor.editing.on_trial());
      crashed.enter("rules.step", "7");
      crashed.wait(1.5);
      if (discards) crashed.editor.what_if.end(false);
      crashed.wait(1.5);
    }
    Driver user("classic", folders());
    ASSERT_EQ(user.editor.recovery.offer_all(), !discards);
    if (discards) continue;
    user.settle();
    user.click("question.Recover");
    EXPECT_EQ(user.scene().rules.step, hundredths(700));
  }
}

TEST_F(Losses, OpeningACrashedFileOffersItsOwnWork) {
  crash_with(demo_file("a.json"), "7");
  crash_with(demo_file("b.json"), "8");
  Driver user("classic", folders());
  user.editor.opener.open(demo_file("c.json"));
  EXPECT_EQ(user.question(), "");
  user.editor.opener.open((folder / "a.json").string());
  user.settle();
  user.click("question.Recover");
  EXPECT_EQ(user.scene().rules.step, hundredths(700));
}

TEST_F(Losses, AnOutsideEditThatWasNotTakenInIsNotReplacedWithoutAsking) {
  for (const bool has_typo : {true, false}) {
    Driver user(demo_file("a.json"));
    if (!has_typo) user.enter("rules.step", "7");
    const std::string outside = scene_json(demo_scene({"step=123"})) + (has_typo ? "}" : "");
    folder.write("a.json", outside);
    user.wait(2);
    if (!has_typo) user.click("question.Keep mine");
    user.press('S', ctrl);
    EXPECT_EQ(user.question(), "Overwrite the newer file?");
    EXPECT_EQ(folder.read("a.json"), outside);
  }
}

TEST_F(Losses, ABodyMovedOnTickZeroIsSavedWhereItLooks) {
  Driver user(demo_file("a.json"));
  user.drag_field({158, 158}, {258, 208});
  user.enter("player.position.x", "40");
  user.press('S', ctrl);
  const Scene saved = must(load_scene(folder / "a.json")).scene;
  EXPECT_EQ(saved.bodies[0].position, (Vec2{40, 0}));
  EXPECT_EQ(saved.bodies[1].position, (Vec2{250, 200}));
  EXPECT_EQ(user.now("ball"), (Vec2{250, 200}));
}

}  // namespace
}  // namespace shadowbox
