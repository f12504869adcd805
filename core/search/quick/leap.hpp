#pragma once

#include <vector>

#include "core/scene/speeds.hpp"

namespace shadowbox {

/// Bounds on one flight of a platformer's player: from a launch at some upward speed, through every air jump,
/// until anything but gravity acts on it. Heights are in pixels above the launch, and may be negative.
class Leap {
 public:
  /// No flight is followed further down than `depth`.
  Leap(const Rules& rules, std::int32_t depth, bool has_ladders);

  /// Whether what goes up must come down.
  static bool applies_to(const Rules& rules);

  /// How high the launch takes it by itself, and with every air jump.
  std::int64_t first_rise(FineSpeed speed) const { return climb_of(speed) / fine_pixel; }
  std::int64_t rise(FineSpeed speed) const { return whole_climb(speed) / fine_pixel; }
  /// The same with the pixel that a carried fraction can add.
  std::int32_t ceiling(FineSpeed speed) const;
  /// How far it can go sideways, nudges apart, before it is below this height for good.
  std::int32_t reach(FineSpeed speed, std::int64_t height) const;
  /// How far it can fall from a ledge and still jump.
  std::int32_t coyote_drop() const { return coyote_drop_; }
  /// The greatest speed up to `most` whose first rise is no more than this.
  FineSpeed speed_to_rise(std::int64_t height, FineSpeed most) const;
  FineSpeed top_speed() const { return top_speed_; }

 private:
  std::int64_t ticks_up(FineSpeed speed) const { return (speed + gravity_ - 1) / gravity_; }
  FineSpeed climb_of(FineSpeed speed) const;
  FineSpeed whole_climb(FineSpeed speed) const { return climb_of(speed) + air_jumps_ * climb_of(jump_); }

  FineSpeed gravity_;
  FineSpeed jump_;
  FineSpeed top_speed_;
  std::int64_t air_jumps_;
  std::int64_t coyote_;
  std::int32_t coyote_drop_ = 0;
  /// By pixels: the most ticks that all the falls of a flight can take to drop no further.
  std::vector<std::int64_t> ticks_down_;
};

}  // namespace shadowbox
