// What each model of movement does, for whoever must know without playing it.
#pragma once

#include <shadowbox/scene.hpp>

namespace shadowbox {

struct ModelTraits {
  /// A body can end a tick inside a solid or beyond one.
  bool can_fault = false;
  /// The player touches all that it passes, and not only what it ends on.
  bool touches_on_the_way = false;
  bool follows_paths = false;
  /// It reads the rules of acceleration and of balls, and its state has the player's velocity.
  bool has_momentum = false;
  bool has_one_way_walls = false;
  /// It is seen from the side, with gravity, and Up jumps.
  bool jumps = false;
  /// It drops the step's fraction.
  bool has_whole_steps = false;
  /// Its ticks are ours, so their speeds, jumps and limits can be worked out.
  bool is_built_in = false;
};

const ModelTraits& traits_of(Model model);

/// What a new scene starts with.
Rules usual_rules(Model model);

/// The speed that the player really moves at.
FineSpeed real_step(const Rules& rules);

}  // namespace shadowbox
