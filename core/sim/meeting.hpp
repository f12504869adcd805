// What one more pixel runs into.
#pragma once

#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// Whether a one-way wall or a ladder stops a shape that would overlap it after one more pixel.
bool catches(const TickContext& context, BodyIndex one_way, const Placed& shape, Vec2 direction);
/// The same for a mover at a position. The keys can take a platformer's player through.
bool catches(const TickContext& context, BodyIndex one_way, BodyIndex mover, Vec2 position, Vec2 direction);

/// Whether the player would overlap a ladder at this position.
bool is_on_ladder(const TickContext& context, Vec2 position);

/// Whether a mover meets an obstacle by going one pixel.
bool meets(const TickContext& context, BodyIndex mover, BodyIndex other, Vec2 direction);

/// Calls `visit(index)` for each obstacle that it so meets, in no particular order.
template <class Visit>
void each_met(const TickContext& context, BodyIndex mover, Vec2 direction, Visit&& visit) {
  context.obstacles_near(mover, shifted(context.bounds(mover), direction), [&](BodyIndex other) {
    if (meets(context, mover, other, direction)) visit(other);
  });
}

/// The first in file order of those for which `counts(index)`, or `no_body`.
template <class Test>
BodyIndex first_met(const TickContext& context, BodyIndex mover, Vec2 direction, Test counts) {
  BodyIndex first = no_body;
  each_met(context, mover, direction, [&](BodyIndex other) {
    if (other < first && counts(other)) first = other;
  });
  return first;
}

inline std::int32_t room_to_edge(const Box& box, const Box& field, Vec2 direction) {
  if (direction.x != 0) return std::max(direction.x > 0 ? field.max.x - box.max.x : box.min.x, 0);
  return std::max(direction.y > 0 ? field.max.y - box.max.y : box.min.y, 0);
}

inline bool is_at_edge(const TickContext& context, BodyIndex mover, Vec2 direction) {
  return room_to_edge(context.bounds(mover), context.world().field(), direction) == 0;
}

/// Whether a mover is on the ground. It never is in a scene that is seen from above.
bool stands(const TickContext& context, BodyIndex mover);

}  // namespace shadowbox
