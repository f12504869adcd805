// Every writer, against every sort of file that may be in its way.

#include "assets/assets.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "editor/files/art_files.hpp"
#include "tests/editor/driver.hpp"
#include "tests/support/temp_folder.hpp"

#include <gmock/gmock.h>

#include <random>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class GuardedWrites : public testing::Test {
 protected:
  enum class Sort : std::uint8_t { spare, scene, precious };
  struct OldFile {
    std::string bytes;
    Sort sort;
  };

  std::size_t below(std::size_t count) { return random() % count; }

  /// A scene's bytes after a change may still be a scene, so scenes are only cut short.
  OldFile spoiled(std::string bytes, bool is_scene) {
    const std::size_t place = 1 + below(bytes.size() - 4);
    switch (is_scene ? 0 : below(4)) {
      case 0: bytes.resize(place); break;
      case 1: bytes[place] = bytes[place] == 'x' ? 'y' : 'x'; break;
      case 2: bytes.insert(place, "<object/>"); break;
      default: bytes += "more";
    }
    return {bytes, Sort::precious};
  }

  std::vector<OldFile> outputs() const {
    const Scene scene = demo_scene({"step=3"});
    must(export_map(folder / "old.tmx", scene));
    must(export_map(folder / "old.tmj", scene));
    must(save_png(folder / "old.png", {{3, 3}, std::vector<Color>(9, {1, 2, 3})}));
    return {{folder.read("old.tmx"), Sort::spare},
            {folder.read("old.tmj"), Sort::spare},
            {folder.read("old.png"), Sort::spare},
            {scene_json(scene), Sort::scene},
            {scene_json(scene, {}, SavedRun{{std::vector<Keys>(3)}}), Sort::scene}};
  }

  OldFile any_file(const std::vector<OldFile>& ours) {
    static const std::vector<std::string> others{
        "function love.draw() end\n",
        R"({"name": "my-game", "version": "1.0.0"})",
        R"({"name": "a", "field": {"size": [9, 9]}, "bodies": []})",
        R"({"version": 99, "field": {"size": [9, 9]}, "rules": {"model": "swept", "step": 1}, "bodies": []})",
        R"({"roles": {"Lava": "hazard"}})",
        "{}",
        "<map><layer/></map>",
        R"({"jsonVersion": "1.5"})",
        "#####\n#@$.#\n#####\n",
        "tick,keys,won,faults\n1,R,0,\n",
        std::string(64, '\0'),
        std::string(asset("sprites/tiles.png"))};
    const OldFile& output = ours[below(ours.size())];
    switch (below(7)) {
      case 0: return {"", Sort::spare};
      case 1:
      case 2: return output;
      case 3:
      case 4: return spoiled(output.bytes, output.sort == Sort::scene);
      default: return {others[below(others.size())], Sort::precious};
    }
  }

  /// Types a name into the dialog that is open.
  static void choose(Driver& user, const std::string& name) {
    user.settle();
    user.type(name);
    user.press(key::enter);
  }

  TempFolder folder;
  std::mt19937 random{23};
};

TEST_F(GuardedWrites, OldBytesSurviveUnlessTheyAreSpareOrTheUserGivesThemUp) {
  struct Writer {
    bool writes_scene;
    std::function<bool(const Destination&)> write;
  };
  const Scene scene = demo_scene();
  const std::vector<Writer> writers{
      {true, [&](const Destination& to) { return static_cast<bool>(save_scene(to, scene)); }},
      {true, [&](const Destination& to) { return static_cast<bool>(save_scene(to, scene, SavedRun{})); }},
      {false, [&](const Destination& to) { return static_cast<bool>(export_map(to, scene)); }},
      {false,
       [](const Destination& to) {
         return static_cast<bool>(save_png(to, {{1, 1}, {Color{}}}));
       }},
      {false, [](const Destination& to) { return static_cast<bool>(write_user_file(to, "a,b\n")); }}};
  const std::vector<std::string> names{"a.json", "a.tmx", "a.tmj", "a.png", "a.csv", "a.lua", "a"};
  const std::vector<OldFile> ours = outputs();
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 500; ++round) {
    const OldFile old = any_file(ours);
    const Writer& writer = writers[below(writers.size())];
    const std::string& name = names[below(names.size())];
    Destination to(folder.write(name, old.bytes), below(8) == 0);
    const bool is_used = below(8) == 0;
    if (is_used) to.used = {(folder / "." / name).string()};
    const bool may_go =
        to.overwrite ||
        (!is_used && (old.sort == Sort::spare || (old.sort == Sort::scene && writer.writes_scene)));
    EXPECT_EQ(writer.write(to), may_go) << "round " << round;
    ASSERT_EQ(folder.read(name) == old.bytes, !may_go)
        << "round " << round << ": " << old.bytes.substr(0, 99);
    ++outcomes[may_go ? 1 : 0];
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 100);
}

