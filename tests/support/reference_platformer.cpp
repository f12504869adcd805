#include <algorithm>

#include "tests/support/reference.hpp"

namespace shadowbox {

bool Reference::standing(BodyIndex body) {
  const Vec2 at = position(body);
  const bool blocked = !pixel(body, {0, 1}, 0);
  bodies_[body].position = at;
  return blocked && velocity_[body].y >= 0;
}

bool Reference::on_ladder(Vec2 at) const {
  return std::ranges::any_of(all_, [&](BodyIndex body) {
    return bodies_[body].kind == Kind::ladder && overlaps(player_, at, body);
  });
}

bool Reference::beside(std::int32_t side) const {
  return std::ranges::any_of(all_, [&](BodyIndex body) {
    return bodies_[body].kind == Kind::wall && !bodies_[body].one_way && meets(player_, body, {side, 0}) &&
           overlaps(player_, position(player_) + Vec2{side, -std::max(rules_.nudge, 1)}, body);
  });
}

void Reference::launch(FineSpeed speed, bool by_spring) {
  velocity_[player_].y = -speed;
  carry_[player_].y = counter_ = asked_ = 0;
  climbing_ = false;
  sprung_ = by_spring;
}

void Reference::choose_vertical_speed() {
  FineSpeed& speed = velocity_[player_].y;
  const bool was_held = held_;
  held_ = keys_.jump || (keys_.up && std::ranges::count(bodies_, Kind::ladder, &Body::kind) == 0);
  const bool pressed = held_ && !was_held;
  climbing_ = on_ladder(position(player_)) && (climbing_ || ((keys_.up || keys_.down) && speed >= 0));
  const bool stands = standing(player_);
  counter_ = stands || climbing_ ? rules_.coyote + 1 : std::max(counter_ - 1, 0);
  if (stands || climbing_) air_jumps_ = rules_.air_jumps;
  asked_ = pressed ? rules_.jump_buffer.value_or(0) + 1 : std::max(asked_ - 1, 0);
  FineSpeed spring = 0;
  for (const BodyIndex body : all_) {
    if (stands && meets(player_, body, {0, 1})) spring = std::max(spring, bodies_[body].spring);
  }

  const FineSpeed jump = rules_.jump.fine();
  if (spring > 0) return launch(spring, true);
  if (counter_ > 0 && (asked_ > 0 || (!rules_.jump_buffer && held_))) return launch(jump, false);
  if (asked_ > 0 && rules_.wall_jump && (beside(-1) || beside(1))) {
    velocity_[player_].x = beside(-1) ? *rules_.wall_jump : -*rules_.wall_jump;
    carry_[player_].x = 0;
    lock_ = rules_.wall_jump_ticks;
    return launch(jump, false);
  }
  if (pressed && air_jumps_ > 0 && !(speed < 0 && -speed >= jump)) {
    --air_jumps_;
    return launch(jump, false);
  }
  if (!sprung_ && !held_ && rules_.jump_cut) speed = std::max(speed, -*rules_.jump_cut);
  const FineSpeed gravity = rules_.fall_gravity && speed >= 0 ? *rules_.fall_gravity : rules_.gravity.fine();
  const std::int32_t wish = keys_.direction().x;
  const FineSpeed most = std::min(
      rules_.max_fall.fine(), wish != 0 && beside(wish) ? rules_.wall_slide.value_or(max_speed) : max_speed);
  speed = climbing_ || standing(player_) ? 0 : std::min(speed + gravity, most);
}

void Reference::fall(BodyIndex body) {
  if (bouncy(body) && standing(body) && velocity_[body].y > 0 && bounce(body, {0, 1})) carry_[body].y = 0;
  const bool stands = standing(body);
  velocity_[body].y =
      stands ? 0 : std::min(velocity_[body].y + rules_.gravity.fine(), rules_.max_fall.fine());
  if (stands) roll(body);
  const FineSpeed speed = velocity_[body].y;
  if (move(body, Axis::y, speed, 0, Aside::no)) return;
  if (bouncy(body)) bounce(body, {0, sign(speed)});
  if (!bouncy(body)) velocity_[body].y = 0;
}

void Reference::platformer(Keys keys) {
  const bool stood = standing(player_);
  lock_ > 0 ? void(--lock_) : steer(Axis::x, keys.direction().x, !stood && !climbing_);
  if (!move(player_, Axis::x, velocity_[player_].x, push_limit_, Aside::upward)) velocity_[player_].x = 0;
  const Vec2 ran_to = position(player_);
  std::int32_t drop = 0;
  for (; stood && drop < rules_.nudge && !standing(player_); ++drop) pixel(player_, {0, 1}, 0);
  if (!standing(player_)) drop = 0;
  bodies_[player_].position = ran_to;
  for (; drop > 0; --drop) real_pixel(player_, {0, 1}, 0);

  choose_vertical_speed();
  const FineSpeed speed =
      climbing_ ? keys.direction().y * rules_.climb.value_or(rules_.step.fine()) : velocity_[player_].y;
  if (!move(player_, Axis::y, speed, speed < 0 ? push_limit_ : 0, speed < 0 ? Aside::both_sides : Aside::no,
            climbing_))
    velocity_[player_].y = 0;
  for (const BodyIndex body : pushables_) {
    if (gone(body)) continue;
    drift(body, Axis::x);
    fall(body);
  }
}

}  // namespace shadowbox
