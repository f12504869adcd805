// Changes to the element of one object, in the map or in a copy of it.
#pragma once

#include "core/formats/tiled/patch/imported_object.hpp"

namespace shadowbox {

/// The same shapes, each this far from the old ones. Absent if the bodies differ in any other way.
std::optional<Vec2> common_move(std::span<const Body* const> old, std::span<Body* const> now);

/// Gives the element the shape and the angle of this body, and returns how far it must then move. Absent,
/// with nothing changed, if such an object cannot have that shape, as when its class has a fixed hitbox.
std::optional<Point> reshape_element(MapText& text, const MapText::Part& element,
                                     const ImportedObject& object, const Body& body,
                                     const ClassTypes& classes);

void move_element(MapText& text, const MapText::Part& element, Point by);

/// Gives a polyline the points of a path that is measured from `start`. Returns whether it is one.
bool set_element_path(MapText& text, const MapText::Part& element, const ImportedObject& line, Vec2 start,
                      const std::vector<Vec2>& path);

/// Writes the values that are new, changed or gone, and returns whether there were any. A property keeps its
/// type if the value suits that.
bool set_element_properties(MapText& text, const MapText::Part& element, const Properties& old,
                            const Properties& now);

}  // namespace shadowbox
