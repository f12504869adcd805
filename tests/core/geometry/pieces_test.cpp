#include "core/geometry/pieces.hpp"

#include "core/geometry/boxes.hpp"
#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace shadowbox {
namespace {

std::int64_t twice_the_area(const std::vector<Vec2>& points) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < points.size(); ++i) sum += cross(points[i], points[(i + 1) % points.size()]);
  return std::abs(sum);
}

TEST(ConvexPieces, CoverTheOutlineExactlyWithoutOverlapping) {
  Random random(1);
  int split = 0;
  for (int i = 0; i < 30'000; ++i) {
    std::vector<Vec2> outline(3 + random.below(6));
    for (Vec2& point : outline) point = random.point(0, 7);  // A small grid, so that many points line up.
    const auto pieces = convex_pieces(outline);
    if (!pieces) continue;
    std::int64_t area = 0;
    for (const Shape& piece : *pieces) {
      area += twice_the_area(piece.points());
      for (const Shape& other : *pieces)
        ASSERT_TRUE(&piece == &other || !overlap({&piece, {}}, Placed{&other, {}})) << i;
    }
    ASSERT_EQ(area, twice_the_area(outline)) << i;
    split += pieces->size() > 1 ? 1 : 0;
  }
  EXPECT_GT(split, 2000);
}

TEST(ConvexPieces, RefuseAnOutlineThatCrossesItselfOrIsFlat) {
  EXPECT_EQ(refusal(convex_pieces({{0, 0}, {9, 9}, {9, 0}, {0, 9}})), "the outline crosses itself");
  EXPECT_EQ(refusal(convex_pieces({{0, 0}, {4, 4}, {9, 9}})), "the outline encloses nothing");
}

TEST(MergedBoxes, CoverEachWantedPixelOnce) {
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    std::vector<Box> filled(random.below(12));
    std::vector<Box> cleared(random.below(3));
    for (auto* boxes : {&filled, &cleared})
      std::ranges::generate(*boxes, [&] { return box_at(random.point(-8, 8), random.point(1, 6)); });
    const std::vector<Box> merged = merged_boxes(filled, cleared);
    for (Vec2 at{-9, -9}; at.y < 15; ++at.y) {
      for (at.x = -9; at.x < 15; ++at.x) {
        const auto covers = [&](const Box& box) { return overlap(box, box_at(at, {1, 1})); };
        const bool wanted = std::ranges::any_of(filled, covers) && std::ranges::none_of(cleared, covers);
        ASSERT_EQ(std::ranges::count_if(merged, covers), wanted ? 1 : 0) << i;
      }
    }
  }
}

TEST(MergedBoxes, ARoomsWallsBecomeFour) {
  EXPECT_EQ(merged_boxes({{{0, 0}, {90, 60}}}, {{{10, 10}, {80, 50}}}).size(), 4);
}

}  // namespace
}  // namespace shadowbox
