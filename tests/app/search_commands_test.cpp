#include <csignal>

#include "tests/app/program.hpp"
#include "tests/support/cases.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class SearchCommands : public ProgramTest {
 protected:
  void SetUp() override {
    folder.write("lane.json", scene_text(R"("model": "classic", "step": 4)", R"(
      {"kind": "player", "position": [0, 0], "size": [4, 4]},
      {"kind": "wall", "position": [4, 0], "size": [1, 4]},
      {"kind": "goal", "position": [16, 0], "size": [4, 4], "accepts": "player"})",
                                         {20, 4}));
  }

  std::pair<int, std::string> answer(Command words) const {
    const Finished finished = shadowbox(std::move(words));
    return {finished.status, finished.out};
  }
};

std::pair<int, std::string> line(int status, const std::string& text) { return {status, text + '\n'}; }

TEST_F(SearchCommands, CheckSaysProvedFaultyOrStopped) {
  EXPECT_EQ(
      answer({"check", "lane.json", "--json"}),
      line(
          0,
          R"({"complete":true,"positions":1,"faults":[],"solvable":false,"ticks_to_win":null,"dead_end":null,"unreachable":[],"pickups":{"reached":[],"unreachable":[],"unknown":[]},"stuck_at":[]})"));
  EXPECT_EQ(
      answer({"check", "tunnelling", "--set", "player.position=0,0", "--json"}),
      line(
          1,
          R"({"complete":true,"positions":1693168,"faults":[{"kind":"tunnel","ticks":9,"keys":"D*4 R*5"}]})"));
  EXPECT_EQ(
      answer({"check", "classic", "--max-states", "6", "--json"}),
      line(3, R"({"complete":false,"positions":6,"faults":[],"stopped":"states","states":6,"depth":2})"));
  EXPECT_THAT(shadowbox({"check", "classic", "--max-memory", "1MB"}).out,
              StartsWith("Not proved: the search reached its limit of memory."));
  EXPECT_EQ(shadowbox({"check", "classic", "--set", "step=36", "--max-states", "5k"}).status, 1);
}

