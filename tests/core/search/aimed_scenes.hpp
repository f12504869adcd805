// Tiny random scenes, each kind aimed at one thing that a search leaves out. They come both where that
// cannot matter, and where it only just does.
#pragma once

#include "tests/support/random.hpp"

namespace shadowbox {

/// Most bodies and speeds in them are multiples of this many pixels.
inline constexpr std::int32_t aimed_cell = 2;

/// The player turns and walks far enough for its frames to change.
Scene turning_scene(Random& random);
/// Under `classic`, the player starts in a crate or outside the field.
Scene unsettled_scene(Random& random);
/// Under `classic`, crates are pushed into the field's edges.
Scene backing_off_scene(Random& random);
/// Ledges, with coyote time and a jump buffer.
Scene ledge_scene(Random& random);
/// Ledges, with or without the rules that read a press or a release of jump.
Scene pressing_scene(Random& random);
Scene spring_scene(Random& random);
/// Ladders and one-way walls, with or without `drop_through`.
Scene ladder_scene(Random& random);
/// Paths whose rounds differ in length.
Scene rounds_scene(Random& random);
/// Teams with members both in and out of the player's reach.
Scene teams_scene(Random& random);
/// Pickups, some of which doors need.
Scene door_scene(Random& random);
/// Pickups that goals need, some of them out of reach.
Scene waiting_goal_scene(Random& random);
/// Hazards over pickups and goals, pits, and wells that cannot be left.
Scene losing_scene(Random& random);
/// Scenes that are won soonest by standing still.
Scene waiting_scene(Random& random);
/// Two pushables that are the same, or nearly.
Scene twins_scene(Random& random);
/// Crate puzzles, and scenes that nearly are.
Scene puzzle_scene(Random& random);
/// Room for the player to pass close by all that changes, and to leave it again.
Scene passing_scene(Random& random);

}  // namespace shadowbox
