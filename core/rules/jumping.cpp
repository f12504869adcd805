#include "core/rules/jumping.hpp"

#include <algorithm>

#include "core/sim/meeting.hpp"

namespace shadowbox {
namespace {

class Jumper {
 public:
  Jumper(TickContext& context, Sweeper& sweeper)
      : context_(context),
        sweeper_(sweeper),
        rules_(context.rules()),
        player_(context.world().player()),
        mover_(context.mover(player_)),
        controller_(context.state().controller),
        held_(context.keys().jump || (context.keys().up && !context.world().parts().has_ladders())),
        pressed_(held_ && !controller_.jump_held) {}

  void decide() {
    if (context_.world().parts().has_ladders()) take_ladder();
    const MoveResult ground = footing(context_, sweeper_, player_);
    count_ground(ground);
    const bool was_asked = controller_.asked > 0;
    controller_.jump_held = held_;
    controller_.asked = pressed_ ? rules_.jump_buffer.value_or(0) + 1 : std::max(controller_.asked - 1, 0);
    if (spring_off(ground) || jump_from(ground) || jump_off_wall() || jump_in_air()) return;
    if (pressed_ || (was_asked && rules_.jump_buffer > 0)) tell_why_not();
    if (controller_.climbing) {
      mover_.velocity.y = 0;
    } else {
      fall(ground);
    }
  }

 private:
  void take_ladder() {
    const bool wants = (context_.keys().up || context_.keys().down) && mover_.velocity.y >= 0;
    const bool was_climbing = controller_.climbing;
    controller_.climbing = (was_climbing || wants) && is_on_ladder(context_, mover_.position);
    if (controller_.climbing || was_climbing) {
      context_.note([&] {
        BodyIndex first = no_body;
        context_.world().parts().ladders_near(context_.bounds(player_), [&](BodyIndex ladder) {
          if (context_.overlapping(player_, ladder)) first = std::min(first, ladder);
        });
        return Phase{
            .kind = PhaseKind::ladder, .body = player_, .other = first, .amount = was_climbing ? 0 : 1};
      });
    }
  }

  void count_ground(const MoveResult& ground) {
    const bool supported = ground.blocked() || controller_.climbing;
    controller_.ground = supported ? rules_.coyote + 1 : std::max(controller_.ground - 1, 0);
    if (supported) controller_.air_jumps = rules_.air_jumps;
    if (ground.blocked() || !controller_.climbing) {
      context_.note([&] {
        return Phase{.kind = PhaseKind::ground,
                     .body = player_,
                     .other = ground.blocker.other,
                     .amount = controller_.ground,
                     .stop = ground.stop};
      });
    }
    Flight& flight = context_.state().flight;
    if (ground.blocked()) {
      sweeper_.report_blockers(context_);
      touch_down(context_, ground.blocker.other);
    }
    flight = supported ? Flight{Flight::Cause::ledge}
                       : Flight{flight.cause, std::min(flight.ticks + 1, max_coordinate)};
  }

  /// Always true.
  bool launch(PhaseKind kind, FineSpeed speed, BodyIndex from, Stop footing = Stop::nothing) {
    const std::int32_t waited = pressed_ || !rules_.jump_buffer || kind == PhaseKind::spring
                                    ? 0
                                    : *rules_.jump_buffer + 1 - controller_.asked;
    context_.note([&] {
      return Phase{.kind = kind,
                   .body = player_,
                   .other = from,
                   .amount = kind == PhaseKind::air_jump ? controller_.air_jumps : waited,
                   .speed = -speed,
                   .stop = footing,
                   .before = mover_.velocity,
                   .after = {mover_.velocity.x, -speed}};
    });
    context_.report(EventKind::jump, player_, from);
    mover_.velocity.y = -speed;
    mover_.carry.y = controller_.ground = controller_.asked = 0;
    controller_.climbing = false;
    controller_.sprung = kind == PhaseKind::spring;
    context_.state().flight.cause = Flight::Cause::launch;
    return true;
  }

  bool spring_off(const MoveResult& ground) {
    const World& world = context_.world();
    if (!ground.blocked() || world.parts().springs().greatest == 0) return false;
    std::pair<FineSpeed, BodyIndex> best{0, no_body};
    each_met(context_, player_, {0, 1}, [&](BodyIndex other) {
      best = std::min(best, {-world.body(other).spring, other});
    });
    return best.first < 0 && launch(PhaseKind::spring, -best.first, best.second);
  }

  bool jump_from(const MoveResult& ground) {
    const bool wants = controller_.asked > 0 || (!rules_.jump_buffer && held_);
    return wants && controller_.ground > 0 &&
           launch(PhaseKind::jump, rules_.jump.fine(), no_body,
                  controller_.climbing ? Stop::solid : ground.stop);
  }

