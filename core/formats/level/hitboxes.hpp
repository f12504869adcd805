#pragma once

#include "core/formats/class_types.hpp"
#include "core/formats/level/level.hpp"

namespace shadowbox {

/// What the project says of a cell or an object, by its class or else its name. Null if nothing.
const ClassType* class_type_of(const ClassTypes& types, const Traits& traits);

/// Gives the level's objects and tiles the hitboxes of their classes, flipped and turned with them.
void fit_hitboxes(Level& level, const ClassTypes& types);

/// The hitbox in an object of this size, from the object's top left.
Piece hitbox_piece(const ClassType& of_class, Vec2 size);

/// From the point that a hitbox's offset starts at to the top left of the object's picture. It is zero unless
/// the object has just one.
Vec2 picture_offset(const MapObject& object);

}  // namespace shadowbox
