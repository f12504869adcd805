#include <gmock/gmock.h>

#include "tests/app/program.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Commands : public ProgramTest {
 protected:
  void write_boxes() const {
    folder.write("boxes.json", scene_text(R"("model": "swept", "step": 1)", R"(
        {"name": "a", "kind": "crate", "position": [10, 40], "size": [16, 16]},
        {"name": "b", "kind": "wall", "position": [0, 0], "size": [100, 100]},
        {"name": "c \"{}\"", "kind": "wall", "position": [90, 0], "size": [20, 20]},
        {"name": "g", "kind": "goal", "position": [0, 0], "size": [50, 50], "accepts": "crate"})"));
  }
};

TEST_F(Commands, HelpAndVersion) {
  EXPECT_THAT(shadowbox({"--version"}).out, testing::MatchesRegex("shadowbox [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const Finished help = shadowbox({"--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* word :
       {"play", "run", "compare", "explain", "overlaps", "convert", "render", "--set", "tunnelling"})
    EXPECT_THAT(help.out, HasSubstr(word));
}

TEST_F(Commands, RunPrintsALineATick) {
  const Finished run = shadowbox({"run", "classic", "--keys", "D", "--json"});
  EXPECT_EQ(
      run.out,
      R"({"tick":1,"keys":"D","won":false,"bodies":[{"name":"player","position":[0,10],"facing":"down","frame":1},)"
      R"({"name":"ball","position":[150,150],"frame":0}]})"
      "\n");
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(
      shadowbox({"run", "--set", "step=36", "--set=ball.position=200,150", "classic", "--keys", "- R"}).out,
      "tick 1    -     player (0, 0)  ball (200, 150)\ntick 2    R     player (36, 0)  ball (200, 150)\n");
  EXPECT_THAT(shadowbox({"run", "classic", "--keys", "-*2", "--csv"}).out,
              testing::EndsWith("\n2,-,0,,0,0,150,150\n"));
}

TEST_F(Commands, RunExplainsPhasesAndFaults) {
  const std::string text = shadowbox({"run", "tunnelling", "--keys", "D*4 R*4", "--explain"}).out;
  EXPECT_THAT(text, HasSubstr("    Move           player x 130 → 166\n"));
  EXPECT_THAT(text, HasSubstr("fault (tunnel): player passed right through ball"));
  EXPECT_THAT(shadowbox({"run", "tunnelling", "--keys", "D*4 R*5", "--csv"}).out,
              testing::EndsWith("\n8,R,0,tunnel,166,144,150,150\n9,R,0,,202,144,150,150\n"));
  const std::string json = shadowbox({"run", "tunnelling", "--keys", "D*4 R*4", "--explain", "--json"}).out;
  EXPECT_THAT(
      json,
      HasSubstr(
          R"({"phase":"move","body":"player","moves":[{"name":"player","from":[130,144],"to":[166,144]}])"));
  EXPECT_THAT(json, testing::EndsWith(R"("faults":[{"kind":"tunnel","body":"player","other":"ball"}]})"
                                      "\n"));
}

TEST_F(Commands, ExplainEndsAtTheFirstGap) {
  write_boxes();
  const Finished inside = shadowbox({"explain", "boxes.json", "a", "b", "--json"});
  EXPECT_EQ(inside.out, R"({"overlap":true,"axes":[{"axis":[1,0],"a":[10,26],"b":[0,100],"overlap":true},)"
                        R"({"axis":[0,1],"a":[40,56],"b":[0,100],"overlap":true}],"push_out":[-26,0]})"
                        "\n");
  EXPECT_THAT(inside.err, HasSubstr("warning: boxes.json: a overlaps b at the start"));
  const Finished apart = shadowbox({"explain", "classic", "player", "ball", "--json"});
  EXPECT_EQ(
      apart.out,
      R"({"overlap":false,"axes":[{"axis":[1,0],"a":[0,20],"b":[150,166],"overlap":false}],"push_out":null})"
      "\n");
  EXPECT_EQ(inside.status + apart.status, 0);
  EXPECT_THAT(shadowbox({"explain", "classic", "player", "ball", "--keys", "D*14 R*13"}).out,
              StartsWith("player and ball. Only touching on X"));
}

TEST_F(Commands, OverlapsListsSolidsInFileOrder) {
  write_boxes();
  EXPECT_EQ(shadowbox({"overlaps", "boxes.json", "--json"}).out, R"({"pairs":[["a","b"],["b","c \"{}\""]]})"
                                                                 "\n");
  EXPECT_EQ(shadowbox({"overlaps", "classic", "--json"}).out, "{\"pairs\":[]}\n");
}

