#include <csignal>

#include "tests/app/program.hpp"

namespace shadowbox {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Linking : public ProgramTest {
 protected:
  /// $S is the program, $L the adapters and $G the games. Debian's pygame is for Debian's Python.
  Finished shell(const std::string& line) const {
    return Process(
               {"sh", "-c",
                "L='" SHADOWBOX_TEST_DATA "/../../docs/loggers'; G='" SHADOWBOX_TEST_DATA
                "/../games'; S='" SHADOWBOX_PROGRAM "'; T='" SHADOWBOX_TOY_GAME
                "'; export HOME=\"$PWD\" PATH=/usr/bin:$PATH PYTHONPATH=\"$L\" PYTHONDONTWRITEBYTECODE=1; " +
                    line},
               {"DISPLAY"}, folder.path())
        .wait();
  }
  /// Gives the prefix for a command that is to have decimal commas.
  std::string in_german() const {
    EXPECT_EQ(shell("localedef -i de_DE -f ISO-8859-1 ./de").status, 0);
    return "env LOCPATH=\"$PWD\" LC_ALL=de ";
  }
  static std::string keys_of_win(const Finished& check) {
    const std::size_t start = check.out.find("\"keys\":", check.out.find("\"win\":")) + 7;
    return check.out.substr(start, check.out.find('"', start + 1) + 1 - start);
  }
  /// A game of these lines of Python, which has `link`, a file on the socket, and `greet`.
  void write_raw(const std::string& lines) const {
    folder.write("raw.py", R"(import os, socket, sys, time
port, token = os.environ["SHADOWBOX_LINK"].split(":")
def connect(): return socket.create_connection(("127.0.0.1", int(port))).makefile("rw")
link = connect()
def say(line): print(line, file=link, flush=True)
def greet(more=""): say('{"link":1,"token":"%s","keys":"R"%s}' % (token, more)); link.readline()
)" + lines);
  }
  Finished run_raw(const std::string& lines, const std::string& flags = "") const {
    write_raw(lines);
    return shell("\"$S\" run --keys 'R*3' " + flags + " --game python3 raw.py");
  }
};

TEST_F(Linking, ThePygameGameHasItsBugUntilItIsMendedAsThePageSays) {
  const Finished found =
      shell(R"("$S" check --require win --time 200 --threads 1 --json --game python3 "$L/dash_game.py")");
  EXPECT_EQ(found.status, 1) << found.err;
  EXPECT_THAT(found.out, HasSubstr(R"("faults":[{"kind":"tunnel")"));

  std::string game = must(read_file(SHADOWBOX_TEST_DATA "/../../docs/loggers/dash_game.py"));
  const std::string page = must(read_file(SHADOWBOX_TEST_DATA "/../../docs/linking.md"));
  const std::size_t fix = page.find("dx = round");
  std::string lines = page.substr(fix, page.find("\n   ```", fix) - fix);
  lines.insert(lines.find('\n') + 1, " ");
  const std::size_t move = game.find("move(round(");
  folder.write("mended.py", game.replace(move, game.find('\n', move) - move, lines));
  const Finished mended =
      shell(R"("$S" check --require win --time 200 --threads 1 --json --game python3 mended.py)");
  ASSERT_EQ(mended.status, 0) << mended.out << mended.err;
  EXPECT_THAT(mended.out, HasSubstr(R"("reached":["key"])"));
  ASSERT_EQ(
      shell("\"$S\" run --keys " + keys_of_win(mended) + " --save win.jsonl --game python3 mended.py").status,
      0);
  EXPECT_EQ(shell(R"("$S" run --keys-from win.jsonl --require win --game python3 mended.py)").status, 0);
  EXPECT_EQ(
      shell(R"("$S" run --keys-from win.jsonl --require win --set jump=2 --game python3 mended.py)").status,
      1);
}

TEST_F(Linking, ALoveGameRepeatsItsDiceAndItsClockUnderDecimalCommas) {
  const std::string game = " --game " + in_german() + "love .";
  ASSERT_EQ(shell(R"(cp "$G"/love/* "$L/shadowbox_log.lua" .)").status, 0);
  const Finished run = shell(R"("$S" run --keys 'R J J - J' --set speed=30 --json)" + game);
  EXPECT_THAT(run.out, HasSubstr(R"({"name":"hero","position":[40.5,0])")) << run.err;
  const Finished found = shell(R"("$S" check --require win --time 200 --threads 1)" + game);
  EXPECT_EQ(found.status, 1) << found.err;
  EXPECT_THAT(found.out, AllOf(HasSubstr(R"(a "thin", wall)"), HasSubstr("It can be won")));
}

TEST_F(Linking, AGodotGameHasItsTilesKeysAndParametersFound) {
  const std::string game = " --game godot3-server --fixed-fps 60";
  ASSERT_EQ(shell(R"(cp "$G"/godot/* "$L/shadowbox_godot3.gd" .)").status, 0);
  const Finished found = shell(R"("$S" check --require win --time 200 --threads 1 --json)" + game);
  ASSERT_EQ(found.status, 0) << found.out << found.err;
  const std::string win = "\"$S\" run --require win --keys " + keys_of_win(found);
  EXPECT_EQ(shell(win + " --save win.csv" + game).status, 0);
  EXPECT_THAT(folder.read("win.csv"), HasSubstr("48,16,16,16"));
  EXPECT_EQ(shell(win + " --set jump=50" + game).status, 1);
  EXPECT_THAT(shell(R"("$S" run --keys 'L*90')" + game).err, HasSubstr("the game is lost"));
}

TEST_F(Linking, TheAdaptersRecordAwkwardNamesAndNumbersWhenTheGameRunsAlone) {
  folder.write("game.py", R"(import numpy
from shadowbox_log import Log
log = Log("python.jsonl")
for x in (0.5, 1.25):
    log.body('a, "b"', numpy.array([x, 0, 1, 1], numpy.float32), kind="player", lives=numpy.int64(3))
    log.next_tick()
)");
  folder.write("show.c", R"(#include "shadowbox_log.h"
void show(double x) { log_body("a, \"b\"", x, 0, 1, 1, "player"); }
)");
  folder.write("main.c", R"(#include "shadowbox_log.h"
void show(double x);
int main(void) { if (!setlocale(LC_ALL, "")) return 1; show(0.5); log_next_tick(); show(1.25); log_next_tick(); }
)");
  const Finished made =
      shell(R"(python3 game.py && gcc -std=c99 -Wall -Wextra -Werror -I"$L" main.c show.c && )" +
            in_german() + "./a.out");
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_EQ(shadowbox({"compare", "recording.jsonl", "python.jsonl", "--json"}).out,
            "{\"first_difference\":null}\n");
  EXPECT_THAT(shadowbox({"run", "recording.jsonl", "--json"}).out,
              HasSubstr(R"({"name":"a, \"b\"","position":[1.25,0])"));
}

TEST_F(Linking, SweepCompareAndLevelsAskTheGame) {
  const Finished swept = shell(
      R"("$S" sweep --vary dash=4,12 --require win --time 200 --threads 1 --allow teleport --csv --game "$T" saves)");
  EXPECT_EQ(swept.status, 1) << swept.out << swept.err;
  EXPECT_THAT(swept.out, AllOf(HasSubstr("tunnel"), Not(HasSubstr("safe"))));
  EXPECT_THAT(shell(R"("$S" run --keys R --level far --json --game "$T")").out, HasSubstr("[252,92]"));
  EXPECT_EQ(shell(R"("$S" check --time 0.05 --require win --set speed=0 --set dash=0 --game "$T")").status,
            3);
  folder.write("ours.json",
               R"({"version": 3, "field": {"size": [400, 200]}, "rules": {"model": "swept", "step": 2},
      "bodies": [{"name": "me", "kind": "player", "position": [120, 92], "size": [8, 8]}]})");
  const Finished compared = shell(R"("$S" compare ours.json --keys 'R*50' --json --game "$T")");
  EXPECT_THAT(compared.out, HasSubstr(R"("first_difference":37)")) << compared.err;
}

TEST_F(Linking, OnlyTheTokenIsAcceptedAndEachBreachOfTheProtocolIsNamed) {
  const std::string start =
      R"(greet(); say('{"bodies":[{"name":"a","kind":"player","x":0,"y":0,"w":1,"h":1}]}'); link.readline(); )";
  const std::vector<std::tuple<std::string, int, const char*>> cases{
      {R"(say('{"link":1,"token":"guess","keys":"R"}'); assert link.readline() == "")", 2,
       "not a line of JSON with the token"},
      {"say('hello'); link = connect(); " + start + R"(say('{"bodies":[],"won":true,"new":1}'))", 0,
       "won on tick 1"},
      {R"(greet(',"tick_rate":0'))", 2, "tick_rate"},
      {start + "say('ready')", 2, R"(found "ready", expected a frame)"},
      {start + R"(say('{"bodies":[]}'); sys.exit(3))", 2, R"(status 3 (on tick 2 of the keys "R*2"))"}};
  for (const auto& [lines, status, text] : cases) {
    const Finished done = run_raw(lines);
    EXPECT_EQ(done.status, status) << lines;
    EXPECT_THAT(done.err, HasSubstr(text)) << lines;
  }
}

TEST_F(Linking, TheTicksBeforeAGameDiesArePrintedAndSaved) {
  const Finished died = run_raw(R"(greet()
say('{"bodies":[{"name":"a","kind":"player","x":0,"y":0,"w":1,"h":1}]}'); link.readline()
say('{"bodies":[{"name":"a","x":0.75}]}'); sys.exit(3))",
                                "--json --save died.jsonl");
  EXPECT_EQ(died.status, 2);
  EXPECT_THAT(died.out, HasSubstr("0.75"));
  EXPECT_EQ(shell(R"("$S" run died.jsonl --json)").out, died.out);
}

