#include "editor/tools/picking.hpp"

#include "editor/view/extent.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

std::vector<BodyId> bodies_over(const ToolContext& context, const Box& area) {
  std::vector<BodyId> found;
  const std::vector<const Body*> near = context.bodies_near(area);
  for (const bool movers : {false, true}) {  // In the order of drawing.
    for (const Body* body : near) {
      if (is_mover(body->kind) == movers && picks(context, *body, area)) found.push_back(body->id);
    }
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace

bool picks(const ToolContext& context, const Body& body, const Box& area) {
  const Vec2 position = context.position(body);
  if (body.hidden || body.locked || !overlap(extent_of(body, position), area)) return false;
  if (body.shape.is_box()) return true;
  const Shape probe = Shape::box(area.size());
  return overlap({&body.shape, position}, Placed{&probe, area.min});
}

std::vector<BodyId> bodies_at(const ToolContext& context, Point at) {
  const Box pixel = box_at(to_pixel(at - Point{0.5, 0.5}), {1, 1});
  std::vector<BodyId> found = bodies_over(context, pixel);
  return found.empty() ? bodies_over(context, grown(pixel, static_cast<std::int32_t>(context.reach / 2)))
                       : found;
}

std::optional<Box> selection_bounds(const ToolContext& context) {
  std::optional<Box> bounds;
  for (const Body* body : context.selection.bodies(context.scene)) {
    const Box box = extent_of(*body, context.position(*body));
    if (!body->locked) bounds = bounds ? united(*bounds, box) : box;
  }
  return bounds;
}

}  // namespace shadowbox
