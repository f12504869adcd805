#include "tests/core/formats/maps.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

constexpr std::string_view board = "  #####\n###   #\n#.$@$ #\n#  * .#\n#######\n";

using Sokoban = MapFiles;

TEST_F(Sokoban, ABoardIsWholeCellsAndMergedWalls) {
  const Import imported = load("b.xsb", "#####\n#+$*#\n#####\n");
  EXPECT_THAT(shapes(imported), testing::SizeIs(4));
  EXPECT_THAT(shapes(imported, Kind::player), ElementsAre("32,32 32x32"));
  EXPECT_THAT(shapes(imported, Kind::crate), ElementsAre("64,32 32x32", "96,32 32x32"));
  EXPECT_THAT(shapes(imported, Kind::goal), ElementsAre("32,32 32x32", "96,32 32x32"));
  EXPECT_THAT(imported.notes, IsEmpty());
}

TEST_F(Sokoban, ItPlaysAsTheGameDoesOnAGrid) {
  const Scene scene = load("b.xsb", board).scene;
  const auto is_wall = [](Vec2 at) {
    return at.x == 0 || at.x == 6 || at.y == 0 || at.y == 4 || (at.y == 1 && at.x < 3);
  };
  Random random(1);
  for (int game = 0; game < 100; ++game) {
    Vec2 player{3, 2};
    std::vector<Vec2> crates{{2, 2}, {4, 2}, {3, 3}};
    std::string script;
    for (int move = 0; move < 12; ++move) {
      const std::size_t way = random.below(4);
      const Vec2 step = std::array<Vec2, 4>{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}}[way];
      script += fmt::format("{}{} ", "UDLR"[way], way < 2 && random.one_in(2) ? "R" : "");
      const auto pushed = std::ranges::find(crates, player + step);
      const Vec2 beyond = player + step * 2;
      if (is_wall(player + step) ||
          (pushed != crates.end() && (is_wall(beyond) || std::ranges::count(crates, beyond) > 0)))
        continue;
      if (pushed != crates.end()) *pushed = beyond;
      player = player + step;
    }
    const SnapshotPtr held = timeline_of(scene, script).at(12);
    const Snapshot& end = *held;
    ASSERT_EQ(position_of(end, "player"), player * 32) << script;
    ASSERT_THAT(crates, testing::ResultOf(
                            [](auto cells) {
                              return std::vector{cells[0] * 32, cells[1] * 32, cells[2] * 32};
                            },
                            ElementsAre(position_of(end, "crate"), position_of(end, "crate2"),
                                        position_of(end, "crate3"))))
        << script;
  }
  Timeline won = timeline_of(load("b.xsb", "#####\n#@$.#\n#####\n").scene, "R");
  won.at(1);
  EXPECT_FALSE(won.won(0));
  EXPECT_TRUE(won.won(1));
}

TEST_F(Sokoban, EveryWayOfWritingABoardGivesTheSameBodies) {
  const std::vector<Body> expected = load("b.xsb", board).scene.bodies;
  for (const char* text : {"--#####\r\n###---#\r\n#.$@$_#\r\n#__*_.#\r\n#######",
                           "2-5#|3#3-#|#.$@$-#|#2-*-.#|7#\n", "2-2(2#)#\n3#3 #\n#.bpb #\n#  B .#\n7#\n",
                           "      #####  \n    ###   # ; a remark\n    #.$@$ #\n    #  * .#\n    #######\n",
                           "\xEF\xBB\xBF\xC2\xA0\xC2\xA0#####\r###   #\r#.$@$ #\r#  * .#\r#######\r",
                           ("##########\n# By Jos\xE9 #\n##########\n\n#1\n  #####\n###   #\n#.$@$ #\n#  * "
                            ".#\n#######\n-------\nSolution\nLurRdd\n")}) {
    EXPECT_EQ(load("b.txt", text).scene.bodies, expected) << text;
  }
}

TEST_F(Sokoban, TitlesComeBeforeOrAfterTheirBoards) {
  const std::string text = fmt::format(
      "; A set\n; of boards\n\n; First\n\n{0}\nSecond\n{0}Author: me\n\n{0}Title: Third\nComment: "
      "hard\n\n{0}\nTitle: Fifth\n{0}",
      board);
  const Import second = load("set.sok", text, {"second"});
  EXPECT_THAT(second.contents.levels, ElementsAre("First", "Second", "Third", "4", "Fifth"));
  EXPECT_EQ(second.scene.about.name, "Second");
  EXPECT_EQ(second.scene.about.next, (folder / "set.sok#3").string());
  EXPECT_EQ(load("set.sok", text, {"4"}).scene.about.name, "set 4");
}

