#pragma once

#include <shadowbox/geometry.hpp>

#include <cstdint>
#include <vector>

namespace shadowbox {

/// Finds the boxes near a place without looking at the rest. Boxes are numbered from 0 in the order given,
/// and a search reports them in no particular order.
///
/// It is a packed tree: each level holds the bounds of eight neighbours of the level below.
class BoxIndex {
 public:
  /// Allocates nothing when the count is the same as before.
  void assign(const std::vector<Box>& boxes);
  void move(std::uint32_t number, const Box& box);
  /// Packs the tree again if moves have loosened it enough to repay that.
  void tighten();

  std::size_t size() const { return slots_.size(); }
  const Box& box(std::uint32_t number) const { return entries_[slots_[number]].box; }

  /// Calls `visit(number)` for each box that overlaps `area`.
  template <class Visit>
  void search(const Box& area, Visit&& visit) const {
    search_group(levels_.size(), 0, area, visit);
  }

 private:
  static constexpr std::size_t fan_out = 8;

  struct Entry {
    Box box;
    std::uint32_t number = 0;
  };

  void pack();
  void arrange(std::size_t begin, std::size_t end);

  template <class Visit>
  void search_group(std::size_t height, std::size_t group, const Box& area, Visit& visit) const {
    const std::size_t count = height == 0 ? entries_.size() : levels_[height - 1].size();
    const std::size_t end = std::min(count, (group + 1) * fan_out);
    for (std::size_t i = group * fan_out; i < end; ++i) {
      if (height == 0) {
        if (overlap(entries_[i].box, area)) visit(entries_[i].number);
      } else if (overlap(levels_[height - 1][i], area)) {
        search_group(height - 1, i, area, visit);
      }
    }
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_;  // Where each number is in entries_.
  std::vector<std::vector<Box>> levels_;
  std::size_t stretches_ = 0;
};

}  // namespace shadowbox
