#include "core/rules/balls.hpp"

#include <algorithm>

#include "core/geometry/projection.hpp"
#include "core/geometry/wide.hpp"
#include "core/sim/meeting.hpp"
#include "core/sim/moves.hpp"

namespace shadowbox {
namespace {

/// A slower rebound is none.
constexpr FineSpeed slowest_rebound = fine_pixel / 20;

/// Times the length of the normal.
Wide part_along(Velocity velocity, Vec2 normal) {
  return Wide{velocity.x} * normal.x + Wide{velocity.y} * normal.y;
}

Velocity at_speed(Vec2 normal, FineSpeed speed) {
  constexpr Wide scale = 1 << 20;
  const Wide length = ceiling_root(dot(normal, normal) * scale * scale);
  return {static_cast<FineSpeed>(speed * scale * normal.x / length),
          static_cast<FineSpeed>(speed * scale * normal.y / length)};
}

/// The velocity with another part along the normal: `part_along(velocity, normal)` becomes `share` of
/// `wanted`.
Velocity with_normal_part(Velocity velocity, Vec2 normal, Wide wanted, FineSpeed share) {
  const Wide square = Wide{dot(normal, normal)} * fine_pixel;
  const Wide change = wanted * share - part_along(velocity, normal) * fine_pixel;
  for (const Axis axis : both_axes) {
    const Wide part = (velocity[axis] * square + change * normal[axis]) / square;
    velocity[axis] = static_cast<FineSpeed>(std::clamp<Wide>(part, -max_speed, max_speed));
  }
  return velocity;
}

/// `bounce`, or 0 if that would leave too little of this part along the normal. Gravity would undo a rise of
/// one tick at once.
FineSpeed share_of(const TickContext& context, Wide part, Vec2 normal) {
  const Rules& rules = context.rules();
  const bool rises = context.world().traits().jumps && part * normal.y < 0;
  const FineSpeed least =
      std::max(*rules.bounce < fine_pixel ? slowest_rebound : 0, rises ? rules.gravity.fine() : 0);
  const Wide kept = (part < 0 ? -part : part) * *rules.bounce / fine_pixel;
  return kept * kept <= Wide{least} * least * dot(normal, normal) ? 0 : *rules.bounce;
}

struct Impact {
  BodyIndex other = no_body;
  Vec2 normal;
};

/// Of all that a ball meets, the one that is most in its way. Where two that face differently tie, it is the
/// first, met head on.
Impact squarest_contact(const TickContext& context, BodyIndex ball, Vec2 direction) {
  if (is_at_edge(context, ball, direction)) return {no_body, direction};
  Impact best;
  Vec2 steepest;
  bool tied = false;
  each_met(context, ball, direction, [&](BodyIndex other) {
    const Vec2 normal = contact_normal(context.placed(ball), context.placed(other), direction);
    const Wide lead = best.other == no_body
                          ? 1
                          : Wide{dot(normal, direction)} * std::abs(cross(steepest, direction)) -
                                Wide{dot(steepest, direction)} * std::abs(cross(normal, direction));
    if (lead < 0) return;
    tied = lead == 0 && (tied || normal != steepest);
    best.other = lead == 0 ? std::min(best.other, other) : other;
    steepest = normal;
  });
  return {best.other, tied ? direction : steepest};
}

void change_velocity(TickContext& context, PhaseKind kind, BodyIndex ball, Impact contact, Velocity wanted) {
  const Velocity before = std::exchange(context.mover(ball).velocity, wanted);
  context.note([&] {
    return Phase{.kind = kind,
                 .body = ball,
                 .other = contact.other,
                 .normal = contact.normal,
                 .before = before,
                 .after = wanted};
  });
}

}  // namespace

void kick_balls(TickContext& context, const Sweeper& sweeper, Vec2 direction, bool blocked) {
  const World& world = context.world();
  std::vector<BodyIndex>& balls = context.cargo().movers;
  balls.clear();
  each_met(context, world.player(), direction, [&](BodyIndex other) {
    if (world.body(other).kind == Kind::ball && (blocked || sweeper.in_group(context, other)))
      balls.push_back(other);
  });
  std::ranges::sort(balls);
  for (const BodyIndex ball : balls) {
    const Vec2 normal = contact_normal(context.placed(world.player()), context.placed(ball), direction);
    context.mover(ball).carry = {};
    change_velocity(context, PhaseKind::kick, ball, {world.player(), normal * -1},
                    at_speed(normal, *world.rules().kick));
    context.report(EventKind::kick, world.player(), ball);
  }
  balls.clear();
}

bool bounce(TickContext& context, BodyIndex ball, Vec2 direction) {
  const Impact contact = squarest_contact(context, ball, direction);
  const auto [other, normal] = contact;
  const Velocity own = context.mover(ball).velocity;
  const bool meets_ball = other != no_body && context.world().body(other).kind == Kind::ball;
  const Velocity theirs = meets_ball ? context.mover(other).velocity : Velocity{};
  // A move is made an axis at a time, so one axis can be blocked though the ball is leaving.
  if (part_along(own, normal) <= part_along(theirs, normal)) return false;

  const Wide got = meets_ball ? part_along(theirs, normal) : -part_along(own, normal);
  change_velocity(context, PhaseKind::bounce, ball, contact,
                  with_normal_part(own, normal, got, share_of(context, got, normal)));
  context.report(EventKind::bounce, ball, other);
  if (!meets_ball) return true;
  const Wide given = part_along(own, normal);
  change_velocity(context, PhaseKind::hand_on, other, {ball, normal * -1},
                  with_normal_part(theirs, normal, given, share_of(context, given, normal)));
  return true;
}

void drift_or_bounce(TickContext& context, Sweeper& sweeper, BodyIndex body, Axis axis) {
  if (!bounces(context.world(), body)) return drift(context, sweeper, body, axis);
  const FineSpeed speed = context.mover(body).velocity[axis];
  if (make_move(context, sweeper, {body, axis, speed})) bounce(context, body, along(axis, sign(speed)));
}

void apply_friction(TickContext& context, BodyIndex body) {
  const FineSpeed friction = context.rules().friction.value_or(0);
  Velocity velocity = context.mover(body).velocity;
  if (friction == 0 || velocity == Velocity{} || !is_ruled_ball(context.world(), body)) return;
  const FineSpeed speed = floor_root(Wide{velocity.x} * velocity.x + Wide{velocity.y} * velocity.y);
  for (const Axis axis : both_axes)
    velocity[axis] =
        static_cast<FineSpeed>(Wide{velocity[axis]} * std::max<FineSpeed>(speed - friction, 0) / speed);
  change_velocity(context, PhaseKind::friction, body, {}, velocity);
}

}  // namespace shadowbox
