#include "editor/document/operations.hpp"
#include "editor/tools/tools.hpp"

#include <memory>

namespace shadowbox {
namespace {

Box cell_at(const ToolContext& context, Point at) {
  const std::int32_t size = context.preferences.grid;
  const Vec2 pixel = to_pixel(at - Point{0.5, 0.5});
  const auto corner = [size](std::int32_t value) {
    return static_cast<std::int32_t>(floor_divide(value, size)) * size;
  };
  return box_at({corner(pixel.x), corner(pixel.y)}, {size, size});
}

/// Paints or erases the grid cells that the pointer crosses, or with Shift a rectangle of them.
class PaintTool : public Tool {
 public:
  explicit PaintTool(bool erases) : erases_(erases) {}

  Reply press(const ToolContext& context, const Pointer& pointer) override {
    last_ = pointer.at;
    stroke_ = {cell_at(context, pointer.at)};
    return drag(context, pointer);
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    extend_stroke(context, pointer.at);
    const std::vector<Box> cells =
        pointer.shift ? std::vector{united(stroke_[0], cell_at(context, pointer.at))} : stroke_;
    if (erases_) return {"Erase walls", erase_walls(context.scene, cells)};
    return {"Paint walls", paint_walls(context.scene, cells)};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& pointer,
                      bool pressed) const override {
    if (!pointer) return {};
    const Box cell = cell_at(context, pointer->at);
    return {.areas = {to_rect(pressed && pointer->shift ? united(stroke_[0], cell) : cell)}};
  }

 private:
  /// Fills in the cells that a quick pointer skipped, each sharing a side with the last so that no gap is
  /// left.
  void extend_stroke(const ToolContext& context, Point to) {
    constexpr std::size_t most_cells = 2000;
    const Point from = std::exchange(last_, to);
    const Box goal = cell_at(context, to);
    const auto off_line = [&](const Box& cell) {
      return std::abs(dot(to_rect(cell).centre() - from, perpendicular(to - from)));
    };
    while (stroke_.back() != goal && stroke_.size() < most_cells) {
      const Box cell = stroke_.back();
      const Vec2 rest = goal.min - cell.min;
      const Box beside = shifted(cell, {sign(rest.x) * cell.size().x, 0});
      const Box below = shifted(cell, {0, sign(rest.y) * cell.size().y});
      stroke_.push_back(rest.y == 0 || (rest.x != 0 && off_line(beside) <= off_line(below)) ? beside : below);
    }
  }

  bool erases_;
  Point last_;
  std::vector<Box> stroke_;
};

}  // namespace

std::unique_ptr<Tool> paint_tool(bool erases) { return std::make_unique<PaintTool>(erases); }

}  // namespace shadowbox
