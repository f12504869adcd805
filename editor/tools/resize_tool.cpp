#include "core/geometry/shape.hpp"
#include "editor/document/operations.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tools.hpp"
#include "editor/view/extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

namespace shadowbox {
namespace {

Point edge_point(const Box& box, Vec2 side) {
  const Rect rect = to_rect(box);
  return rect.centre() + Point{rect.size().x * side.x, rect.size().y * side.y} * 0.5;
}

/// The box that the handles are round. That of one turned body is its own, and turns with it.
struct HandleFrame {
  explicit HandleFrame(const ToolContext& context) {
    const Body* body = lone_body(context);
    degrees = body != nullptr ? degrees_of(body->shape) : 0;
    if (degrees != 0) {
      box = upright_box(*body);
    } else if (context.run == nullptr) {
      box = selection_bounds(context);
    }
  }

  /// Of a point beside the unturned box.
  Point turned(Point point) const {
    const Point middle = to_rect(box.value_or(Box{})).centre();
    return degrees == 0 ? point : middle + rotated(point - middle, degrees);
  }

  std::optional<Box> box;
  double degrees = 0;
};

/// Handles stand just outside the box, so that even a tiny body can still be dragged by its middle.
std::vector<std::pair<Vec2, Point>> handles_of(const ToolContext& context) {
  const HandleFrame frame(context);
  const std::optional<Box>& bounds = frame.box;
  std::vector<std::pair<Vec2, Point>> handles;
  if (!bounds) return handles;
  for (const Vec2 side :
       std::array<Vec2, 8>{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}}) {
    handles.emplace_back(side,
                         frame.turned(edge_point(*bounds, side) + to_point(side) * (context.reach * 0.7)));
  }
  return handles;
}

/// Carries a body from its place in one box to the same place in another.
void stretch(Body& body, const Box& from, const Box& to) {
  const auto carried = [&](Vec2 point) {
    return to.min + rescaled(point - from.min, from.size(), to.size());
  };
  const Box old = body.shape.angle() != 0 ? upright_box(body) : extent_of(body, body.position);
  const Vec2 corner = carried(old.min);
  const Vec2 span = carried(old.max) - corner;
  const Vec2 size = within_limits({std::max(span.x, 1), std::max(span.y, 1)});
  if (body.kind == Kind::label) {
    const Vec2 scaled = rescaled({body.font_size, body.font_size}, old.size(), size);
    body.font_size = std::clamp(size.y != old.size().y ? scaled.y : scaled.x, 1, max_font_size);
  } else if (auto changed = resized(body, size)) {
    body = *std::move(changed);
  }
  body.position = within_limits(body.position + corner - old.min);
}

class ResizeTool : public Tool {
 public:
  Reply press(const ToolContext& context, const Pointer& pointer) override {
    side_ = handle_at(context, pointer.at).value_or(Vec2{});
    start_ = pointer.at;
    return {};
  }

  Reply drag(const ToolContext& context, const Pointer& pointer) override {
    const HandleFrame frame(context);
    const Box from = frame.box.value_or(Box{});
    const Point pulled = edge_point(from, side_) + rotated(pointer.at - start_, -frame.degrees);
    const Snapped edge =
        frame.degrees == 0 ? snap(context, pointer, pulled, context.selection) : Snapped{to_pixel(pulled)};
    Vec2 size = from.size();
    for (const Axis axis : both_axes) {
      if (side_[axis] != 0)
        size[axis] =
            side_[axis] > 0 ? edge.corner[axis] - from.min[axis] : from.max[axis] - edge.corner[axis];
    }
    const auto is_round = [](const Body* body) { return body->shape.is_circle(); };
    if (pointer.shift || std::ranges::any_of(context.selection.bodies(context.scene), is_round))
      size = in_proportion(size, from.size());
    size = within_limits({std::max(size.x, 1), std::max(size.y, 1)});
    Box to = box_at(
        {side_.x < 0 ? from.max.x - size.x : from.min.x, side_.y < 0 ? from.max.y - size.y : from.min.y},
        size);
    // The far side of a turned body stays where it is.
    to = shifted(to, to_pixel(frame.turned(to_rect(to).centre()) - to_rect(to).centre()));
    preview_ = {.guides = edge.guides,
                .note = ToolPreview::Note{fmt::format("{} × {} px", size.x, size.y), pointer.at}};
    return {"Resize " + subject(context.scene, context.selection),
            change_bodies(context.scene, context.selection, [&](Body& body) {
              if (!body.locked) stretch(body, from, to);
            })};
  }

  ToolPreview preview(const ToolContext& context, const std::optional<Pointer>& /*pointer*/,
                      bool pressed) const override {
    ToolPreview shown = pressed ? preview_ : ToolPreview{};
    for (const auto& [side, at] : handles_of(context)) shown.handles.push_back(at);
    if (!pressed) shown.knob = turn_knob(context);
    return shown;
  }

 private:
  Vec2 in_proportion(Vec2 size, Vec2 original) const {
    const Axis lead = side_.x != 0 ? Axis::x : Axis::y;
    return rescaled(original, {original[lead], original[lead]}, {size[lead], size[lead]});
  }

  Vec2 side_;
  Point start_;
  ToolPreview preview_;
};

}  // namespace

std::optional<Vec2> handle_at(const ToolContext& context, Point at) {
  std::optional<Vec2> nearest;
  double least = context.reach;
  for (const auto& [side, handle] : handles_of(context)) {
    if (length(handle - at) >= least) continue;
    least = length(handle - at);
    nearest = side;
  }
  return nearest;
}

std::unique_ptr<Tool> resize_tool() { return std::make_unique<ResizeTool>(); }

}  // namespace shadowbox
