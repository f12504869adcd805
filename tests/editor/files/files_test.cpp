#include "core/formats/write_guard.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  Folders folders() const { return {folder / "config", folder / "state"}; }
  std::string demo_file(const fs::path& name = "scene.json") const {
    return folder.write(name, scene_json(demo_scene())).string();
  }
  TickSpeed saved_step(const fs::path& name = "scene.json") const {
    return must(load_scene(folder / name)).scene.rules.step;
  }

  TempFolder folder;
};

TEST_F(Files, SaveAsTakesAnyNameAndTheFileReopensFromRecent) {
  {
    Driver user("classic", folders());
    user.enter("rules.step", "7");
    user.press('S', ctrl);
    user.type((folder / "关卡 é").string());
    user.press(key::enter);
    EXPECT_FALSE(user.editor.editing.document().modified());
    EXPECT_EQ(saved_step("关卡 é.json"), hundredths(700));
    user.press('Q', ctrl);
    EXPECT_TRUE(user.editor.has_quit);
  }
  Driver user("classic", folders());
  for (const char* item : {"menu.File", "menu.Open recent", "menu.recent0"}) user.click(item);
  EXPECT_EQ(user.scene().rules.step, hundredths(700));
}

TEST_F(Files, SavingWhileTypingSavesWhatWasTyped) {
  Driver user(demo_file());
  user.click("rules.step");
  user.type("12");
  user.press('S', ctrl);
  EXPECT_EQ(saved_step(), hundredths(1200));
}

TEST_F(Files, TheBrowserEntersFoldersAndAsksBeforeReplacing) {
  demo_file("levels/other.json");
  Driver user(demo_file());
  user.press('O', ctrl);
  user.click("browser.0");
  user.click("browser.accept");
  user.click("browser.0");
  user.click("browser.accept");
  EXPECT_EQ(user.editor.file.path, folder / "levels/other.json");
  user.enter("rules.step", "3");
  user.press('S', {.ctrl = true, .shift = true});
  user.type("../scene");
  user.press(key::enter);
  EXPECT_EQ(user.question(), "Replace the file?");
  user.press(key::escape);
  EXPECT_EQ(saved_step(), hundredths(1000));
  user.click("browser.accept");
  user.press(key::enter);
  EXPECT_EQ(saved_step(), hundredths(300));
}

TEST_F(Files, NothingDropsUnsavedChangesWithoutAsking) {
  Driver user(demo_file());
  user.enter("rules.step", "7");
  const std::vector<std::function<void()>> ways{
      [&] { user.press('N', ctrl); }, [&] { user.press('Q', ctrl); },
      [&] { user.send({InputEvent::Type::close}); },
      [&] { user.send({.type = InputEvent::Type::drop, .text = demo_file("b.json")}); },
      [&] { user.editor.opener.open("pinned"); }};
  for (const auto& way : ways) {
    way();
    user.settle();
    EXPECT_EQ(user.question(), "Save your changes?");
    user.press(key::escape);
    EXPECT_TRUE(user.editor.editing.document().modified() && !user.editor.has_quit);
  }
  user.press('N', ctrl);
  user.click("question.Save");
  EXPECT_EQ(saved_step(), hundredths(700));
  EXPECT_EQ(user.editor.file.title, "untitled");
}

TEST_F(Files, ClosingTheWindowWorksBehindADialogAndStillAsks) {
  Driver user;
  user.enter("rules.step", "7");
  user.press('S', ctrl);
  user.send({InputEvent::Type::close});
  user.settle();
  user.click("question.Don't save");
  EXPECT_TRUE(user.editor.has_quit);
}

TEST_F(Files, UndoingToTheSavedStateClearsTheModifiedMark) {
  Driver user(demo_file());
  user.enter("rules.step", "7");
  user.press('Z', ctrl);
  EXPECT_FALSE(user.editor.editing.document().modified());
}

TEST_F(Files, AFailedSaveSaysWhyKeepsTheMarkAndStopsTheQuit) {
  Driver user(demo_file("gone/scene.json"));
  user.enter("rules.step", "7");
  fs::remove_all(folder / "gone");
  user.press('Q', ctrl);
  user.click("question.Save");
  EXPECT_EQ(user.question(), "The scene was not saved");
  EXPECT_THAT(user.editor.prompts.questions.front().text,
              HasSubstr((fs::path("gone") / "scene.json").string() + ": cannot save: No such file"));
  EXPECT_TRUE(user.editor.editing.document().modified() && !user.editor.has_quit);
}

