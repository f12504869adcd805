// Kick, friction and bounce. Every quotient is cut toward zero, so mirroring a scene mirrors what happens,
// and rounding never adds speed.
#pragma once

#include "core/sim/sweeper.hpp"

namespace shadowbox {

/// Kicks each ball that the player has met on the stretch that has just been carried out.
void kick_balls(TickContext& context, const Sweeper& sweeper, Vec2 direction, bool blocked);

inline bool is_ruled_ball(const World& world, BodyIndex body) {
  return world.has_ball_rules() && world.body(body).kind == Kind::ball;
}
inline bool bounces(const World& world, BodyIndex body) {
  return is_ruled_ball(world, body) && world.rules().bounce;
}

/// For a ball that bounces and cannot go one pixel this way. Returns whether it was heading into what it met.
bool bounce(TickContext& context, BodyIndex ball, Vec2 direction);

/// Moves a pushable at its velocity on one axis. If it is blocked, it bounces or else turns back.
void drift_or_bounce(TickContext& context, Sweeper& sweeper, BodyIndex body, Axis axis);

/// Does nothing to any body but a ball.
void apply_friction(TickContext& context, BodyIndex body);

}  // namespace shadowbox
