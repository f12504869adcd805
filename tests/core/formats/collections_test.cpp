#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

TEST(SokobanCollections, EachBoardHasItsOwnTitleAndAHeaderIsNone) {
  EXPECT_THAT(fixture("first-title.xsb").contents.levels, ElementsAre("1", "2"));
  EXPECT_THAT(fixture("title-after-blank.sok").contents.levels, ElementsAre("Alpha", "Beta"));
  EXPECT_THAT(fixture("title-no-blank.sok").contents.levels, ElementsAre("One", "Two"));
}

using SokobanHeads = MapFiles;

TEST_F(SokobanHeads, ARemarkOverTheFirstBoardIsNoTitle) {
  const std::vector<std::array<const char*, 3>> cases{
      {"; My little set\n\n", "", "1"},
      {"; My little set\n", "; 2\n", "1"},
      {"; My little set\n; Made in 2004\n\n", "; Level 2\n\n", "1"},
      {"; My little set\n; Level 1\n", "; Level 2\n", "Level 1"},
      {"; My little set\n; Porch\n", "; Hall\n", "Porch"},
      {"; These were made on a train.\n\n", "; Hall\n\n", "1"},
      {"; Tiny (2 puzzles)\n\n", "; Hall\n\n", "1"},
      {"; Porch\n; easy\n", "; Hall\n; hard\n", "Porch"},
      {"; Room 51\n\n", "; Room 52\n\n", "Room 51"},
      {"; Room 1\n\n", "", "Room 1"}};
  for (const auto& [head, between, title] : cases) {
    const std::string text = fmt::format("{1}{0}\n{2}{0}", "#####\n#@$.#\n#####\n", head, between);
    EXPECT_EQ(load("set.xsb", text).contents.levels[0], title) << text;
  }
  EXPECT_EQ(load("one.xsb", "; Porch\n\n#####\n#@$.#\n#####\n").scene.about.name, "Porch");
  EXPECT_THAT(load("one.xsb", "; Copyright nobody\n\n#####\n#@$.#\n#####\n").contents.levels,
              ElementsAre("1"));
}

TEST(SokobanCollections, NoBoardIsCutShortAndEachFormIsRead) {
  const std::vector<std::pair<const char*, Vec2>> cases{{"b-row.sok", {5, 3}},
                                                        {"rle-empty-row.sok", {5, 5}},
                                                        {"note.xsb", {7, 5}},
                                                        {"x-walls.txt", {5, 3}},
                                                        {"one.slc", {5, 3}}};
  for (const auto& [name, cells] : cases) EXPECT_EQ(fixture(name).scene.field.size, cells * 32) << name;
  EXPECT_THAT(shapes(fixture("x-walls.txt"), Kind::goal), ElementsAre("96,32 32x32"));
}

}  // namespace
}  // namespace shadowbox