TEST_F(Files, ABadFileLeavesTheOpenSceneAlone) {
  Driver user;
  user.send({.type = InputEvent::Type::drop, .text = folder.write("bad.json", "{\n oops").string()});
  user.settle();
  EXPECT_THAT(user.editor.prompts.questions.at(0).text, HasSubstr("bad.json: line 2, column 2"));
  EXPECT_EQ(user.editor.file.title, "classic");
}

TEST_F(Files, CommentsAreNotDroppedWithoutAsking) {
  Driver user(folder.write("scene.json", "// mine\n" + scene_json(demo_scene())).string());
  user.press('S', ctrl);
  EXPECT_THAT(folder.read("scene.json"), HasSubstr("// mine"));
  user.click("question.Save without them");
  EXPECT_EQ(folder.read("scene.json"), scene_json(demo_scene()));
}

TEST_F(Files, AChangeOnDiskReloadsAndAsksFirstIfThereAreEdits) {
  Driver user(demo_file());
  folder.write("scene.json", scene_json(demo_scene({"step=123"})));
  user.wait(1.5);
  EXPECT_EQ(user.scene().rules.step, hundredths(12300));
  EXPECT_FALSE(user.editor.editing.document().modified());

  user.enter("rules.step", "7");
  folder.write("scene.json", scene_json(demo_scene({"step=4"})));
  user.wait(1.5);
  EXPECT_EQ(user.question(), "Reload the scene?");
  user.click("question.Reload");
  EXPECT_EQ(user.scene().rules.step, hundredths(400));
  user.press('Z', ctrl);
  EXPECT_EQ(user.scene(), demo_scene({"step=7"}));
}

TEST_F(Files, AMissingImageIsAProblemUntilItAppearsAndItsPathSurvivesSaveAs) {
  Scene scene = demo_scene();
  scene.bodies[1].art.image = (folder / "ball.png").string();
  must(save_scene(folder / "scene.json", scene));
  Driver user((folder / "scene.json").string());
  EXPECT_THAT(user.editor.problems.all().at(0).text, HasSubstr("The art of ball cannot be loaded"));
  must(save_png(folder / "ball.png", {{2, 2}, std::vector<Color>(4)}));
  user.wait(1.5);
  EXPECT_TRUE(user.editor.problems.all().empty());
  fs::create_directory(folder / "deeper");
  user.press('S', {.ctrl = true, .shift = true});
  user.type("deeper/copy");
  user.press(key::enter);
  EXPECT_THAT(folder.read("deeper/copy.json"), HasSubstr(R"("image": "../ball.png")"));
}

TEST_F(Files, WorkIsRecoveredAfterACrashButNotFromALivingWindow) {
  auto crashed = std::make_unique<Driver>("classic", folders());
  crashed->press('N', ctrl);
  crashed->press('2');
  crashed->click_field({100, 100});
  crashed->wait(1.5);
  const Scene lost = crashed->scene();
  {
    Driver neighbour(demo_file(), folders());
    neighbour.editor.recovery.offer_all();
    EXPECT_EQ(neighbour.question(), "");
    neighbour.enter("rules.step", "7");
    neighbour.wait(1.5);
  }
  crashed.reset();

  std::vector<std::string> titles;
  for (int start = 0; start < 2; ++start) {
    Driver user("classic", folders());
    user.editor.recovery.offer_all();
    user.settle();
    user.click("question.Recover");
    titles.push_back(user.editor.file.title);
    EXPECT_EQ(user.scene(), titles.back() == "untitled" ? lost : demo_scene({"step=7"}));
    user.press('Q', ctrl);
    user.click("question.Don't save");
  }
  EXPECT_THAT(titles, testing::UnorderedElementsAre("untitled", "scene.json"));
  EXPECT_EQ(saved_step(), hundredths(1000));
  EXPECT_TRUE(fs::is_empty(folder / "state/recovery"));
}

TEST_F(Files, ANoticeAfterALongIdleIsShownForItsFullTime) {
  Driver user(demo_file());
  user.wait(60, 1);
  folder.write("scene.json", "{ broken");
  user.wait(3, 1);
  EXPECT_THAT(user.editor.prompts.notice, HasSubstr("Not reloaded"));
  user.wait(10, 1);
  EXPECT_EQ(user.editor.prompts.notice, "");
}

TEST_F(Files, DamagedPreferencesFallBackOneByOne) {
  folder.write("config/preferences.json",
               R"({"ui_scale": 9999, "grid": 8, "recent": ["a"], "show_grid": []})");
  const Preferences loaded = Preferences::load(folder / "config");
  EXPECT_EQ(loaded.ui_scale, 100);
  EXPECT_EQ(loaded.grid, 8);
  EXPECT_THAT(loaded.recent, ElementsAre("a"));
}

}  // namespace
}  // namespace shadowbox
