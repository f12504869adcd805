#pragma once

#include "editor/tools/tool.hpp"

namespace shadowbox {

struct Snapped {
  /// The box's new top left.
  Vec2 corner;
  std::vector<ToolPreview::Segment> guides;
};

/// Moves a box so that an edge lies on a near body's or the field's edge if one is within reach, and
/// otherwise on the grid. The `moving` bodies are not snapped to.
Snapped snap(const ToolContext& context, const Pointer& pointer, const Box& box,
             const Selection& moving = {});

inline Snapped snap(const ToolContext& context, const Pointer& pointer, Point point,
                    const Selection& moving = {}) {
  return snap(context, pointer, Box{to_pixel(point), to_pixel(point)}, moving);
}

}  // namespace shadowbox
