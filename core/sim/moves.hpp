#pragma once

// The move that `swept` and `platformer` are both made of.

#include "core/sim/sweeper.hpp"

namespace shadowbox {

enum class Nudge : std::uint8_t {
  never,
  /// One pixel to either side, in place of the blocked pixel.
  slide,
  /// Up and over in one go.
  climb,
};

struct Move {
  BodyIndex body = no_body;
  Axis axis = Axis::x;
  FineSpeed speed = 0;
  std::int32_t push_limit = 0;
  Nudge nudge = Nudge::never;
  /// It ends on the first pixel after which the player overlaps no ladder.
  bool ends_off_ladder = false;
  /// If given, it is told of each stretch that the sweeper has carried out.
  void (*after_stretch)(TickContext&, const Sweeper&, Vec2 direction, bool blocked) = nullptr;
};

/// Adds the speed to the body's carry and moves it by the whole part. Returns whether it was cut short.
bool make_move(TickContext& context, Sweeper& sweeper, const Move& move);

/// Moves a pushable at its velocity, which is negated if the move is cut short.
void drift(TickContext& context, Sweeper& sweeper, BodyIndex body, Axis axis);

/// Flips the frame of each mover that has gone another stride, so that legs keep pace at any tick rate.
void animate(TickContext& context);

inline std::int32_t player_push_limit(const Rules& rules) {
  return rules.push_limit.value_or(std::numeric_limits<std::int32_t>::max());
}

}  // namespace shadowbox
