// Starting points for tuning.
#pragma once

#include <array>
#include <string_view>

#include "core/scene/edit.hpp"

namespace shadowbox {

inline constexpr std::array<std::string_view, 4> feel_names{"tight", "floaty", "heavy", "icy"};

/// The rules with a feel's running and jumping, scaled to the player's height and the tick rate.
Rules with_feel(Rules rules, std::size_t feel, std::int32_t player_height);

/// The same with a kick, friction and a bounce that suit the step.
Rules with_football(Rules rules);

}  // namespace shadowbox
