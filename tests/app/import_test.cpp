#include <gmock/gmock.h>

#include "tests/app/process.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

class Maps : public testing::Test {
 protected:
  Maps() {
    folder.write("set.txt", "#####\n#@$.#\n#####\n\nLeft\n#####\n#.$@#\n#####\n");
    folder.write("map.json",
                 R"({"orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 10, "tileheight": 10,
      "layers": [{"type": "objectgroup", "name": "a=b", "objects": [{"name": "me", "x": 0.25, "width": 10, "height": 10},
                                                                   {"x": 30, "width": 10, "height": 10}]}]})");
  }

  Finished shadowbox(Command words) const {
    words.insert(words.begin(), SHADOWBOX_PROGRAM);
    return Process(words, {"DISPLAY"}, folder.path()).wait();
  }

  TempFolder folder;
};

TEST_F(Maps, ALevelIsPickedByNumberOrNameWhereverASceneIsTaken) {
  for (const Command& level :
       {Command{"set.txt", "--level", "2"}, {"set.txt", "--level=left"}, {"set.txt#2"}}) {
    Command words{"run", "--keys", "L", "--json"};
    words.insert(words.end(), level.begin(), level.end());
    EXPECT_THAT(shadowbox(words).out, HasSubstr(R"("won":true)")) << level.back();
  }
  ASSERT_EQ(shadowbox({"convert", "set.txt", "one.json"}).status, 0);
  EXPECT_THAT(folder.read("one.json"), HasSubstr(R"("next": "set.txt#2")"));
}

TEST_F(Maps, RolesAndSettingsApplyAndTheReportGoesToStandardError) {
  const Finished run = shadowbox({"run", "map.json", "--role", "a=b=wall", "--role", "me=player", "--set",
                                  "step=50", "--keys", "R", "--json"});
  EXPECT_THAT(run.out, HasSubstr(R"({"name":"me","position":[20,0])"));
  EXPECT_EQ(run.err,
            "shadowbox: note: map.json: Guessed a top-down game, since nothing suggests a side view.\n"
            "shadowbox: note: map.json: No goal was found, so it cannot be won.\n"
            "shadowbox: note: map.json: These rules are still guesses: model and nudge.\n"
            "shadowbox: warning: map.json: Rounded to whole pixels: \"me\"\n");
}

TEST_F(Maps, ALevelWithNoWallsIsNotSearchedUntilTheyAreNamed) {
  const std::string map = SHADOWBOX_TEST_DATA "/maps/no-walls-false-win.tmx";
  for (const Command& words :
       {Command{"solve", map}, {"check", map}, {"sweep", map, "--vary", "step=1..2"}}) {
    const Finished refused = shadowbox(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_THAT(refused.err, HasSubstr("--guess --role Scenery=wall"));
  }
  EXPECT_EQ(shadowbox({"solve", map, "--guess", "--role", "Scenery=wall"}).status, 1);
}

TEST_F(Maps, TheProjectFileIsNamedOnceAndAFlagOverridesIt) {
  folder.write("shadowbox.project.json",
               R"({"roles": {"a=b": "wall", "me": "player"}, "rules": {"model": "swept", "step": 3}})");
  const Finished run = shadowbox({"run", "map.json", "--keys", "R", "--json"});
  EXPECT_THAT(run.out, HasSubstr("[3,0]"));
  EXPECT_THAT(run.err, HasSubstr("shadowbox.project.json"));
  EXPECT_EQ(run.err.find("shadowbox.project.json"), run.err.rfind("shadowbox.project.json"));
  EXPECT_THAT(shadowbox({"run", "map.json", "--keys", "R", "--json", "--set", "step=50"}).out,
              HasSubstr("[20,0]"));
  EXPECT_THAT(
      shadowbox({"run", "map.json", "--keys", "R", "--json", "--set", "step=50", "--role", "a=b=ignore"}).out,
      HasSubstr("[30,0]"));
}

TEST_F(Maps, ConvertGoesBothWays) {
  for (const Command& words : {Command{"convert", "slopes", "a.json"},
                               {"convert", "a.json", "a.tmx"},
                               {"convert", "a.tmx", "b.json"}})
    ASSERT_EQ(shadowbox(words).err, "");
  EXPECT_EQ(folder.read("b.json"), folder.read("a.json"));
}

TEST_F(Maps, BadOptionsAreRefusedAndTheSourceIsSpared) {
  const std::string source = folder.read("map.json");
  const std::vector<std::pair<Command, const char*>> cases{
      {{"convert", "map.json", "./map.json"}, "not replaced"},
      {{"run", "map.json", "--keys", "R", "--save", "map.json"}, "not replaced"},
      {{"overlaps", "map.json", "--role", "me"}, "expected WHAT=KIND"},
      {{"overlaps", "map.json", "--role", "me=hero"}, "one_way or ignore"},
      {{"overlaps", "set.txt", "--level", "3"}, "the file has 2 levels"},
      {{"overlaps", "classic", "--level", "2"}, "this is a scene"}};
  for (const auto& [words, cause] : cases) {
    const Finished refused = shadowbox(words);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("map.json"), source);
}

}  // namespace
}  // namespace shadowbox
