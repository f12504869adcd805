#pragma once

#include <shadowbox/geometry.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/broad_phase/box_scans.hpp"
#include "core/geometry/broad_phase/radix_sort.hpp"

namespace shadowbox {

/// Finds the boxes near a place without looking at the rest. Boxes are numbered from 0 in the order given,
/// and a search reports them in no particular order. Threads may search at the same time.
///
/// A few boxes are only a list. More are also packed into a tree of eight branches a node.
class BoxIndex {
 public:
  /// Allocates nothing when the count is the same as before.
  void assign(std::span<const Box> boxes);
  void move(std::uint32_t number, const Box& box) {
    boxes_[number] = box;
    if (has_tree()) move_in_tree(number);
  }
  /// Packs the tree again if moves have loosened it enough to repay that.
  void tighten() {
    if (stretches_ > 2 * size() + 256) pack();
  }

  std::size_t size() const { return boxes_.size(); }
  const Box& box(std::uint32_t number) const { return boxes_[number]; }

  /// Calls `visit(number)` for each box that overlaps `area`.
  template <class Visit>
  void search(const Box area, Visit&& visit) const {
    if (has_tree()) {
      auto call = [&visit](std::uint32_t number) { visit(number); };
      return scan_tree(
          tree_, area,
          [](void* context, std::uint32_t number) { (*static_cast<decltype(call)*>(context))(number); },
          &call);
    }
    std::uint32_t number = 0;
    for (const Box& box : boxes_) {
      if (overlap(box, area)) visit(number);
      ++number;
    }
  }

  /// Searches many areas, faster than one by one. It adds an area's place and a box's number for each
  /// overlap, and stops soon after there are more than `most` pairs.
  void add_pairs(std::span<const Box> areas, std::size_t most, std::vector<BoxPair>& pairs) const;

 private:
  static constexpr std::size_t longest_list = 12;

  bool has_tree() const { return size() > longest_list; }
  void move_in_tree(std::uint32_t number);
  void pack();
  Box pack_node(std::uint32_t node, std::span<Keyed> group, std::size_t child_size);

  std::vector<Box> boxes_;
  BoxTree tree_;
  std::vector<std::uint32_t> slots_;  // Where each number is among the leaves' boxes.
  std::vector<Keyed> order_;          // These two are working memory for packing.
  std::vector<Keyed> spare_;
  std::size_t stretches_ = 0;
};

}  // namespace shadowbox
