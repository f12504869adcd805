#pragma once

// What a map does not say, and a scene needs before it can be played.

#include <shadowbox/scene.hpp>

#include <map>
#include "core/io/notes.hpp"

namespace shadowbox {

/// Says what the goals accept, and how many must be filled. One that the player starts in is taken for the
/// way in, and left out if `were_guessed`.
void settle_goals(Scene& scene, bool were_guessed, Notes& notes);

/// A box of this size on the spot's floor in a side view, and otherwise round its middle.
Box fitted_in(const Box& spot, Vec2 size, bool side_view);

/// Moves the player to the nearest place that is free, and with `lands` down onto any floor.
void free_player(Scene& scene, bool lands, Notes& notes);

/// Lifts each ball and crate that is no more than `most` into a wall out of it. It would fall through.
void lift_sunk_bodies(Scene& scene, std::int32_t most, Notes& notes);

/// Whether a wall or a ladder is anywhere under the player.
bool has_floor(const Scene& scene);

/// Gives each body an id and a name of its own.
void name_bodies(Scene& scene);

/// By each object's number: the box round the bodies that came of it.
std::map<std::int32_t, Box> bounds_by_object(const Scene& scene);
/// Tells each kept object where its bodies are.
void note_kept_bodies(Scene& scene);

}  // namespace shadowbox
