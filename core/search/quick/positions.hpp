#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

/// The columns from `from` up to `to`, which is left out.
struct Stretch {
  std::int32_t from = 0;
  std::int32_t to = 0;

  bool empty() const { return from >= to; }
  Stretch within(Stretch other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
};

constexpr Stretch columns_of(const Box& box) { return {box.min.x, box.max.x}; }

/// A set of whole-pixel positions, kept as the stretches of each row.
class Positions {
 public:
  /// It can hold those in the rows of this box.
  explicit Positions(const Box& frame)
      : top_(frame.min.y), rows_(static_cast<std::size_t>(std::max(frame.size().y, 0))) {}

  bool empty() const { return count_ == 0; }
  std::int64_t count() const { return count_; }
  const Box& bounds() const { return bounds_; }

  /// From left to right, with a gap between each two.
  std::span<const Stretch> row(std::int32_t y) const {
    return has_row(y) ? rows_[static_cast<std::size_t>(y - top_)] : std::span<const Stretch>{};
  }
  /// Those of them that overlap these columns.
  std::span<const Stretch> row(std::int32_t y, Stretch columns) const;

  bool has(Vec2 position) const { return !row(position.y, {position.x, position.x + 1}).empty(); }
  bool touches(const Box& box) const;

  /// Calls `visit(y, stretch)` for all that it has in the box.
  template <class Visit>
  void each_in(const Box box, Visit visit) const {
    for (std::int32_t y = std::max(box.min.y, bounds_.min.y); y < std::min(box.max.y, bounds_.max.y); ++y) {
      for (const Stretch stretch : row(y, columns_of(box))) visit(y, stretch.within(columns_of(box)));
    }
  }
  template <class Visit>
  void each(Visit visit) const {
    each_in(bounds_, visit);
  }

  /// Returns whether it gains any.
  bool add(std::int32_t y, Stretch stretch);
  void clear();

  /// Calls `visit(stretch)` for each part of these columns that it lacks.
  template <class Visit>
  void each_gap(std::int32_t y, Stretch columns, Visit visit) const {
    for (const Stretch held : row(y, columns)) {
      if (held.from > columns.from) visit(Stretch{columns.from, held.from});
      columns.from = held.to;
    }
    if (!columns.empty()) visit(columns);
  }

 private:
  bool has_row(std::int32_t y) const { return y >= top_ && y - top_ < std::ssize(rows_); }

  std::int32_t top_;
  std::vector<std::vector<Stretch>> rows_;
  Box bounds_;
  std::int64_t count_ = 0;
};

}  // namespace shadowbox
