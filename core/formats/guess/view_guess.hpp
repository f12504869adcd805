#pragma once

#include <functional>

#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// How much speaks for a view from the side, or below 0 for one from above.
struct ViewGuess {
  int score = 0;
  /// What does, the most telling first.
  std::vector<std::string> reasons;

  bool is_side_view() const { return score >= 2; }
};

/// A look that scores this much is enough to take a layer with no telling name for the ground.
inline constexpr int sure_of_side_view = 5;

/// From the shape of what is solid, and from where things are beside it.
ViewGuess look_of_side_view(const Level& level, const Casting& casting,
                            const std::function<bool(const Member&)>& is_solid);

/// From that, from every name, and where those are weak from trying both. The members have the roles that
/// they would have from the side.
ViewGuess guess_view(const Level& level, const Casting& casting, Vocabulary& words);

/// One view for all of a game, from those of a few of its levels.
ViewGuess shared_view(std::span<const ViewGuess> views);

}  // namespace shadowbox
