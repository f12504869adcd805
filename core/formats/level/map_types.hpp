#pragma once

// Makes a scene's types of a map's classes, templates and entities.

#include "core/formats/class_types.hpp"
#include "core/formats/level/casting.hpp"

namespace shadowbox {

/// Gives each object the name of its type: its class, or else its template's. Templates that share a class
/// are types of their own, unless the project has that class.
void name_types(Level& level, const ClassTypes& classes);

/// A plain body with this role. A spring suits the rules, and a door needs every pickup.
Body body_in_role(Role role, Vec2 size, const Rules& rules);

/// Gives the bodies what the project says of their classes, but for the role and the hitbox, which they have.
void follow_classes(Scene& scene, const ClassTypes& classes, Notes& notes);

/// Adds a type for each name that the bodies have, with the values that most of them share.
void gather_types(Scene& scene);

/// Adds the project's classes and the level's entities that this level has no body of, where their role is
/// known.
void add_unused_types(Scene& scene, const Level& level, const ClassTypes& classes, GivenRoles& given,
                      Vocabulary* guesses);

}  // namespace shadowbox
