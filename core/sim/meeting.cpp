#include "core/sim/meeting.hpp"

#include "core/geometry/projection.hpp"

namespace shadowbox {

bool catches(const TickContext& context, BodyIndex one_way, const Placed& shape, Vec2 direction) {
  return (direction.y > 0 && shape.bounds().max.y == context.bounds(one_way).min.y) ||
         (context.rules().one_way_slopes && is_above_an_edge(shape, context.placed(one_way)));
}

bool catches(const TickContext& context, BodyIndex one_way, BodyIndex mover, Vec2 position, Vec2 direction) {
  const World& world = context.world();
  if (!catches(context, one_way, {&world.body(mover).shape, position}, direction)) return false;
  if (mover != world.player() || !world.traits().jumps) return true;
  if (!world.parts().has_ladders()) return !context.keys().down || !context.rules().drop_through;
  const bool is_ladder = world.body(one_way).kind == Kind::ladder;
  if (!context.keys().down) return !is_ladder || !is_on_ladder(context, position);
  return !is_ladder && !context.rules().drop_through && !is_on_ladder(context, position + Vec2{0, 1});
}

bool is_on_ladder(const TickContext& context, Vec2 position) {
  const World& world = context.world();
  const Placed player{&world.body(world.player()).shape, position};
  bool found = false;
  world.parts().ladders_near(player.bounds(), [&](BodyIndex ladder) {
    context.spend(1, world.player());
    found = found || overlap(player, context.placed(ladder));
  });
  return found;
}

bool meets(const TickContext& context, BodyIndex mover, BodyIndex other, Vec2 direction) {
  const Placed from = context.placed(mover);
  return overlap({from.shape, from.position + direction}, context.placed(other)) &&
         !context.overlapping(mover, other) &&
         (!context.world().is_one_way(other) || catches(context, other, mover, from.position, direction));
}

bool stands(const TickContext& context, BodyIndex mover) {
  const Mover& own = context.state().movers[context.world().slot(mover)];
  return context.world().traits().jumps && !own.gone && own.velocity.y >= 0 &&
         (is_at_edge(context, mover, {0, 1}) ||
          first_met(context, mover, {0, 1}, [](BodyIndex) { return true; }) != no_body);
}

}  // namespace shadowbox
