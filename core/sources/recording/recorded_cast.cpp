#include "core/sources/recording/recorded_cast.hpp"

#include "core/geometry/shape.hpp"
#include "core/io/unicode.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/kinds.hpp"
#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {

void set_shape(Body& body, const Figure& figure) {
  const Box box{to_pixel(figure.bounds().min), to_pixel(figure.bounds().max)};
  const Vec2 size = within_limits({std::max(box.size().x, 1), std::max(box.size().y, 1)});
  body.position = box.min;
  body.shape = figure.round ? Shape::circle(size.x) : Shape::box(size);
  if (figure.round || figure.is_upright_box()) return;
  std::vector<Vec2> points;
  for (const Point corner : figure.corners()) points.push_back(to_pixel(corner) - box.min);
  if (auto polygon = Shape::polygon(convex_hull(points))) body.shape = *std::move(polygon);
}

std::shared_ptr<const World> recorded_world(const Tracker& tracker, std::span<const Figure> first) {
  const Scene* over = tracker.options().over.get();
  Scene scene{.field = over != nullptr ? over->field : Field{{}},
              .rules = {.tick_rate = tracker.options().tick_rate}};
  scene.bodies.reserve(first.size());
  for (const TrackedBody& tracked : tracker.bodies()) {
    Body& body =
        scene.bodies.emplace_back(tracked.source ? over->bodies[*tracked.source]
                                                 : Body{.name = as_utf8(tracked.name),
                                                        .one_way = tracked.solidity == Solidity::one_way});
    body.id = tracked.index + 1;
    if (tracked.source) continue;
    body.kind = tracker.kind_of(tracked);
    body.color = row_of(body.kind).color;
    if (!is_shaped(body.kind)) body.kind = Kind::decoration;
    body.art.image = plain_art;
    set_shape(body, first[tracked.index]);
  }
  return std::make_shared<const World>(World::without_model(std::move(scene)));
}

}  // namespace shadowbox
