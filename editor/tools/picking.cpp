#include "editor/tools/picking.hpp"

#include "editor/view/extent.hpp"

namespace shadowbox {
namespace {

std::vector<BodyId> bodies_over(const ToolContext& context, const Box& area) {
  const Shape probe = Shape::box(area.size());
  std::vector<BodyId> found;
  for (const bool movers : {false, true}) {  // In the order of drawing.
    for (const Body& body : context.scene.bodies) {
      const Vec2 position = context.position(body);
      if (is_mover(body.kind) != movers || !is_pickable(body) || !overlap(extent_of(body, position), area))
        continue;
      if (!body.shape.is_polygon() || overlap({&body.shape, position}, Placed{&probe, area.min}))
        found.push_back(body.id);
    }
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace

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
