// The first public speeds are in hundredths, with their last two decimals apart. All else reads them whole,
// from here.
#pragma once

#include <shadowbox/scene.hpp>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

/// One pixel a tick, or a share of 1.
inline constexpr FineSpeed fine_pixel = 10'000;
/// The most for the rules that are a `Speed`, and for a body's velocity.
inline constexpr FineSpeed max_speed = max_coordinate * fine_pixel;
/// The most for every other speed. A nudged move is worked out pixel by pixel, so it keeps to this too.
inline constexpr FineSpeed max_nudged_speed = 1000 * fine_pixel;

constexpr FineSpeed joined(Speed hundredths, std::int32_t finer) {
  return FineSpeed{hundredths} * 100 + finer;
}

constexpr void split(FineSpeed speed, Speed& hundredths, std::int32_t& finer) {
  hundredths = static_cast<Speed>(speed / 100);
  finer = static_cast<std::int32_t>(speed % 100);
}

inline FineSpeed step_of(const Rules& rules) { return joined(rules.step, rules.finer.step); }
inline FineSpeed gravity_of(const Rules& rules) { return joined(rules.gravity, rules.finer.gravity); }
inline FineSpeed jump_of(const Rules& rules) { return joined(rules.jump, rules.finer.jump); }
inline FineSpeed max_fall_of(const Rules& rules) { return joined(rules.max_fall, rules.finer.max_fall); }

inline Velocity velocity_of(const Body& body) {
  return {joined(body.velocity.x, body.finer_velocity.x), joined(body.velocity.y, body.finer_velocity.y)};
}

inline void set_velocity(Body& body, Velocity velocity) {
  for (const Axis axis : both_axes) split(velocity[axis], body.velocity[axis], body.finer_velocity[axis]);
}

/// In pixels a tick, for showing.
constexpr double in_pixels(FineSpeed speed) { return static_cast<double>(speed) / fine_pixel; }

}  // namespace shadowbox
