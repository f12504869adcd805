#pragma once

#include <shadowbox/scene.hpp>

namespace shadowbox {

/// Of a player whom the map gives no size. It fits through a hole of one cell.
Vec2 usual_player_size(Vec2 cell_size);

/// Speeds and distances in proportion to the player and the cells.
Rules scaled_rules(Model model, Vec2 player_size, Vec2 cell_size);

/// For a spring, and for a body on a path, under these rules.
FineSpeed spring_speed(const Rules& rules);
FineSpeed path_speed(const Rules& rules);

}  // namespace shadowbox
