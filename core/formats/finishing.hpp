#pragma once

// What a map does not say, and a scene needs before it can be played.

#include <shadowbox/scene.hpp>

#include "core/formats/notes.hpp"

namespace shadowbox {

/// Says what the goals accept. `cells` are those that were painted a cell at a time, by their place in the
/// scene.
void settle_goals(Scene& scene, const std::vector<std::size_t>& cells, Notes& notes);

/// Adds a player if there is none, and frees one that was only a point. Returns its size.
Vec2 settle_player(Scene& scene, bool was_point, Vec2 cell_size, Notes& notes);

/// Gives each body an id and a name of its own.
void name_bodies(Scene& scene);

}  // namespace shadowbox
