#include "editor/tools/snapping.hpp"

namespace shadowbox {
namespace {

struct Pull {
  std::int32_t shift = 0;
  std::int32_t edge = 0;
  Box target;
};

void consider(const Box& box, const Box& target, Axis axis, double reach, std::optional<Pull>& best) {
  for (const std::int32_t own : {box.min[axis], box.max[axis]}) {
    for (const std::int32_t edge : {target.min[axis], target.max[axis]}) {
      const std::int32_t shift = edge - own;
      if (std::abs(shift) <= reach && (!best || std::abs(shift) < std::abs(best->shift)))
        best = Pull{shift, edge, target};
    }
  }
}

std::optional<Pull> nearest_edge(const ToolContext& context, const Box& box, Axis axis,
                                 const Selection& moving) {
  std::optional<Pull> best;
  consider(box, {{}, context.scene.field.size}, axis, context.reach, best);
  const Box near = grown(box, static_cast<std::int32_t>(context.reach * 20));
  for (const Body* body : context.bodies_near(near)) {
    const Box target = at_start(*body).bounds();
    if (overlap(near, target) && body->kind != Kind::label && !body->hidden && !moving.contains(body->id)) {
      consider(box, target, axis, context.reach, best);
    }
  }
  return best;
}

std::int32_t shift_to_grid(const Box& box, Axis axis, std::int32_t cell) {
  const auto shift = [cell](std::int32_t edge) {
    return static_cast<std::int32_t>(floor_divide(edge + cell / 2, cell)) * cell - edge;
  };
  return std::abs(shift(box.max[axis])) < std::abs(shift(box.min[axis])) ? shift(box.max[axis])
                                                                         : shift(box.min[axis]);
}

}  // namespace

Snapped snap(const ToolContext& context, const Pointer& pointer, const Box& box, const Selection& moving) {
  Snapped snapped{box.min};
  if (pointer.ctrl || context.run != nullptr) return snapped;
  for (const Axis axis : both_axes) {
    if (const auto pull =
            context.preferences.snap_to_bodies ? nearest_edge(context, box, axis, moving) : std::nullopt) {
      const Box span = united(box, pull->target);
      snapped.corner[axis] += pull->shift;
      snapped.guides.push_back({on_axis(axis, pull->edge, span.min[across(axis)]),
                                on_axis(axis, pull->edge, span.max[across(axis)])});
    } else if (context.preferences.snap_to_grid) {
      snapped.corner[axis] += shift_to_grid(box, axis, context.preferences.grid);
    }
  }
  snapped.corner = within_limits(snapped.corner);
  return snapped;
}

}  // namespace shadowbox