TEST_F(Sokoban, OddBoardsGetANote) {
  const Import empty = load("b.xsb", "#####\n# $.#\n#####\n");
  EXPECT_THAT(shapes(empty, Kind::player), ElementsAre("32,32 32x32"));
  EXPECT_THAT(empty.notes, ElementsAre(HasSubstr("no player")));
  EXPECT_THAT(load("b.xsb", "######\n#@$..#\n######\n").notes, ElementsAre(HasSubstr("1 crate and 2 goals")));
  EXPECT_THAT(load("b.xsb", "#####\n#@$. \n#####\n").notes, ElementsAre(HasSubstr("do not close")));
}

/// A closed board in run-length form, with `filling` wherever nothing else is.
std::string large_board(Vec2 size, char filling, std::string_view indent = "") {
  return fmt::format("{0}{1}#\n{0}#@$.{2}{4}#\n{5}({0}#{3}{4}#|){0}{1}#\n", indent, size.x, size.x - 5,
                     size.x - 2, filling, size.y - 3);
}

TEST_F(Sokoban, ABoardJustAtItsLimitsIsImportedWhateverItsIndentAndWalls) {
  for (const auto& [size, filling, indent] :
       {std::tuple{Vec2{4000, 4000}, '#', ""}, {{31'250, 512}, '#', "4-"}, {{6, 31'250}, '-', "4-"}}) {
    const Scene scene = load("b.xsb", large_board(size, filling, indent)).scene;
    EXPECT_EQ(scene.field.size, size * 32);
    EXPECT_LE(scene.bodies.size(), 7);
  }
  const std::string wall = std::string(4000, '#') + "\r\n";
  std::string plain = wall + "#@$." + std::string(3995, ' ') + "#\r\n";
  for (int row = 0; row < 3997; ++row) plain += "#" + std::string(3998, ' ') + "#--\r\n";
  EXPECT_EQ(load("b.xsb", plain + wall).scene.field.size, (Vec2{128'000, 128'000}));
}

TEST_F(Sokoban, ABoardOneCellOverALimitIsRefused) {
  static_assert(24'961 * 641 == 16'000'001);
  for (const Vec2 size : {Vec2{24'961, 641}, {31'251, 6}, {6, 31'251}}) {
    EXPECT_THAT(
        refusal(attempt("b.xsb", large_board(size, '-'))),
        HasSubstr("b.xsb: line 1: the board is over the limit of 31,250 cells a side, or 16,000,000"));
  }
}

TEST_F(Sokoban, WallsCountAsBodiesOnceTheyAreMerged) {
  EXPECT_LT(load("b.xsb", "4000#\n#@$.3995-#\n2100(1999(#-)2#|)4000#\n").scene.bodies.size(), 2010);
  EXPECT_THAT(refusal(attempt("b.xsb", "#@$.#\n1000(1000(#-)|1000(-#)|)\n")), HasSubstr("1,000,000 bodies"));
}

TEST_F(Sokoban, BadBoardsAreRefused) {
  const auto refused = [&](std::string_view text) { return refusal(attempt("b.xsb", text)); };
  EXPECT_THAT(refused("### ; no.\n"), HasSubstr("only walls"));
  EXPECT_THAT(refused("just words\n"), HasSubstr("no Sokoban board"));
  EXPECT_THAT(refused(board.substr(0, board.size() - 6)), HasSubstr("cut off"));
  EXPECT_THAT(refused("#####\n#@x.#\n#####\n"), HasSubstr("line 2: found \"x\""));
  EXPECT_THAT(refused("######\n#@@$.#\n######\n"), HasSubstr("2 players"));
  EXPECT_THAT(refused("99999999999999999999#@$.#\n"), HasSubstr("limit"));
  EXPECT_THAT(refused("9999(9999(9999#))@$.#\n"), HasSubstr("limit"));
  EXPECT_THAT(refused("3(#@$.#\n"), HasSubstr("never closed"));
}

}  // namespace
}  // namespace shadowbox
