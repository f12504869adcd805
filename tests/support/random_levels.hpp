// Levels of the size and the speeds that games have.
#pragma once

#include "tests/support/random.hpp"

namespace shadowbox {

/// A room with scattered ledges, of which the player can get to some. Each mechanic is in about one of four.
Scene scattered_level(Random& random, Model model = Model::platformer);

/// What a course is built to have in its middle, by a wide margin.
enum class Flaw : std::uint8_t { none, ledge, gap, well, high_coin };

struct Course {
  Scene scene;
  /// The well.
  Box where;
};

/// Platforms over a pit from left to right, with coins and a flag, at speeds with four decimals. One platform
/// is about 200 px long. The coin that is too high is called "high".
Course course(unsigned seed, Flaw flaw, int platforms = 12);

}  // namespace shadowbox
