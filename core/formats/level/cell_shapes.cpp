#include "core/formats/level/cell_shapes.hpp"

#include <algorithm>

namespace shadowbox {

std::vector<Vec2> CommonShape::corners(Vec2 cell_size) const {
  std::vector<Vec2> points;
  for (const Vec2 half : halves) points.push_back({half.x * cell_size.x / 2, half.y * cell_size.y / 2});
  if (halves[2] == halves[3]) points.pop_back();
  return points;
}

bool CommonShape::has(const std::vector<Vec2>& given, Vec2 cell_size) const {
  return std::ranges::is_permutation(corners(cell_size), given);
}

CellShapes with_changes(CellShapes shapes, const CellShapes& changes) {
  for (const auto& [what, corners] : changes) {
    if (corners.empty())
      shapes.erase(what);
    else
      shapes[what] = corners;
  }
  return shapes;
}

}  // namespace shadowbox