TEST_F(Linking, TheGamesToleranceHoldsUnlessTheUserGivesOne) {
  const std::string game = R"(greet(',"tolerance":0.1')
say('{"bodies":[{"name":"a","kind":"player","x":0,"y":0,"w":8,"h":8},{"name":"b","kind":"wall","x":8,"y":0,"w":8,"h":8}]}')
link.readline()
for _ in range(3): say('{"bodies":[{"name":"a","x":0.05}]}'))";
  const Finished usual = run_raw(game);
  EXPECT_EQ(usual.status, 0) << usual.err;
  EXPECT_THAT(usual.out, Not(HasSubstr("fault")));
  EXPECT_THAT(run_raw(game, "--tolerance 0.01").out, HasSubstr("fault (overlap)"));
}

TEST_F(Linking, CtrlCStopsTheCheckOfAGameThatHangs) {
  write_raw(R"(greet()
say('{"bodies":[{"name":"a","kind":"player","x":0,"y":0,"w":1,"h":1}]}'); link.readline()
print("hung", file=sys.stderr, flush=True); time.sleep(1000))");
  Process program = start({"check", "--json", "--game", "python3", (folder.path() / "raw.py").string()});
  ASSERT_TRUE(eventually([&] { return program.errors_so_far().find("hung") != std::string::npos; }));
  program.signal(SIGINT);
  const Finished done = program.wait();
  EXPECT_EQ(done.status, 3) << done.err;
  EXPECT_THAT(done.out, HasSubstr(R"("stopped":"interrupted")"));
}

TEST_F(Linking, NoProcessOfTheGameOutlivesACrash) {
  Process program = start({"run", "--keys", "R", "--game", "sh", "-c", "sleep 1000 & echo $! >&2; wait"});
  ASSERT_TRUE(eventually([&] { return program.errors_so_far().ends_with('\n'); }));
  const std::string stat = "/proc/" + std::to_string(std::stoi(program.errors_so_far())) + "/stat";
  const auto is_running = [&] { return shell("grep -q ') [RSD] ' " + stat).status == 0; };
  EXPECT_TRUE(is_running());
  program.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !is_running(); }));
}

}  // namespace
}  // namespace shadowbox
