#include <algorithm>
#include <tuple>

#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"

namespace shadowbox {
namespace {

/// A grid with a line at every edge of the given boxes, so that each cell is wholly in or out of each.
class Cells {
 public:
  Cells(const std::vector<Box>& filled, const std::vector<Box>& cleared) {
    for (const Axis axis : both_axes) {
      std::vector<std::int32_t>& cuts = lines_[static_cast<std::size_t>(axis)];
      for (const auto* boxes : {&filled, &cleared}) {
        for (const Box& box : *boxes) cuts.insert(cuts.end(), {box.min[axis], box.max[axis]});
      }
      std::ranges::sort(cuts);
      cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
  }

  /// How many cells `merged` would have to visit.
  std::uint64_t work(const std::vector<Box>& filled) const {
    std::uint64_t cells = std::uint64_t{lines_[0].size()} * lines_[1].size();
    for (const Box& box : filled) {
      const Vec2 size = cell_at(box.max) - cell_at(box.min);
      cells += static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
    }
    return cells;
  }

  std::vector<Box> merged(const std::vector<Box>& filled, const std::vector<Box>& cleared) && {
    full_.resize(lines_[0].size() * lines_[1].size());
    for (const Box& box : filled) set({cell_at(box.min), cell_at(box.max)}, true);
    for (const Box& box : cleared) set({cell_at(box.min), cell_at(box.max)}, false);
    std::vector<Box> rows = Cells(*this).take_boxes(Axis::x);
    std::vector<Box> columns = std::move(*this).take_boxes(Axis::y);
    return columns.size() < rows.size() ? std::move(columns) : std::move(rows);
  }

 private:
  /// Empties the grid into boxes that each grow along `first` and then across it.
  std::vector<Box> take_boxes(Axis first) && {
    std::vector<Box> boxes;
    const Vec2 count{static_cast<std::int32_t>(lines_[0].size()),
                     static_cast<std::int32_t>(lines_[1].size())};
    for (Vec2 cell; cell.y < count.y; ++cell.y) {
      for (cell.x = 0; cell.x < count.x; ++cell.x) {
        if (!full_[index(cell)]) continue;
        const Box range = stretched(stretched(box_at(cell, {1, 1}), first), across(first));
        set(range, false);
        boxes.push_back({corner_of(range.min), corner_of(range.max)});
      }
    }
    return boxes;
  }

  std::size_t index(Vec2 cell) const {
    return static_cast<std::size_t>(cell.y) * lines_[0].size() + static_cast<std::size_t>(cell.x);
  }
  Vec2 corner_of(Vec2 cell) const {
    return {lines_[0][static_cast<std::size_t>(cell.x)], lines_[1][static_cast<std::size_t>(cell.y)]};
  }
  Vec2 cell_at(Vec2 corner) const {
    return {static_cast<std::int32_t>(std::ranges::lower_bound(lines_[0], corner.x) - lines_[0].begin()),
            static_cast<std::int32_t>(std::ranges::lower_bound(lines_[1], corner.y) - lines_[1].begin())};
  }

  void set(const Box& range, bool full) {
    for (Vec2 cell = range.min; cell.y < range.max.y; ++cell.y) {
      for (cell.x = range.min.x; cell.x < range.max.x; ++cell.x) full_[index(cell)] = full;
    }
  }

  /// The last row and column are always empty, which ends this.
  Box stretched(Box range, Axis axis) const {
    for (;; ++range.max[axis]) {
      Vec2 cell = range.min;
      cell[axis] = range.max[axis];
      for (const Axis side = across(axis); cell[side] < range.max[side]; ++cell[side]) {
        if (!full_[index(cell)]) return range;
      }
    }
  }

  std::array<std::vector<std::int32_t>, 2> lines_;
  std::vector<bool> full_;
};

}  // namespace

std::vector<Box> merged_boxes(const std::vector<Box>& filled, const std::vector<Box>& cleared) {
  return Cells(filled, cleared).merged(filled, cleared);
}

std::vector<Box> joined_boxes(std::vector<Box> boxes, Axis axis) {
  const Axis side = across(axis);
  std::ranges::sort(boxes, {}, [&](const Box& box) {
    return std::tuple{box.min[side], box.max[side], box.min[axis]};
  });
  std::size_t kept = 0;
  for (const Box& box : boxes) {
    Box* last = kept > 0 ? &boxes[kept - 1] : nullptr;
    if (last != nullptr && interval(*last, side) == interval(box, side) && box.min[axis] <= last->max[axis]) {
      *last = united(*last, box);
    } else {
      boxes[kept++] = box;
    }
  }
  boxes.resize(kept);
  return boxes;
}

std::vector<Box> fewer_boxes(std::vector<Box> boxes) {
  constexpr std::size_t most_work_a_box = 256;
  boxes = joined_boxes(joined_boxes(std::move(boxes), Axis::x), Axis::y);
  if (Cells cells(boxes, {}); cells.work(boxes) <= most_work_a_box * boxes.size()) {
    std::vector<Box> merged = std::move(cells).merged(boxes, {});
    if (merged.size() <= boxes.size()) return merged;
  }
  std::ranges::stable_sort(boxes, {}, [](const Box& box) { return std::pair{box.min.y, box.min.x}; });
  return boxes;
}

}  // namespace shadowbox
