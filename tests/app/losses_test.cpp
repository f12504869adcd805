#include "core/io/scene_file.hpp"
#include "tests/app/program.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace shadowbox {
namespace {

using testing::HasSubstr;
using testing::Not;

class Losses : public ProgramTest {
 protected:
  static constexpr std::string_view map =
      R"(<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="a" tilewidth="32" tileheight="32"><image source="a.png" width="32" height="32"/></tileset>
<tileset firstgid="2" name="unused" tilewidth="32" tileheight="32"><image source="unused.png" width="32" height="32"/></tileset>
<layer name="walls" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>)";
};

TEST_F(Losses, NoCommandReplacesAMapOrItsImagesUnlessToldTo) {
  folder.write("map.tmx", map);
  folder.write("a.png", "a");
  folder.write("unused.png", "b");
  ASSERT_EQ(shadowbox({"convert", "map.tmx", "scene.json"}).status, 0);
  for (const Command& words : std::vector<Command>{{"convert", "scene.json", "map.tmx"},
                                                   {"convert", "map.tmx", "map.tmx"},
                                                   {"run", "classic", "--keys", "R", "--save", "map.tmx"},
                                                   {"render", "scene.json", "-o", "a.png"},
                                                   {"render", "map.tmx", "-o", "unused.png"},
                                                   {"scene.json", "--screenshot", "a.png"},
                                                   {"play", "scene.json", "--screenshot", "a.png"}}) {
    const Finished refused = shadowbox(words);
    EXPECT_EQ(refused.status, 2) << words[0];
    EXPECT_THAT(refused.err, HasSubstr("or give --overwrite")) << words[0];
  }
  EXPECT_EQ(folder.read("map.tmx") + folder.read("a.png") + folder.read("unused.png"),
            std::string(map) + "ab");
  EXPECT_EQ(shadowbox({"convert", "scene.json", "map.tmx", "--overwrite"}).status, 0);
  EXPECT_NE(folder.read("map.tmx"), map);
}

TEST_F(Losses, NoCommandReplacesAFileThatIsNotOursAndEachSaysSoBeforeItReadsItsInput) {
  for (const Command& words : std::vector<Command>{{"run", "classic", "--keys", "R", "--save", "main.lua"},
                                                   {"convert", "classic", "package.json"},
                                                   {"convert", "missing.csv", "package.json"},
                                                   {"render", "classic", "-o", "hero.png"},
                                                   {"render", "missing.csv", "-o", "hero.png"},
                                                   {"missing.csv", "--screenshot", "hero.png"},
                                                   {"play", "missing.json", "--screenshot", "hero.png"}}) {
    const std::string theirs = R"({"name": "my-game"})";
    folder.write(words.back(), theirs);
    const Finished refused = shadowbox(words);
    EXPECT_EQ(refused.status, 2) << words[0];
    EXPECT_THAT(refused.err, HasSubstr(words.back() + ": not replaced")) << words[0];
    EXPECT_EQ(folder.read(words.back()), theirs) << words[0];
  }
  EXPECT_EQ(shadowbox({"run", "classic", "--keys", "R", "--save", "main.lua", "--overwrite"}).status, 0);
  EXPECT_TRUE(must(load_scene(folder / "main.lua")).run);
}

TEST_F(Losses, ScenesRunsAndExportsStillReplaceTheirOwnKind) {
  for (const Command& words : std::vector<Command>{{"convert", "classic", "a.json"},
                                                   {"convert", "a.json", "a.json"},
                                                   {"run", "a.json", "--keys", "R", "--save", "a.json"},
                                                   {"convert", "pinned", "a.json"},
                                                   {"convert", "a.json", "a.tmx"},
                                                   {"convert", "classic", "a.tmx"},
                                                   {"convert", "a.tmx", "a.tmx"}})
    EXPECT_EQ(shadowbox(words).status, 0) << words[1] << " to " << words.back();
}

TEST_F(Losses, ASettingThatCannotBeSavedWritesNothing) {
  const Finished refused = shadowbox({"convert", "classic", "out.json", "--set", "greeting.width=10"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("a label has no width"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.json"));
}

TEST_F(Losses, ARunIsSavedEvenIfNobodyReadsItsOutput) {
  Process({"sh", "-c", R"("$0" run classic --keys 'R*100000' --save r.json | head -1)", SHADOWBOX_PROGRAM},
          {}, folder.path())
      .wait();
  EXPECT_EQ(must(load_scene(folder / "r.json")).run.value().log.keys.size(), 100'000);
}

TEST_F(Losses, AFolderThatIsNotUtf8CanHoldASceneAndItsArtButCannotBeNamedInOne) {
  folder.write("caf\xE9/a.json",
               scene_text(R"("model": "swept", "step": 1)",
                          R"({"kind": "wall", "position": [0, 0], "size": [1, 1], "art": "a.png"})"));
  EXPECT_EQ(shadowbox({"convert", "caf\xE9/a.json", "caf\xE9/b.json"}).status, 0);
  EXPECT_THAT(folder.read("caf\xE9/b.json"), HasSubstr(R"("image": "a.png")"));
  EXPECT_THAT(shadowbox({"convert", "caf\xE9/a.json", "b.json"}).err, HasSubstr("is not UTF-8"));
  EXPECT_FALSE(std::filesystem::exists(folder / "b.json"));
}

TEST_F(Losses, NoControlCharacterInANameReachesTheTerminalOrACell) {
  folder.write("a.json", scene_text(R"("model": "classic", "step": 30)", R"(
      {"name": "p\u001b[2J\r\n\u0000\u009b", "kind": "player", "position": [0, 0], "size": [8, 8]},
      {"name": "b", "kind": "ball", "position": [4, 4], "size": [8, 8], "x\u001b": 1})"));
  for (const Command& words :
       std::vector<Command>{{"run", "a.json", "--keys", "R", "--explain"},
                            {"run", "a.json", "--keys", "R", "--csv"},
                            {"run", "a.json", "--keys", "R", "--json"},
                            {"overlaps", "a.json"},
                            {"compare", "a.json", "--keys", "R", "--against", "step=3"},
                            {"explain", "a.json", "b", "p\x1b"},
                            {"--\x1b[2J"}}) {
    const Finished done = shadowbox(words);
    const std::string all = done.out + done.err;
    EXPECT_EQ(all.find_first_of(std::string_view("\x1b\r\0", 3)), std::string::npos) << words[0];
    EXPECT_THAT(all, Not(HasSubstr("\xC2\x9B"))) << words[0];
    EXPECT_THAT(all, HasSubstr("\\u001b")) << words[0];
  }
}

}  // namespace
}  // namespace shadowbox
