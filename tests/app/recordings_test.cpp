#include <gmock/gmock.h>

#include "tests/app/program.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

class RecordingCommands : public ProgramTest {
 protected:
  /// The loggers are on each language's path.
  Finished shell(const std::string& line) const {
    return Process({"sh", "-c",
                    "L='" SHADOWBOX_TEST_DATA "/../../docs/loggers'; S='" SHADOWBOX_PROGRAM
                    "'; export LUA_PATH=\"$L/?.lua\" PYTHONPATH=\"$L\" PYTHONDONTWRITEBYTECODE=1; " +
                        line},
                   {"DISPLAY"}, folder.path())
        .wait();
  }
};

TEST_F(RecordingCommands, TheLuaLoggerWritesTheRecordingThatIsShipped) {
  ASSERT_EQ(shell("lua5.4 \"$L/ceiling_game.lua\"").status, 0);
  const auto phases_of = [&](const char* name) {
    return shadowbox({"run", name, "--explain", "--json"}).out;
  };
  EXPECT_EQ(phases_of("recording.jsonl"), phases_of("ceiling-bug"));
  const Finished piped = shell("cat recording.jsonl | \"$S\" check - --json");
  EXPECT_EQ(piped.out,
            R"({"complete":true,"ticks":90,"faults":[{"kind":"teleport","tick":70,"body":"hero"}]})"
            "\n");
  EXPECT_EQ(piped.status, 1);
}

TEST_F(RecordingCommands, ThePythonAndCLoggersWriteTheSameRun) {
  folder.write("game.py",
               "from shadowbox_log import Log\nlog = Log('python.jsonl')\nfor x in (0.1, 0.1 + 0.2, "
               "float('nan')):\n    "
               "log.body('a', (x, 0, 1, 1), kind='player')\n    log.next_tick()\n");
  folder.write(
      "game.c",
      "#include <math.h>\n#include \"shadowbox_log.h\"\nint main(void) {\n  double xs[] = {0.1, 0.1 + 0.2, "
      "NAN};\n"
      "  for (int i = 0; i < 3; ++i) log_body(\"a\", xs[i], 0, 1, 1, \"player\"), log_next_tick();\n}\n");
  ASSERT_EQ(shell("python3 game.py && g++ -x c++ -I\"$L\" -fsyntax-only game.c && gcc -Wall -Werror -I\"$L\" "
                  "game.c && ./a.out")
                .err,
            "");
  EXPECT_EQ(shadowbox({"compare", "python.jsonl", "recording.jsonl"}).status, 0);
  EXPECT_THAT(shadowbox({"run", "recording.jsonl", "--json"}).out,
              HasSubstr(R"("position":[0.30000000000000004,0])"));
  EXPECT_THAT(shadowbox({"check", "recording.jsonl"}).out, HasSubstr("Tick 2, not_a_number"));
}

TEST_F(RecordingCommands, TheQuestionsTakeATickAndAnyTickBecomesAScene) {
  folder.write("r.csv",
               "tick,name,x,y,w,h,kind,keys\n0,wall,30,0,4,10,wall\n0,player,0,0,10,10,player\n1,player,10,,,"
               ",,R\n2,player,20,,,,,R\n3,player,20.5,,,,,R\n");
  EXPECT_THAT(shadowbox({"explain", "r.csv", "player", "wall"}).out, HasSubstr("(-0.5, 0)"));
  EXPECT_THAT(shadowbox({"explain", "r.csv", "player", "wall", "--tick", "2", "--json"}).out,
              HasSubstr(R"({"overlap":false,"axes":[{"axis":[1,0],"a":[20,30])"));
  EXPECT_EQ(shadowbox({"overlaps", "r.csv", "--tick", "3", "--json"}).out,
            "{\"pairs\":[[\"wall\",\"player\"]]}\n");
  EXPECT_EQ(shadowbox({"check", "r.csv", "--tolerance", "0.6"}).status, 0);
  ASSERT_EQ(shadowbox({"convert", "r.csv", "s.json"}).status, 0);
  EXPECT_EQ(shadowbox({"compare", "r.csv", "s.json", "--set", "step=10", "--json"}).out,
            "{\"first_difference\":3}\n");
  for (const Command& refused : {Command{"solve", "r.csv"},
                                 {"explain", "r.csv", "player", "wall", "--tick", "4"},
                                 {"check", "r.csv", "--scale", "0"},
                                 {"check", "s.json", "--y-up"},
                                 {"check", "gone.csv"}})
    EXPECT_EQ(shadowbox(refused).status, 2) << testing::PrintToString(refused);
}

TEST_F(RecordingCommands, FaultsAreFoundAndNothingUnreadIsCalledSound) {
  const std::vector<std::tuple<std::string, int, const char*>> cases{
      {"check same-name.csv", 2, "found \"wall\" in two places"},
      {"check rotation.csv", 2, "degrees or radians"},
      {"check starts-inside.csv", 1, "Tick 1, overlap: hero ends the tick 5 px inside floor"},
      {"check cut.csv", 0, "cut short"},
      {"check flipper-spin.csv", 1, "Tick 2, tunnel: flipper turned 60°"},
      {"check flipper-swing.csv", 1, "flipper turned 40°"},
      {"check hook-point.csv", 1, "Tick 2, tunnel: hook slipped between"},
      {"check rising-one-way.csv", 1, "Tick 1, fall_through: hero stood on lift"},
      {"check rising-one-way.csv --allow fall-through", 0, "besides the allowed fall_through"},
      {"check rising-one-way.csv --allow win", 2, "--allow"},
      {"check pit.csv --over pit.json", 0, "Lost on tick 2, where player fell into the pit"},
      {"check pit.csv --over pit.json --set pit=false", 1, "escape"},
      {"compare lost.csv pit.json", 1, "pit.json was lost on tick 3"},
      {"compare unmatched.csv pit.json", 0, "no body of that name: lift"},
      {R"(run tunnelling --keys "D*4 R*4" --json | "$S" check -)", 2, "no body"}};
  for (const auto& [words, status, text] : cases) {
    const Finished done = shell("cd '" SHADOWBOX_TEST_DATA "/recordings/faults'; \"$S\" " + words + " 2>&1");
    EXPECT_EQ(done.status, status) << words;
    EXPECT_THAT(done.out, HasSubstr(text)) << words;
    EXPECT_THAT(done.out, testing::Not(HasSubstr("the same"))) << words;
  }
}

TEST_F(RecordingCommands, TheProjectFileAllowsFaultsOfRecordingsAndOfScenes) {
  folder.write("jump.csv", "tick,name,x,y,w,h\n0,a,0,0,4,4\n1,a,50,0\n2,a,51,0\n");
  ASSERT_EQ(shadowbox({"convert", "tunnelling", "scene.json"}).status, 0);
  EXPECT_EQ(shadowbox({"check", "jump.csv"}).status, 1);
  folder.write("shadowbox.project.json", R"({"allow": ["teleport", "tunnel", "overlap", "escape"]})");
  EXPECT_EQ(shadowbox({"check", "jump.csv"}).status, 0);
  const Finished scene = shadowbox({"check", "scene.json"});
  EXPECT_EQ(scene.status, 0);
  EXPECT_THAT(scene.out, HasSubstr("Proved: no fault, besides the allowed"));
}

}  // namespace
}  // namespace shadowbox
