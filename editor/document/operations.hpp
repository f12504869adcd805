#pragma once

// What the editor can do to a scene. Each returns an edit and changes nothing.

#include "core/scene/edit.hpp"
#include "editor/document/selection.hpp"

#include <functional>

namespace shadowbox {

/// An empty field, with rules and a background that suit the model.
Scene new_scene(Model model);
/// A body of the kind's usual size, as yet without an id or a name.
Body new_body(Kind kind, Vec2 position);

/// Turns one scene into another by replacing every body.
Edit recast_as(const Scene& scene, const Scene& wanted);
/// The same, but if they have the same cast it holds only what differs.
Edit become(const Scene& scene, const Scene& wanted);

/// Adds bodies on top, giving each an id and a name that is free.
Edit add_bodies(const Scene& scene, std::vector<Body> bodies);
/// The bodies that an edit changes or inserts.
Selection touched_by(const Edit& edit);

Edit change_bodies(const Scene& scene, const Selection& selection, const std::function<void(Body&)>& change);
/// Whatever needs it goes on needing it.
Edit rename_body(const Scene& scene, BodyId id, const std::string& name);
/// These two leave locked bodies alone, and take tiles along. To move all of a level moves its scenery too.
Edit move_bodies(const Scene& scene, const Selection& selection, Vec2 by);
Edit delete_bodies(const Scene& scene, const Selection& selection);

std::vector<Body> copies_of(const Scene& scene, const Selection& selection);

enum class Order : std::uint8_t { first, earlier, later, last };
Edit reorder_bodies(const Scene& scene, const Selection& selection, Order order);

/// Gives a body an outline in field coordinates. If that is concave, the body becomes the first convex piece
/// and copies of it the rest. A body with no id is added.
Result<Edit> shape_body(const Scene& scene, const Body& body, const std::vector<Vec2>& outline);

/// Fills these cells with wall, merged with the plain walls that they touch into few boxes.
Edit paint_walls(const Scene& scene, const std::vector<Box>& cells);
/// Cuts these cells out of box walls, and removes the polygon walls that they overlap. Tiles and their bodies
/// stay.
Edit erase_walls(const Scene& scene, const std::vector<Box>& cells);

/// "step 10 → 36, ball changed": what an edit would do to a scene, or nothing.
std::string changes_text(const Edit& edit, const Scene& scene);
/// "ball" or "3 bodies", for naming a step.
std::string subject(const Scene& scene, const Selection& selection);

}  // namespace shadowbox