TEST_F(Commands, CompareFindsTheFirstDifference) {
  const Finished differs =
      shadowbox({"compare", "classic", "--keys", "D*14 R*20", "--against", "player.size=31,30", "--json"});
  EXPECT_EQ(differs.out, "{\"first_difference\":26}\n");
  EXPECT_EQ(differs.status, 1);
  const Finished same =
      shadowbox({"compare", "classic", "--keys", "D*14 R*20", "--against", "tick_rate=60", "--json"});
  EXPECT_EQ(same.out, "{\"first_difference\":null}\n");
  EXPECT_EQ(same.status, 0);
}

TEST_F(Commands, ASavedRunIsARegressionTest) {
  const Finished played = shadowbox({"run", "tunnelling", "--keys", "D*4 R*4", "--save", "bug.run.json"});
  EXPECT_EQ(shadowbox({"run", "bug.run.json"}).out, played.out);
  EXPECT_EQ(shadowbox({"run", "bug.run.json", "--verify"}).status, 0);
  const Finished changed = shadowbox({"run", "bug.run.json", "--verify", "--set", "step=35"});
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("faults: recorded 1, played 0"));
}

TEST_F(Commands, ConvertWritesWhatItWouldNotChangeAgain) {
  folder.write("сцена.json", "// mine\n" + scene_text(R"("Model": "SWEPT", "step": "2", "wind": 3,)", ""));
  const Finished first = shadowbox({"convert", "сцена.json", "a.json"});
  EXPECT_THAT(first.err, HasSubstr("has comments"));
  EXPECT_THAT(first.err, HasSubstr(R"(сцена.json: rules: unknown key "wind")"));
  EXPECT_EQ(shadowbox({"convert", "a.json", "b.json"}).status, 0);
  EXPECT_EQ(folder.read("a.json"), folder.read("b.json"));
  EXPECT_THAT(folder.read("b.json"),
              HasSubstr(R"({"model": "swept", "step": 2, "tick_rate": 10, "wind": 3})"));
}

TEST_F(Commands, BadInputIsStatusTwoWithACauseAndNoOutput) {
  write_boxes();
  folder.write("bad.json", scene_text(R"("model": "classic", "step": 1)",
                                      R"({"kind": "ball", "position": [0, 0], "size": [0, 1]})"));
  const std::vector<std::pair<Command, std::string>> cases{
      {{"run", "bad.json", "--keys", "R"}, "bad.json: bodies[0].size[0]: found \"0\""},
      {{"run", "clasic", "--keys", "R"}, "the nearest preset is classic"},
      {{"run", "none.json", "--keys", "R"}, "none.json: cannot open"},
      {{"run", "classic"}, "--keys is required"},
      {{"run", "classic", "--keys", "R Q"}, "--keys: word 2"},
      {{"run", "classic", "--keys", "R", "--set", "step=0"}, "--set \"step=0\""},
      {{"rnu", "classic"}, "Is the command `run`?"},
      {{"run", "classic", "--keys", "D*14", "R*14"}, "needs quotes"},
      {{"render", "classic", "-o", "a.jpg"}, "must be .png"},
      {{"--set", "step=3", "run", "classic", "--keys", "R"}, "`run` must come first"},
      {{"run", "classic", "--verify"}, "--verify needs a saved run"},
      {{"run", "classic", "--frobnicate"}, "--frobnicate"},
      {{"run", "boxes.json", "--keys", "R"}, "exactly one player"},
      {{"explain", "classic", "player", "bal"}, "the nearest is \"ball\""},
      {{"explain", "classic", "player", "greeting"}, "has no shape"},
      {{"convert", "classic", "out.txt"}, "must be .json"},
      {{"convert", "classic", "no/out.json"}, "no/out.json: cannot save"},
      {{}, "no display"},
      {{"play", "classic"}, "no display"},
      {{"render", "classic", "-o", "a.png"}, "no display"}};
  for (const auto& [command, cause] : cases) {
    const Finished refused = shadowbox(command);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
    EXPECT_EQ(refused.out, "") << cause;
  }
}

}  // namespace
}  // namespace shadowbox
