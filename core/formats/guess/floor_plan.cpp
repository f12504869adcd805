#include "core/formats/guess/floor_plan.hpp"

#include <algorithm>
#include <cmath>

namespace shadowbox {

namespace {

bool encloses(const std::vector<Point>& polygon, Point point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

}  // namespace

FloorPlan::FloorPlan(const Level& level, const Casting& casting,
                     const std::function<Marks(const Member&)>& marks_of)
    : origin_(level.area.min), side_(level.cell_size) {
  constexpr std::int64_t most_squares = 40'000;
  const Vec2 field = level.area.size();
  const auto count = [&] { return Vec2{(field.x - 1) / side_.x + 1, (field.y - 1) / side_.y + 1}; };
  while (std::int64_t{count().x} * count().y > most_squares)
    side_ = side_ + level.cell_size * std::max(side_.x / level.cell_size.x / 4, 1);
  size_ = count();
  marks_.resize(index_of({0, size_.y}));

  std::vector<Marks> by_cell(level.kinds.size() + 1);
  for (std::size_t layer = 0; layer < level.layers.size(); ++layer) {
    bool any_cell = false;
    for (const Member& member : casting.of_layer(layer)) {
      const Marks marks = marks_of(member);
      if (member.object == nullptr) by_cell[member.cell] = marks;
      any_cell = any_cell || (member.object == nullptr && marks != 0);
      if (member.object == nullptr || marks == 0) continue;
      for (const Outline& outline : member.object->outlines) mark_outline(outline, marks);
    }
    if (!any_cell) continue;
    for (const Grid& grid : level.layers[layer].grids) mark_cells(grid, by_cell);
  }
}

Vec2 FloorPlan::square_at(Vec2 point) const {
  return {static_cast<std::int32_t>(floor_divide(point.x - origin_.x, side_.x)),
          static_cast<std::int32_t>(floor_divide(point.y - origin_.y, side_.y))};
}

/// Those whose middles are in the box, or for a thin box those that its own middle is in.
Box FloorPlan::squares_in(const Box& box) const {
  const Vec2 half{side_.x / 2, side_.y / 2};
  Box squares{square_at(box.min + half - Vec2{1, 1}), square_at(box.max + half - Vec2{1, 1})};
  const Vec2 middle = square_at(box.min + Vec2{box.size().x / 2, box.size().y / 2});
  for (const Axis axis : both_axes) {
    if (squares.min[axis] >= squares.max[axis]) squares.max[axis] = (squares.min[axis] = middle[axis]) + 1;
    squares.min[axis] = std::clamp(squares.min[axis], 0, size_[axis]);
    squares.max[axis] = std::clamp(squares.max[axis], 0, size_[axis]);
  }
  return squares;
}

void FloorPlan::mark_cells(const Grid& grid, const std::vector<Marks>& by_cell) {
  const Vec2 cells{grid.columns, grid.rows()};
  const Box squares =
      squares_in(box_at(grid.position, {cells.x * grid.cell_size.x, cells.y * grid.cell_size.y}));
  if (grid.cells.empty() || (work_ -= std::int64_t{squares.size().x} * squares.size().y) < 0) return;
  const auto cell_on = [&](Axis axis, std::int32_t square) {
    return std::clamp(
        (origin_[axis] + square * side_[axis] + side_[axis] / 2 - grid.position[axis]) / grid.cell_size[axis],
        0, cells[axis] - 1);
  };
  for (Vec2 square = squares.min; square.y < squares.max.y; ++square.y) {
    const std::int32_t row = cell_on(Axis::y, square.y);
    for (square.x = squares.min.x; square.x < squares.max.x; ++square.x)
      marks_[index_of(square)] |= by_cell[grid.cells[grid.index_of({cell_on(Axis::x, square.x), row})]];
  }
}

void FloorPlan::mark_outline(const Outline& outline, Marks marks) {
  const auto mark = [&](const Box& box, bool whole) {
    const Box squares = squares_in(box);
    if ((work_ -=
         std::int64_t{squares.size().x} * squares.size().y * (whole ? 1 : std::ssize(outline.points)) + 1) <
        0)
      return;
    for (Vec2 square = squares.min; square.y < squares.max.y; ++square.y) {
      for (square.x = squares.min.x; square.x < squares.max.x; ++square.x) {
        if (whole || encloses(outline.points, to_point(box_of(square).min + origin_) + to_point(side_) * 0.5))
          marks_[index_of(square)] |= marks;
      }
    }
  };
  const auto dot = [](Point point) { return Box{nearest_pixel(point), nearest_pixel(point)}; };
  if (outline.points.empty()) return mark(dot(outline.anchor), true);
  if (outline.form != Outline::Form::line) {
    Box bounds = dot(outline.points[0]);
    for (const Point point : outline.points) bounds = united(bounds, dot(point));
    return mark(bounds, bounds.size().x <= side_.x || bounds.size().y <= side_.y);
  }
  for (std::size_t i = 0; i + 1 < outline.points.size(); ++i) {
    const Point run = outline.points[i + 1] - outline.points[i];
    const int steps = static_cast<int>(std::min(2 * length(run) / std::min(side_.x, side_.y), 2000.0)) + 1;
    for (int step = 0; step <= steps && work_ > 0; ++step)
      mark(dot(outline.points[i] + run * (static_cast<double>(step) / steps)), true);
  }
}

}  // namespace shadowbox
