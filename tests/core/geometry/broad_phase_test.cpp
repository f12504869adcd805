#include <gtest/gtest.h>
#include <hwy/targets.h>
#include <shadowbox/broad_phase.hpp>

#include "core/geometry/boxes.hpp"
#include "core/geometry/broad_phase/box_index.hpp"
#include "core/geometry/broad_phase/strip_sweep.hpp"
#include "core/sim/overlaps.hpp"
#include "tests/support/awkward_boxes.hpp"
#include "tests/support/brute_force.hpp"

namespace shadowbox {
namespace {

/// Each is chosen by hiding the better ones. The core falls back to a lesser one for any that it leaves out.
std::vector<std::int64_t> instruction_sets() {
  std::vector<std::int64_t> sets;
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) sets.push_back(left);
  return sets;
}

/// Runs a check with each instruction set that this processor has.
template <class Check>
void for_each_instruction_set(Check check) {
  for (const std::int64_t target : instruction_sets()) {
    SCOPED_TRACE(hwy::TargetName(target & -target));
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

bool same(const BoxPairs& a, const BoxPairs& b) {
  return a.moving == b.moving && a.fixed == b.fixed && a.cut == b.cut;
}

std::vector<Box> arranged(std::string_view name, std::int32_t count) {
  return std::ranges::find(awkward_arrangements(), name, &Arrangement::name)->boxes(count, 1);
}

void expect_exact(const std::vector<Box>& moving, const std::vector<Box>& fixed) {
  const BoxPairs usual = BroadPhase(fixed).find_pairs(moving);
  EXPECT_TRUE(same(in_order(usual), brute_force_pairs(moving, fixed)));
  for_each_instruction_set([&] { EXPECT_TRUE(same(BroadPhase(fixed).find_pairs(moving), usual)); });
}

TEST(BroadPhase, FindsWhatBruteForceFindsInOneOrderWithEveryInstructionSet) {
  Random random(1);
  const auto arrangements = awkward_arrangements();
  for (const Arrangement& arrangement : arrangements) {
    unsigned seed = 0;
    for (const std::int32_t count : {0, 1, 2, 8, 9, 12, 13, 64, 65, 200, 513}) {
      SCOPED_TRACE(testing::Message() << arrangement.name << " " << count);
      const Arrangement& other =
          random.one_in(2) ? arrangement : arrangements[random.below(arrangements.size())];
      seed += 2;
      expect_exact(arrangement.boxes(count, seed), other.boxes(random.between(0, 70), seed + 1));
      expect_exact(other.boxes(random.between(0, 70), seed + 1), arrangement.boxes(count, seed));
    }
  }
}

TEST(BroadPhase, IsExactInACrowdAndAmongBoxesThatCrossEveryStrip) {
  for (const char* name : {"crowded", "spanning", "spanning_across", "outliers"}) {
    SCOPED_TRACE(name);
    expect_exact(arranged(name, 4200), arranged("touching", 300));
  }
}

TEST(BroadPhase, IsExactWhenTheSweepGivesUp) {
  std::vector<Box> boxes = arranged("crowded", 100);
  for (int i = 0; i < 2000; ++i) boxes.push_back(box_at({900, 900}, {i % 2, 1 - i % 2}));
  boxes.push_back({{0, 0}, {1000, 1000}});
  std::vector<BoxPair> pairs;
  ASSERT_FALSE(StripSweep().add_pairs(boxes, SIZE_MAX, pairs));
  expect_exact(boxes, {});
}

TEST(BroadPhase, CarriesNothingOverFromFrameToFrame) {
  const std::vector<Box> fixed = arranged("scattered", 100);
  BroadPhase used(fixed);
  for (const std::int32_t count : {300, 40}) {
    for (const Arrangement& arrangement : awkward_arrangements()) {
      const std::vector<Box> boxes = arrangement.boxes(count, 2);
      EXPECT_TRUE(same(used.find_pairs(boxes), BroadPhase(fixed).find_pairs(boxes))) << arrangement.name;
    }
  }
}

TEST(BroadPhase, CutsTheListAtTheLimitAndOnlyWhenThereAreMore) {
  const std::vector<Box> moving = arranged("crowded", 300);
  BroadPhase broad_phase(arranged("touching", 300));
  const BoxPairs all = broad_phase.find_pairs(moving, SIZE_MAX);
  const std::size_t among_moving = all.moving.size();
  const std::size_t total = among_moving + all.fixed.size();
  ASSERT_GT(among_moving, 100);
  ASSERT_GT(all.fixed.size(), 100);
  for (const std::size_t most :
       {std::size_t{0}, among_moving - 1, among_moving, among_moving + 1, total - 1, total}) {
    BoxPairs expected = all;
    expected.moving.resize(std::min(most, among_moving));
    expected.fixed.resize(most - expected.moving.size());
    expected.cut = most < total;
    EXPECT_TRUE(same(broad_phase.find_pairs(moving, most), expected)) << most;
  }
}

TEST(BroadPhase, GivesABoundedAnswerWhenAllBoxesOverlap) {
  const std::vector<Box> heap = arranged("identical", 100'000);
  BroadPhase among_moving;
  const BoxPairs& moving = among_moving.find_pairs(heap, 1000);
  EXPECT_TRUE(moving.cut);
  EXPECT_EQ(moving.moving.size(), 1000);
  EXPECT_LT(moving.moving.capacity(), 20'000);

  BroadPhase with_fixed(heap);
  const std::vector<Box> points(100, Box{});
  const BoxPairs& fixed = with_fixed.find_pairs(points, 1000);
  EXPECT_TRUE(fixed.cut);
  EXPECT_EQ(fixed.fixed.size(), 1000);
  EXPECT_LT(fixed.fixed.capacity(), 20'000);
}

/// Two rows of tiles with a corridor between them, and areas in it, along its sides and just into them.
TEST(BroadPhase, FindsTheFixedBoxesOfAnAreaAlongACorridor) {
  for (const Axis axis : both_axes) {
    const auto at = [axis](std::int32_t length, std::int32_t width) {
      return along(axis, length) + along(across(axis), width);
    };
    std::vector<Box> tiles;
    for (std::int32_t i = 0; i < 1400; ++i) tiles.push_back(box_at(at(i / 2 * 16, i % 2 * 46), {16, 16}));
    tiles.push_back(box_at(at(9000, 30), {2, 2}));
    const BroadPhase broad_phase(tiles);
    for_each_instruction_set([&] {
      std::vector<std::uint32_t> found;
      for (const std::int32_t from : {15, 16, 31, 32}) {
        for (const std::int32_t to : {30, 31, 46, 47}) {
          const Box area{at(100, from), at(11'000, to)};
          BoxPairs pairs;
          broad_phase.find_fixed(area, found);
          for (const std::uint32_t number : found) pairs.fixed.push_back({0, number});
          EXPECT_TRUE(same(in_order(pairs), brute_force_pairs({&area, 1}, tiles))) << from << " " << to;
        }
      }
    });
  }
}

TEST(BoxIndex, FindsWhatBruteForceFindsInAwkwardArrangementsBeforeAndAfterMoves) {
  for (const Arrangement& arrangement : awkward_arrangements()) {
    std::vector<Box> boxes = arrangement.boxes(600, 3);
    const std::vector<Box> areas = arrangement.boxes(40, 4);
    BoxIndex index;
    index.assign(boxes);
    for (int round = 0; round < 2; ++round) {
      const std::vector<BoxPair> expected = brute_force_pairs(areas, boxes).fixed;
      for_each_instruction_set([&] {
        BoxPairs pairs;
        for (std::uint32_t i = 0; i < areas.size(); ++i)
          index.search(areas[i], [&](std::uint32_t number) { pairs.fixed.push_back({i, number}); });
        EXPECT_TRUE(in_order(pairs).fixed == expected) << arrangement.name;
      });
      for (std::uint32_t i = 0; i < areas.size(); ++i) index.move(i * 13, boxes[i * 13] = areas[i]);
    }
  }
}

TEST(Overlaps, AreCutToTheEarliestInFileOrder) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Scene scene{.rules = {Model::swept, hundredths(100)}};
    for (int i = 0; i < 80; ++i) {
      const Kind kind = std::array{Kind::wall, Kind::ball, Kind::goal}[random.below(3)];
      scene.bodies.push_back({.kind = kind, .position = random.point(0, 12), .shape = random.shape(40)});
    }
    for (const OverlapFilter filter : {OverlapFilter::all_solids, OverlapFilter::harmful}) {
      const Overlaps all = find_overlaps(scene, filter, SIZE_MAX);
      ASSERT_FALSE(all.cut);
      ASSERT_GT(all.pairs.size(), 4 * scene.bodies.size());
      for (const std::size_t most :
           {std::size_t{0}, std::size_t{50}, all.pairs.size() - 1, all.pairs.size()}) {
        const Overlaps some = find_overlaps(scene, filter, most);
        EXPECT_EQ(some.cut, most < all.pairs.size());
        EXPECT_TRUE(std::ranges::equal(some.pairs, std::span(all.pairs).first(most)));
      }
    }
  }
}

}  // namespace
}  // namespace shadowbox
