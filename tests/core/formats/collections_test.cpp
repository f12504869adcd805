#include "tests/core/formats/maps.hpp"

namespace shadowbox {
namespace {

TEST(SokobanCollections, EachBoardHasItsOwnTitleAndAHeaderIsNone) {
  EXPECT_THAT(fixture("first-title.xsb").contents.levels, ElementsAre("1", "2"));
  EXPECT_THAT(fixture("title-after-blank.sok").contents.levels, ElementsAre("Alpha", "Beta"));
  EXPECT_THAT(fixture("title-no-blank.sok").contents.levels, ElementsAre("One", "Two"));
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
