#pragma once

// What a scene's parameters amount to.

#include "core/sim/world.hpp"

namespace shadowbox {

double pixels_per_second(const Rules& rules);

/// Under `classic`, the thinnest wall that the player's box cannot skip while moving along this axis.
std::int32_t thinnest_safe_wall(const Rules& rules, const Body& player, Axis axis);
/// Under `classic`, the smallest step at which one box can skip another.
std::int32_t skipping_step(const Body& player, const Body& other);

/// How a jump is made.
struct JumpStyle {
  /// For as long as the player rises, or else for one tick.
  bool held = true;
  /// At full speed, or else from rest. Either way the player is steered forward.
  bool running = true;
};

struct Jump {
  /// The player's position before the jump and after each tick of it.
  std::vector<Vec2> path;
  std::int32_t height = 0;
  std::int32_t reach = 0;
  /// False if the player was still in the air when following it stopped, as with no gravity.
  bool lands = false;
  /// It ends in a hazard or the pit.
  bool loses = false;
};

/// Plays a jump in a playable platformer world, toward the side that the player faces. Empty when the player
/// cannot jump from this state.
std::optional<Jump> trace_jump(const World& world, State state, JumpStyle style = {});

/// The state once a player who starts in the air has come down, with no key held.
State landed(const World& world, State state);

/// The same jump from level ground with nothing in the way.
std::optional<Jump> free_jump(const Rules& rules, JumpStyle style = {});

/// A held jump as a designer thinks of it.
struct JumpShape {
  std::int32_t height = 0;
  std::int32_t ticks_to_top = 0;
};

/// Empty when the jump never comes to a top.
std::optional<JumpShape> jump_shape(const Rules& rules);
/// The rules with the `jump` and the `gravity` that give it. Both its numbers are from 1.
Rules with_jump_shape(Rules rules, JumpShape shape);

}  // namespace shadowbox
