// Each tick of a flight changes the height by no more than one term of these series, and uses no term twice:
// for each jump its rise and then a fall from rest, and a zero for each tick of coyote time. So after n ticks
// the player is no higher than the sum of the n greatest terms, whenever the keys were pressed.

#include "core/search/quick/leap.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

/// Further than any field is wide or high.
constexpr std::int64_t out_of_sight = std::int64_t{8} * max_coordinate;

FineSpeed falling_gravity(const Rules& rules) { return rules.fall_gravity.value_or(rules.gravity.fine()); }

}  // namespace

bool Leap::applies_to(const Rules& rules) {
  return rules.gravity.fine() > 0 && falling_gravity(rules) > 0 && rules.max_fall.fine() > 0;
}

Leap::Leap(const Rules& rules, std::int32_t depth, bool has_ladders)
    : gravity_(rules.gravity.fine()),
      jump_(rules.jump.fine()),
      top_speed_(std::max(rules.step.fine(), rules.wall_jump.value_or(0))),
      air_jumps_(rules.air_jumps),
      coyote_(rules.coyote) {
  constexpr std::int64_t most_ticks = 100'000;
  const auto fall_on = [&](std::int64_t tick) {
    return std::min(tick * falling_gravity(rules), rules.max_fall.fine());
  };
  FineSpeed drop = has_ladders ? rules.climb.value_or(rules.step.fine()) : 0;
  for (std::int64_t tick = 1; tick <= coyote_ && drop < out_of_sight * fine_pixel; ++tick)
    drop += fall_on(tick);
  coyote_drop_ = static_cast<std::int32_t>(std::min(drop / fine_pixel + 2, out_of_sight));

  // The falls take their terms in turn, from 0 upward.
  const std::int64_t falls = air_jumps_ + 1;
  FineSpeed fallen = 0;
  for (std::int64_t tick = 1; tick < most_ticks && std::ssize(ticks_down_) < depth; ++tick) {
    const FineSpeed before = fallen;
    fallen += falls * fall_on(tick);
    while (std::ssize(ticks_down_) < depth && std::ssize(ticks_down_) * fine_pixel < fallen)
      ticks_down_.push_back(falls * tick + (std::ssize(ticks_down_) * fine_pixel - before) / fall_on(tick));
  }
}

FineSpeed Leap::climb_of(FineSpeed speed) const {
  const std::int64_t ticks = ticks_up(speed);
  if (ticks > 0 && speed > 2 * out_of_sight * fine_pixel / ticks) return out_of_sight * fine_pixel;
  return ticks * speed - gravity_ * ticks * (ticks - 1) / 2;
}

std::int32_t Leap::ceiling(FineSpeed speed) const {
  return static_cast<std::int32_t>(std::min(rise(speed) + sign(whole_climb(speed)), out_of_sight));
}

/// Fractions are worth a pixel at each end, and one more for each jump, which drops them.
std::int32_t Leap::reach(FineSpeed speed, std::int64_t height) const {
  const std::int64_t drop = std::max<std::int64_t>(rise(speed) + air_jumps_ + 4 - height, 0);
  if (drop >= std::ssize(ticks_down_)) return out_of_sight;
  const std::int64_t ticks = ticks_up(speed) + air_jumps_ * ticks_up(jump_) + coyote_ + 1 +
                             ticks_down_[static_cast<std::size_t>(drop)];
  if (top_speed_ > out_of_sight * fine_pixel / ticks) return out_of_sight;
  return static_cast<std::int32_t>(top_speed_ * ticks / fine_pixel + 2);
}

FineSpeed Leap::speed_to_rise(std::int64_t height, FineSpeed most) const {
  FineSpeed low = 0;
  while (low < most) {
    const FineSpeed middle = (low + most + 1) / 2;
    if (first_rise(middle) <= height) {
      low = middle;
    } else {
      most = middle - 1;
    }
  }
  return low;
}

}  // namespace shadowbox
