#include "core/formats/level/slopes.hpp"

#include <algorithm>

#include "core/formats/guess/clues.hpp"

namespace shadowbox {

namespace {

/// The most cells of a row that one slope is spread over.
constexpr std::int32_t longest_slope = 4;

Outline polygon_outline(std::vector<Point> points) { return {Outline::Form::polygon, std::move(points)}; }

/// A rectangle is a box, so that it merges with its neighbours.
Outline given_outline(const std::vector<Vec2>& corners) {
  std::vector<Point> points;
  bool is_box = corners.size() == 4;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    points.push_back(to_point(corners[i]));
    const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
    is_box = is_box && (side.x == 0) != (side.y == 0);
  }
  return {is_box ? Outline::Form::box : Outline::Form::polygon, std::move(points)};
}

class SlopeShaper {
 public:
  SlopeShaper(Level& level, Vocabulary& words)
      : level_(level), words_(words), ground_(level.kinds.size() + 1) {}

  ValueShapes shape(const CellShapes& given) {
    for (const MapLayer& layer : level_.layers) classify(layer, given);
    for (MapLayer& layer : level_.layers) {
      if (has_slopes_ && is_of_values(layer)) shape_slopes(layer);
    }
    return std::move(shapes_);
  }

 private:
  enum class Ground : std::uint8_t { open, solid, slope };

  bool is_of_values(const MapLayer& layer) const { return value_layers_.contains(&layer); }

  bool is_named_a_slope(const MapLayer& layer, const Traits& traits) {
    const auto says_slope = [&](const std::string& name) { return words_(name).is_slope; };
    return says_slope(traits.type) || std::ranges::any_of(traits.tags, says_slope) ||
           (words_(traits.type).sign == Sign::none && says_slope(layer.names[0]));
  }

  void classify(const MapLayer& layer, const CellShapes& given) {
    const Clue of_layer = clue_of_layer(layer, words_);
    for (const auto& [cell, count] : count_cells(layer)) {
      CellKind& kind = level_.kinds[cell - 1];
      const Sign sign = clue_of(layer, of_layer, kind, nullptr, words_).sign;
      const bool is_slope = sign != Sign::scenery && kind.outlines.empty() && is_named_a_slope(layer, kind);
      if (!kind.is_value) {
        if (is_slope)
          level_.notes.add(
              "These tiles are named like slopes but have no collision shape, so they fill their cells",
              in_quotes(kind.type.empty() ? layer.names[0] : kind.type));
        continue;
      }
      if (value_layers_.insert(&layer).second) grids_.push_back(layer.grids.data());
      const std::string what = layer.names[0] + ':' + kind.name;
      ValueShape& shape = shapes_[what] = {what, layer.grids[0].cell_size, is_slope};
      give_shape(layer, kind, given, shape);
      if (is_slope && shape.corners.empty()) {
        ground_[cell] = Ground::slope;
        has_slopes_ = true;
      } else if (is_wall_like(sign)) {
        ground_[cell] = Ground::solid;
      }
    }
  }

  static void give_shape(const MapLayer& layer, CellKind& kind, const CellShapes& given, ValueShape& shape) {
    for (const auto& [what, corners] : given) {
      const auto names = [name = lower_case(what), &layer](const std::string& value) {
        return name == lower_case(layer.names[0] + ':' + value);
      };
      if (!names(kind.name) && !names(kind.type)) continue;
      kind.outlines = {given_outline(corners)};
      shape.key = what;
      shape.corners = corners;
      return;
    }
  }

  Ground ground_of(std::uint32_t cell) const { return cell < ground_.size() ? ground_[cell] : Ground::slope; }

  /// In this grid, or in one of the first few others that have the same cells. Outside, all is solid.
  bool is_solid(const Grid& grid, Vec2 cell) const {
    constexpr std::size_t most_grids = 8;
    if (!grid.has_cell(cell)) return true;
    const auto fills = [&](const Grid* other) {
      return other->position == grid.position && other->cell_size == grid.cell_size &&
             other->has_cell(cell) && ground_of(other->cells[other->index_of(cell)]) == Ground::solid;
    };
    return fills(&grid) ||
           std::ranges::any_of(std::span(grids_).first(std::min(grids_.size(), most_grids)), fills);
  }