  /// A walkable slope is no wall.
  BodyIndex wall_beside(std::int32_t side) const {
    const Placed higher{context_.placed(player_).shape,
                        mover_.position + Vec2{side, -std::max(rules_.nudge, 1)}};
    return first_met(context_, player_, {side, 0}, [&](BodyIndex other) {
      const Body& body = context_.world().body(other);
      return body.kind == Kind::wall && !body.one_way && overlap(higher, context_.placed(other));
    });
  }

  bool jump_off_wall() {
    if (controller_.asked == 0 || !rules_.wall_jump) return false;
    for (const std::int32_t side : {-1, 1}) {
      const BodyIndex wall = wall_beside(side);
      if (wall == no_body) continue;
      mover_.velocity.x = -side * *rules_.wall_jump;
      mover_.carry.x = 0;
      controller_.lock = rules_.wall_jump_ticks;
      return launch(PhaseKind::wall_jump, rules_.jump.fine(), wall);
    }
    return false;
  }

  bool jump_in_air() {
    if (!pressed_ || controller_.air_jumps == 0) return false;
    if (mover_.velocity.y < 0 && mover_.velocity.y <= -rules_.jump.fine()) return false;
    --controller_.air_jumps;
    return launch(PhaseKind::air_jump, rules_.jump.fine(), no_body);
  }

  void tell_why_not() {
    context_.note([&] {
      if (!pressed_) return Phase{.kind = PhaseKind::buffer, .body = player_, .amount = controller_.asked};
      const Flight flight = context_.state().flight;
      return Phase{.kind = PhaseKind::no_jump,
                   .body = player_,
                   .amount = flight.ticks,
                   .speed = mover_.velocity.y,
                   .earlier = controller_.air_jumps,
                   .cause = flight.cause};
    });
  }

  void fall(MoveResult ground) {
    FineSpeed& speed = mover_.velocity.y;
    if (rules_.jump_cut && !controller_.sprung && !held_ && speed < -*rules_.jump_cut) {
      const FineSpeed earlier = std::exchange(speed, -*rules_.jump_cut);
      context_.note(
          [&] { return Phase{.kind = PhaseKind::cut, .body = player_, .speed = speed, .earlier = earlier}; });
      ground = footing(context_, sweeper_, player_);
    }
    const FineSpeed gravity =
        speed >= 0 ? rules_.fall_gravity.value_or(rules_.gravity.fine()) : rules_.gravity.fine();
    pull(context_, player_, ground, gravity, rules_.max_fall.fine());

    const std::int32_t wish = context_.keys().direction().x;
    if (!rules_.wall_slide || speed <= *rules_.wall_slide || wish == 0) return;
    const BodyIndex wall = wall_beside(wish);
    if (wall == no_body) return;
    const FineSpeed earlier = std::exchange(speed, *rules_.wall_slide);
    context_.note([&] {
      return Phase{.kind = PhaseKind::wall_slide,
                   .body = player_,
                   .other = wall,
                   .direction = {wish, 0},
                   .speed = speed,
                   .earlier = earlier};
    });
  }

  TickContext& context_;
  Sweeper& sweeper_;
  const Rules& rules_;
  BodyIndex player_;
  Mover& mover_;
  Controller& controller_;
  bool held_;
  bool pressed_;
};

}  // namespace

MoveResult footing(TickContext& context, Sweeper& sweeper, BodyIndex body) {
  const Mover& mover = context.mover(body);
  return mover.velocity.y < 0 ? MoveResult{} : sweeper.plan(context, body, mover.position, {0, 1}, 1, 0);
}

void pull(TickContext& context, BodyIndex body, const MoveResult& ground, FineSpeed gravity, FineSpeed most) {
  FineSpeed& speed = context.mover(body).velocity.y;
  const FineSpeed earlier = speed;
  speed = ground.blocked() ? 0 : std::min(speed + gravity, most);
  context.note([&] {
    return Phase{.kind = PhaseKind::pull,
                 .body = body,
                 .other = ground.blocker.other,
                 .speed = speed,
                 .earlier = earlier,
                 .stop = ground.stop};
  });
}

void jump_or_pull(TickContext& context, Sweeper& sweeper) { Jumper(context, sweeper).decide(); }

void touch_down(TickContext& context, BodyIndex ground) {
  Flight& flight = context.state().flight;
  if (flight.ticks > 0) context.report(EventKind::landing, context.world().player(), ground);
  flight = {Flight::Cause::ledge};
}

bool reads_presses(const Rules& rules) { return rules.jump_buffer || rules.wall_jump || rules.air_jumps > 0; }

}  // namespace shadowbox
