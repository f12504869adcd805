#pragma once

#include <functional>

#include "core/formats/level/casting.hpp"
#include "core/geometry/boxes.hpp"

namespace shadowbox {

/// A level as a grid of squares, each marked with what is there. A square is a cell, unless the level is very
/// large.
class FloorPlan {
 public:
  /// A bit for each of the caller's own marks.
  using Marks = std::uint8_t;

  /// Each member puts `marks_of(member)` on the squares that it covers.
  FloorPlan(const Level& level, const Casting& casting, const std::function<Marks(const Member&)>& marks_of);

  Vec2 size() const { return size_; }
  std::size_t square_count() const { return marks_.size(); }
  bool is_inside(Vec2 square) const {
    return square.x >= 0 && square.y >= 0 && square.x < size_.x && square.y < size_.y;
  }
  /// 0 outside.
  Marks at(Vec2 square) const { return is_inside(square) ? marks_[index_of(square)] : Marks{0}; }
  bool has(Vec2 square, Marks marks) const { return (at(square) & marks) != 0; }
  std::size_t index_of(Vec2 square) const {
    return static_cast<std::size_t>(square.y) * static_cast<std::size_t>(size_.x) +
           static_cast<std::size_t>(square.x);
  }

  // Points are in the map's coordinates, and boxes in the field's.
  Vec2 square_at(Vec2 point) const;
  Box box_of(Vec2 square) const { return box_at({square.x * side_.x, square.y * side_.y}, side_); }

  template <class Visit>
  void each_square(Visit visit) const {
    for (Vec2 square; square.y < size_.y; ++square.y) {
      for (square.x = 0; square.x < size_.x; ++square.x) visit(square);
    }
  }

 private:
  Box squares_in(const Box& box) const;
  void mark_cells(const Grid& grid, const std::vector<Marks>& by_cell);
  void mark_outline(const Outline& outline, Marks marks);

  Vec2 origin_;
  Vec2 side_;
  Vec2 size_;
  std::vector<Marks> marks_;
  /// What is left to spend. It is only for guessing, so past that the rest is left out.
  std::int64_t work_ = 20'000'000;
};

}  // namespace shadowbox
