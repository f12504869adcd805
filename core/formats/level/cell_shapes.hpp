// The shapes that an IntGrid value can be given.
#pragma once

#include <array>

#include "core/formats/project_file.hpp"

namespace shadowbox {

/// What an IntGrid value fills of its cell.
struct ValueShape {
  /// As `CellShapes` spells the value, or would.
  std::string key;
  Vec2 cell_size;
  /// Unless it is given a shape, each of its cells then gets one from its neighbours.
  bool is_named_a_slope = false;
  /// Empty if it was given none.
  std::vector<Vec2> corners;
};
using ValueShapes = std::map<std::string, ValueShape>;

struct CommonShape {
  std::string_view id;
  std::string_view label;
  /// In half cells, clockwise. A triangle has its last corner twice.
  std::array<Vec2, 4> halves;

  /// In pixels, from the top left of a cell of this size.
  std::vector<Vec2> corners(Vec2 cell_size) const;
  /// Whether these are its corners, in any order.
  bool has(const std::vector<Vec2>& given, Vec2 cell_size) const;
};

inline constexpr std::array<CommonShape, 9> common_shapes{
    {{"whole", "Whole cell", {{{0, 0}, {2, 0}, {2, 2}, {0, 2}}}},
     {"rising", "Floor rising to the right", {{{0, 2}, {2, 0}, {2, 2}, {2, 2}}}},
     {"falling", "Floor rising to the left", {{{0, 0}, {2, 2}, {0, 2}, {0, 2}}}},
     {"ceiling_right", "Ceiling, lower on the right", {{{0, 0}, {2, 0}, {2, 2}, {2, 2}}}},
     {"ceiling_left", "Ceiling, lower on the left", {{{0, 0}, {2, 0}, {0, 2}, {0, 2}}}},
     {"bottom", "Bottom half", {{{0, 1}, {2, 1}, {2, 2}, {0, 2}}}},
     {"top", "Top half", {{{0, 0}, {2, 0}, {2, 1}, {0, 1}}}},
     {"left", "Left half", {{{0, 0}, {1, 0}, {1, 2}, {0, 2}}}},
     {"right", "Right half", {{{1, 0}, {2, 0}, {2, 2}, {1, 2}}}}}};

/// A change that has no corners takes that shape away.
CellShapes with_changes(CellShapes shapes, const CellShapes& changes);

}  // namespace shadowbox
