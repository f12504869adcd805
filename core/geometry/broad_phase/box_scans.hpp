#pragma once

// The inner loops of the broad phase, which take eight boxes at a time with the best vector
// instructions that the processor has. Every instruction set gives the same answers in the same order.

#include <shadowbox/broad_phase.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/geometry/broad_phase/radix_sort.hpp"
#include "core/geometry/broad_phase/strips.hpp"

namespace shadowbox {

inline constexpr std::uint32_t scan_width = 8;

/// Overlaps nothing, and leaves any box that it is united with as it was.
inline constexpr Box nowhere{
    {std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()},
    {std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()}};

/// Boxes, stored a coordinate at a time.
template <class Column>
struct BoxColumns {
  Column min_x;
  Column min_y;
  Column max_x;
  Column max_y;

  Box get(std::size_t i) const { return {{min_x[i], min_y[i]}, {max_x[i], max_y[i]}}; }
  void set(std::size_t i, Box box) {
    min_x[i] = box.min.x;
    min_y[i] = box.min.y;
    max_x[i] = box.max.x;
    max_y[i] = box.max.y;
  }
};

struct alignas(64) TreeNode : BoxColumns<std::array<std::int32_t, scan_width>> {};

/// A tree with all its leaves at one depth. Node 0 is the root. Box k of node n is the bounds of node 8n + 1
/// + k, or in a leaf, one of the boxes themselves.
struct BoxTree {
  std::vector<TreeNode> nodes;
  std::uint32_t first_leaf = 0;
  /// The number of each box of each leaf.
  std::vector<std::uint32_t> numbers;
  /// For each node above the leaves, or for none: an interval on each axis that no box below it reaches into.
  std::vector<Box> gaps;
};

using VisitNumber = void (*)(void* context, std::uint32_t number);

/// Visits each box of the tree that overlaps the area.
void scan_tree(const BoxTree& tree, const Box& area, VisitNumber visit, void* context);

/// Adds each area with each box that it overlaps, and stops soon after there are more than `most` pairs.
void scan_tree(const BoxTree& tree, std::span<const Box> areas, std::size_t most,
               std::vector<BoxPair>& pairs);

/// A batch of boxes, ready to be dealt into strips.
struct Hand {
  static constexpr std::uint32_t most = 512;

  std::size_t count = 0;
  /// Each box keyed by where it starts along the strips, and the first strip that it reaches.
  std::array<Keyed, most> entries;
  std::array<std::uint32_t, most> strips;
  /// The numbers of those that end in another band than they start in.
  std::size_t crossing = 0;
  std::array<std::uint32_t, most + scan_width> crossers;
};

/// Takes up the boxes from `first` on, and widens `keys` to hold their keys.
void take_hand(std::span<const Box> boxes, std::uint32_t first, const Strips& strips, Hand& hand,
               KeyRange& keys);

/// The boxes that reach one strip, turned so that it runs along X.
struct SortedStrip {
  /// In order of `min_x`, and followed by `scan_width` of `nowhere`.
  BoxColumns<std::vector<std::int32_t>> boxes;
  std::vector<std::uint32_t> numbers;
  std::size_t count = 0;
  /// The strip holds each Y for which `y & y_mask` is `y_bits`.
  std::int32_t y_mask = 0;
  std::int32_t y_bits = 0;
};

/// The test of one box of a strip against the eight from `others` on.
struct Step {
  std::uint32_t box = 0;
  std::uint32_t others = 1;
};

/// Takes a batch of steps from `next`, and moves it on. Two boxes may meet in several strips, so it adds only
/// the pairs whose overlap starts in this one. Returns how many steps it took.
std::size_t scan_strip(const SortedStrip& strip, Step& next, std::vector<BoxPair>& pairs);

}  // namespace shadowbox
