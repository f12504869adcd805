#pragma once

#include <shadowbox/scene.hpp>

#include "core/geometry/boxes.hpp"

namespace shadowbox {

/// One pixel a tick, or a share of 1.
inline constexpr FineSpeed fine_pixel = 10'000;
/// The most for the rules that are a `TickSpeed`, and for a body's velocity.
inline constexpr FineSpeed max_speed = max_coordinate * fine_pixel;
/// The most for every other speed. A nudged move is worked out pixel by pixel, so it keeps to this too.
inline constexpr FineSpeed max_nudged_speed = 1000 * fine_pixel;

inline Velocity velocity_of(const Body& body) { return {body.velocity.x.fine(), body.velocity.y.fine()}; }

inline void set_velocity(Body& body, Velocity velocity) {
  body.velocity = {TickSpeed::from_fine(velocity.x), TickSpeed::from_fine(velocity.y)};
}

/// In pixels a tick, for showing.
constexpr double in_pixels(FineSpeed speed) { return static_cast<double>(speed) / fine_pixel; }

}  // namespace shadowbox