TEST_F(GuardedWrites, NothingInTheWindowReplacesAFileWithoutAnAnswer) {
  Driver user("classic", {folder / "config", folder / "state"});
  Editor& editor = user.editor;
  const std::vector<std::function<void()>> actions{[&] { editor.saver.save_as(); },
                                                   [&] { editor.saver.export_map(); },
                                                   [&] { editor.saver.export_json_map(); },
                                                   [&] { editor.saver.export_run(); },
                                                   [&] { editor.saver.export_trace(); },
                                                   [&] { editor.saver.save_with_art(); },
                                                   [&] { editor.saver.save_as_preset(folder.path()); },
                                                   [&] { editor.scripts.create(); }};
  const std::vector<OldFile> ours = outputs();
  for (std::size_t round = 0; round < 15 * actions.size(); ++round) {
    const OldFile old = any_file(ours);
    if (old.sort != Sort::precious) continue;
    actions[round % actions.size()]();
    const std::string name = "theirs" + editor.prompts.file_request.value().extensions[0];
    editor.prompts.choose_file(folder.write(name, old.bytes));
    EXPECT_THAT(user.question(), HasSubstr("was not")) << "round " << round;
    ASSERT_EQ(folder.read(name), old.bytes) << "round " << round;
    editor.prompts.dismiss();
  }
}

TEST_F(GuardedWrites, TheWindowSaysWhatWouldBeLostAndEnterKeepsIt) {
  const std::string theirs = R"({"name": "my-game"})";
  folder.write("package.json", theirs);
  Driver user(folder.write("level.json", scene_json(demo_scene())).string());
  user.editor.saver.save_as();
  choose(user, "package");
  ASSERT_EQ(user.question(), "Lose what is in this file?");
  EXPECT_THAT(user.editor.prompts.questions.front().text, HasSubstr("package.json is neither a scene"));
  user.press(key::enter);
  EXPECT_EQ(folder.read("package.json"), theirs);
  choose(user, "package");
  user.click("question.Replace it");
  EXPECT_EQ(must(load_scene(folder / "package.json")).scene, user.scene());
}

TEST_F(GuardedWrites, ATableIsOursUntilItIsChanged) {
  Driver user(folder.write("level.json", scene_json(demo_scene())).string());
  const auto export_trace = [&] {
    user.editor.prompts.dismiss();
    user.settle();
    user.editor.saver.export_trace();
    choose(user, "t");
    return user.question();
  };
  EXPECT_EQ(export_trace(), "");
  EXPECT_EQ(export_trace(), "Replace the file?");
  folder.write("t.csv", folder.read("t.csv") + "my note\n");
  EXPECT_EQ(export_trace(), "Lose what is in this file?");
}

TEST_F(GuardedWrites, SaveWithArtNeedsAFolderThatIsNewOrEmpty) {
  const std::string old = scene_json(demo_scene({"step=3"}));
  folder.write("level/level.json", old);
  EXPECT_THAT(refusal(save_with_art(demo_scene(), folder / "level")), HasSubstr("is there already"));
  EXPECT_EQ(folder.read("level/level.json"), old);
  fs::create_directory(folder / "empty");
  EXPECT_EQ(refusal(save_with_art(demo_scene(), folder / "empty")), "accepted");
}

}  // namespace
}  // namespace shadowbox
