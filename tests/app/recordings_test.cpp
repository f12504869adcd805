#include <gmock/gmock.h>

#include "assets/assets.hpp"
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
  EXPECT_EQ(folder.read("recording.csv"), asset("recordings/ceiling-bug.csv"));
  const Finished piped = shell("cat recording.csv | \"$S\" check - --json");
  EXPECT_EQ(piped.out,
            R"({"complete":true,"ticks":90,"faults":[{"kind":"teleport","tick":70,"body":"hero"}]})"
            "\n");
  EXPECT_EQ(piped.status, 1);
}

TEST_F(RecordingCommands, ThePythonAndCLoggersWriteTheSameRun) {
  folder.write("game.py",
               "from shadowbox_log import Log\nlog = Log()\nfor x in (0.1, 0.1 + 0.2, float('nan')):\n    "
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
  EXPECT_EQ(shadowbox({"compare", "recording.csv", "recording.jsonl"}).status, 0);
  EXPECT_THAT(shadowbox({"run", "recording.jsonl", "--json"}).out,
              HasSubstr(R"("position":[0.30000000000000004,0])"));
  EXPECT_THAT(shadowbox({"check", "recording.csv"}).out, HasSubstr("Tick 2, not_a_number"));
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

}  // namespace
}  // namespace shadowbox