TEST_F(SearchCommands, AQuickCheckNamesTheTrapAndWhatIsOutOfReach) {
  const std::string rules =
      R"("model": "platformer", "step": 2.3456, "acceleration": 0.1234, "gravity": 0.5, "jump": 7)";
  folder.write("well.json", scene_text(rules, R"(
      {"kind": "player", "position": [100, 180], "size": [12, 20]},
      {"kind": "wall", "position": [40, 200], "size": [260, 200]},
      {"kind": "pickup", "name": "low", "position": [200, 180], "size": [8, 8]},
      {"kind": "pickup", "name": "high", "position": [200, 20], "size": [8, 8]},
      {"kind": "goal", "position": [280, 180], "size": [12, 20], "accepts": "player"})",
                                       {300, 400}));
  const auto [status, json] = answer({"check", "well.json", "--quick", "--json", "--require", "no-dead-end"});
  EXPECT_EQ(status, 1);
  EXPECT_THAT(json, HasSubstr(R"("pickups":{"reached":["low"],"unreachable":["high"],"unknown":[]})"));
  EXPECT_THAT(json, testing::ContainsRegex(
                        R"("stuck_at":..."?position":.[0-9]{1,2},380.,"keys":"[^"]+","proved":true)"));
  EXPECT_THAT(json, testing::ContainsRegex(R"("win":."ticks":[0-9]+,"keys":"[^"]+","shortest":false)"));
  EXPECT_EQ(answer({"check", "well.json", "--quick", "--require", "win"}).first, 0);
}

TEST_F(SearchCommands, SolveTellsUnwinnableFromUnknown) {
  EXPECT_EQ(answer({"solve", "lane.json", "--json"}),
            line(1, R"({"complete":true,"solvable":false,"ticks":null,"keys":null})"));
  EXPECT_EQ(answer({"solve", "lane.json", "--set", "step=5", "--json"}),
            line(0, R"({"complete":true,"solvable":true,"ticks":3,"keys":"R*3"})"));
  const Finished unknown = shadowbox({"solve", "warehouse", "--max-states", "10", "--json"});
  EXPECT_THAT(unknown.out,
              StartsWith(R"({"complete":false,"solvable":null,"ticks":null,"keys":null,"stopped":"states")"));
  EXPECT_EQ(unknown.status, 3);
  const Finished guided = shadowbox({"solve", "kick-off", "--any", "--json"});
  EXPECT_THAT(guided.out, testing::AllOf(StartsWith(R"({"complete":false,"solvable":true,)"),
                                         HasSubstr(R"("shortest":false)")));
  EXPECT_EQ(guided.status, 0);
}

TEST_F(SearchCommands, SweepPrintsATableAMapCsvAndJson) {
  const Command sweep{"sweep", "lane.json", "--vary", "step=4..6", "--vary", "wall.width=1,2"};
  const auto with = [&](const char* flag) {
    Command words = sweep;
    words.emplace_back(flag);
    return shadowbox(words).out;
  };
  const Finished text = shadowbox(sweep);
  EXPECT_THAT(text.out, HasSubstr("   5           1  faulty      tunnel in 1 tick, the fewest possible\n"));
  EXPECT_THAT(text.out, HasSubstr("wall.width  4 5 6\n         1  - F F\n         2  - - F\n"));
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(with("--csv"), StartsWith("\"step\",\"wall.width\",result,states,example,ticks,shortest,"
                                        "keys\n4,1,unwinnable,1,,,,\n5,1,faulty,2,tunnel,1,true,\"R\"\n"));
  EXPECT_THAT(
      with("--json"),
      StartsWith(R"({"complete":true,"cells":[{"set":["step=4","wall.width=1"],"result":"unwinnable")"));
  EXPECT_THAT(with("--solve"), HasSubstr("1  - W W\n"));
}

TEST_F(SearchCommands, RequireSetsTheStatusOfCheckSweepAndRun) {
  folder.write("well.json", json_text(member(read_cases("dead-ends")[0], "scene")));
  EXPECT_THAT(shadowbox({"check", "well.json", "--json"}).out,
              HasSubstr(R"("solvable":true,"ticks_to_win":25,"dead_end":{"ticks":11,"keys":")"));
  ASSERT_EQ(shadowbox({"run", "lane.json", "--keys", "R*3", "--save", "keys.json"}).status, 0);
  const std::vector<std::pair<Command, int>> cases{
      {{"check", "well.json"}, 0},
      {{"check", "well.json", "--require", "win,pickups, clean-start"}, 0},
      {{"check", "well.json", "--require", "win", "--require", "no-dead-end"}, 1},
      {{"check", "well.json", "--require", "no-dead-end", "--max-states", "50"}, 3},
      {{"check", "well.json", "--require", "clean-start", "--set", "player.y=16"}, 1},
      {{"check", "well.json", "--require", "wins"}, 2},
      {{"sweep", "well.json", "--require", "no-dead-end", "--vary", "jump=9,10"}, 0},
      {{"sweep", "well.json", "--require", "no-dead-end", "--vary", "jump=4,9"}, 1},
      {{"run", "well.json", "--keys", "R", "--require", "no-dead-end"}, 1},
      {{"run", "lane.json", "--keys-from", "keys.json", "--require", "win"}, 1},
      {{"run", "lane.json", "--keys-from", "keys.json", "--require", "win", "--set", "step=5"}, 0},
      {{"run", "lane.json", "--keys-from", "well.json"}, 2}};
  for (const auto& [command, status] : cases)
    EXPECT_EQ(shadowbox(command).status, status) << testing::PrintToString(command);
}

TEST_F(SearchCommands, SeveralLevelsGetALineEachAndTheWorstStatus) {
  folder.write("set.xsb", "#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n");
  const Finished table = shadowbox({"check", "set.xsb", "lane.json", "--level", "all", "--require", "win"});
  EXPECT_THAT(table.out, testing::ContainsRegex(
                             "set.xsb#1 +none +1 tick +none +none +ok\nset.xsb#2 .*FAILS: win\nlane.json"));
  EXPECT_EQ(table.status, 1);
  const Finished lines = shadowbox({"check", "gone.json", "set.xsb", "--level", "all", "--json"});
  EXPECT_THAT(lines.out, testing::AllOf(StartsWith(R"({"file":"gone.json","level":1,"error":)"),
                                        HasSubstr(R"({"file":"set.xsb","level":2,"complete":true)")));
  EXPECT_EQ(lines.status, 2);
}

TEST_F(SearchCommands, CheckCoversEveryLevelUnlessOneIsNamedAndTheOthersSayWhichTheyTook) {
  folder.write("two.xsb", "#####\n#@$.#\n#####\n\n#####\n#@.$#\n#####\n");
  const std::vector<std::pair<Command, int>> cases{
      {{"check", "two.xsb", "--require", "win"}, 1},
      {{"check", "two.xsb", "two-bays", "--require", "win"}, 1},
      {{"check", "two.xsb", "--require", "no-dead-end"}, 1},
      {{"check", "two.xsb", "--level", "1", "--require", "win"}, 0},
      {{"check", "two.xsb#1", "two-bays", "--require", "win"}, 0}};
  for (const auto& [command, status] : cases)
    EXPECT_EQ(shadowbox(command).status, status) << testing::PrintToString(command);
  EXPECT_THAT(shadowbox({"solve", "two.xsb"}).out, StartsWith("Level 1 of 2.\nIt can be won"));
  EXPECT_THAT(shadowbox({"solve", "two.xsb#2", "--json"}).out, HasSubstr(R"("level":2)"));
  EXPECT_THAT(shadowbox({"sweep", "two.xsb", "--vary", "push_limit=1"}).out, StartsWith("Level 1 of 2.\n"));
  EXPECT_THAT(shadowbox({"sweep", "two.xsb", "--vary", "push_limit=1", "--json"}).out,
              HasSubstr(R"("level":1)"));
  EXPECT_THAT(shadowbox({"sweep", "two.xsb", "--vary", "push_limit=1", "--csv"}).err,
              HasSubstr("Level 1 of 2."));
}

TEST_F(SearchCommands, ALevelWhoseGoalIsOutOfReachFailsNoDeadEndAndOneWithNoGoalDoesNot) {
  EXPECT_EQ(shadowbox({"check", "lane.json", "--require", "no-dead-end"}).status, 1);
  EXPECT_THAT(shadowbox({"sweep", "lane.json", "--require", "no-dead-end", "--vary", "step=4"}).out,
              HasSubstr("fails       Proved: it cannot be won"));
  folder.write("bare.json", scene_text(R"("model": "swept", "step": 2)",
                                       R"({"kind": "player", "position": [0, 0], "size": [4, 4]})", {8, 8}));
  EXPECT_EQ(shadowbox({"check", "bare.json", "--require", "no-dead-end"}).status, 0);
}

TEST_F(SearchCommands, AnAnswerAboutGuessesSaysSoFirstInEveryForm) {
  folder.write("map.tmx",
               R"(<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
    <objectgroup name="things"><object id="1" name="player" x="0" y="0" width="10" height="10"/>
    <object id="2" name="goal" x="20" y="0" width="10" height="10"/>
    <object id="3" name="wall" x="30" y="0" width="10" height="10"/></objectgroup></map>)");
  const std::string parts = "guessed rules, walls, player and goal";
  for (Command command :
       {Command{"check", "map.tmx"}, {"solve", "map.tmx"}, {"sweep", "map.tmx", "--vary", "step=2"}}) {
    EXPECT_THAT(shadowbox(command).out, StartsWith("The import " + parts)) << command[0];
    command.emplace_back("--json");
    EXPECT_THAT(shadowbox(command).out, HasSubstr(R"("guessed":["rules","walls","player","goal"]})"))
        << command[0];
  }
  EXPECT_THAT(shadowbox({"check", "map.tmx", "lane.json"}).out,
              testing::AllOf(HasSubstr("ok (with " + parts + ")\nlane.json"), testing::EndsWith(" ok\n")));
  EXPECT_THAT(shadowbox({"check", "map.tmx", "lane.json", "--json"}).out, HasSubstr(R"("goal"]})"));
  EXPECT_THAT(
      shadowbox({"sweep", "map.tmx", "--vary", "step=2", "--csv"}).out,
      testing::AllOf(HasSubstr(",keys,guessed\n"), testing::EndsWith(",\"rules walls player goal\"\n")));
}

TEST_F(SearchCommands, ALongSearchTellsWhatItKnowsAndARequestToTerminatePrintsIt) {
  Process search = start({"check", SHADOWBOX_TEST_DATA "/proofs/won-at-start-slow.json", "--threads", "1"});
  ASSERT_TRUE(eventually(
      [&] { return search.errors_so_far().find("So far: It is won at the start.") != std::string::npos; }));
  search.signal(SIGTERM);
  EXPECT_THAT(search.wait().out, HasSubstr("\nIt is won at the start.\n"));
}

TEST_F(SearchCommands, CtrlCPrintsWhatIsKnown) {
  Process search = start({"check", "classic", "--set", "step=1"});
  ASSERT_TRUE(
      eventually([&] { return search.errors_so_far().find("Every key sequence: ") != std::string::npos; }));
  search.signal(SIGINT);
  const Finished stopped = search.wait();
  EXPECT_THAT(stopped.out, StartsWith("Not proved: the search was interrupted. No fault in the first "));
  EXPECT_EQ(stopped.status, 3);
}

TEST_F(SearchCommands, BadLimitsAndRangesAreRefusedByName) {
  const std::vector<std::pair<Command, std::string>> cases{
      {{"check", "classic", "--max-states", "0"}, "--max-states: found \"0\""},
      {{"solve", "classic", "--max-memory", "lots"}, "--max-memory: found \"lots\""},
      {{"check", "classic", "--threads", "-1"}, "--threads: found"},
      {{"sweep", "classic"}, "--vary is required"},
      {{"sweep", "classic", "--vary", "stp=1..3"}, "the nearest is \"step\""},
      {{"sweep", "classic", "--vary", "step=1..x"}, "--vary: \"step=1..x\": found \"x\""}};
  for (const auto& [command, cause] : cases) {
    const Finished refused = shadowbox(command);
    EXPECT_EQ(refused.status, 2) << cause;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace shadowbox
