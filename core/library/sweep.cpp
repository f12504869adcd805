#include "core/library/sweep.hpp"

#include "core/geometry/projection.hpp"
#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

std::optional<Slide::Hit> sweep_one_way(const TickContext& context, Placed& shape, Vec2 direction,
                                        std::int32_t distance, BodyIndex ignored) {
  std::pair<std::int64_t, BodyIndex> nearest{room_to_edge(shape.bounds(), context.world().field(), direction),
                                             no_body};
  const auto gone = [&](std::int64_t pixels) {
    return Placed{shape.shape, shape.position + direction * static_cast<std::int32_t>(pixels)};
  };
  context.solids_near(ignored, swept(shape.bounds(), direction * distance), [&](BodyIndex other) {
    const Passage inside = passage(shape, context.placed(other), direction);
    if (inside.empty() || inside.first < 1 || inside.first > distance) return;
    if (!context.world().is_one_way(other) || catches(context, other, gone(inside.first - 1), direction))
      nearest = std::min(nearest, {inside.first - 1, other});
  });
  const auto [clear, other] = nearest;
  shape = gone(std::min<std::int64_t>(clear, distance));
  if (clear >= distance) return std::nullopt;
  if (other == no_body) return Slide::Hit{{}, direction * -1};
  return Slide::Hit{other, contact_normal(shape, context.placed(other), direction) * -1};
}

}  // namespace

Slide sweep_shape(const TickContext& context, Placed shape, Vec2 by, BodyIndex ignored) {
  Slide slide;
  for (const Axis axis : both_axes) {
    if (by[axis] != 0)
      (axis == Axis::x ? slide.x : slide.y) =
          sweep_one_way(context, shape, along(axis, sign(by[axis])), std::abs(by[axis]), ignored);
  }
  slide.position = shape.position;
  return slide;
}

}  // namespace shadowbox