  void shape_slopes(MapLayer& layer) {
    Grid& grid = layer.grids[0];
    const auto is_slope = [&](Vec2 cell) {
      return grid.has_cell(cell) && ground_of(grid.cells[grid.index_of(cell)]) == Ground::slope;
    };
    for (Vec2 cell; cell.y < grid.rows(); ++cell.y) {
      for (cell.x = 0; cell.x < grid.columns; ++cell.x) {
        std::int32_t length = 0;
        while (is_slope(cell + Vec2{length, 0})) ++length;
        if (length > 0 && !shape_row(grid, cell, length))
          level_.notes.add(
              "The shape of these slopes cannot be guessed from their neighbours, so they are square. Choose "
              "it in the import dialog, or give it under \"shapes\" in the project file",
              fmt::format(
                  "{} at cell ({}, {})",
                  in_quotes(layer.names[0] + ':' + level_.kinds[grid.cells[grid.index_of(cell)] - 1].name),
                  cell.x, cell.y));
        cell.x += length;
      }
    }
  }

  /// Shapes slope cells that are side by side. Returns false if their neighbours leave the shape in doubt.
  bool shape_row(Grid& grid, Vec2 first, std::int32_t length) {
    bool is_floor = true;
    bool is_ceiling = true;
    for (std::int32_t i = 0; i < length; ++i) {
      const Vec2 over = first + Vec2{i, -1};
      const Vec2 under = first + Vec2{i, 1};
      const auto is_open = [&](Vec2 cell) {
        return !grid.has_cell(cell) ||
               (!is_solid(grid, cell) && ground_of(grid.cells[grid.index_of(cell)]) == Ground::open);
      };
      is_floor = is_floor && is_solid(grid, under) && is_open(over);
      is_ceiling = is_ceiling && is_solid(grid, over) && is_open(under);
    }
    const bool left = is_solid(grid, first - Vec2{1, 0});
    const bool right = is_solid(grid, first + Vec2{length, 0});
    // With both ends alike it is a hill or a valley, of two slopes.
    const std::int32_t run = left == right ? length / 2 : length;
    if (is_floor == is_ceiling || (left == right && length % 2 != 0) || run > longest_slope ||
        level_.kinds.size() + static_cast<std::size_t>(length) > max_tiles)
      return false;
    for (std::int32_t i = 0; i < length; ++i) {
      const bool thickens = i < run ? !left : right;
      const std::int32_t step = i % run;
      const std::size_t index = grid.index_of(first + Vec2{i, 0});
      grid.cells.set(index, thickens
                                ? sloped(grid, grid.cells[index], step, step + 1, run, is_floor)
                                : sloped(grid, grid.cells[index], run - step, run - step - 1, run, is_floor));
    }
    level_.notes.add("Slopes were shaped to join the solid cells beside them");
    return true;
  }

  /// A kind of cell like `cell`, which is `left` parts in `parts` thick at its left, and `right` at its
  /// right.
  std::uint32_t sloped(const Grid& grid, std::uint32_t cell, std::int32_t left, std::int32_t right,
                       std::int32_t parts, bool is_floor) {
    const auto [known, is_new] =
        shaped_.try_emplace({cell, left, right, parts, is_floor}, level_.kinds.size() + 1);
    if (!is_new) return known->second;
    const Point size = to_point(grid.cell_size);
    const auto corner = [&](double x, std::int32_t thickness) {
      const double depth = size.y * thickness / parts;
      return Point{x, is_floor ? size.y - depth : depth};
    };
    std::vector<Point> points{corner(0, 0), corner(size.x, 0)};
    if (right > 0) points.push_back(corner(size.x, right));
    if (left > 0) points.push_back(corner(0, left));
    CellKind kind = level_.kinds[cell - 1];
    kind.outlines = {polygon_outline(std::move(points))};
    level_.kinds.push_back(std::move(kind));
    return known->second;
  }

  Level& level_;
  Vocabulary& words_;
  /// By what a cell held at first. The kinds that are added are all slopes.
  std::vector<Ground> ground_;
  bool has_slopes_ = false;
  ValueShapes shapes_;
  std::set<const MapLayer*> value_layers_;
  std::vector<const Grid*> grids_;
  std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t, std::int32_t, bool>, std::uint32_t> shaped_;
};

}  // namespace

ValueShapes shape_cells(Level& level, const CellShapes& given, Vocabulary& words) {
  return SlopeShaper(level, words).shape(given);
}

}  // namespace shadowbox
