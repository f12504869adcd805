// Edits of a level as a whole: its bodies, tiles, pictures and map objects together.
#pragma once

#include "core/scene/edit.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// Whether these are what Select all takes of a level that has layers, a player and something else.
bool is_whole_level(const Scene& scene, const Selection& selection);

/// Fails if anything would pass the limits.
Result<Edit> move_level(const Scene& scene, Vec2 by);

/// `anchor` is the part of the field that the level keeps to: on each axis 0 for the start, 1 for the middle
/// and 2 for the end. A level of tiles moves by whole cells. What no longer fits is kept, outside the field.
Result<Edit> resize_field(const Scene& scene, Vec2 size, Vec2 anchor);

/// How much is wholly outside the field.
struct Strays {
  int bodies = 0;
  int tiles = 0;

  bool any() const { return bodies > 0 || tiles > 0; }
  /// "2 bodies and 40 tiles".
  std::string text() const;
};
Strays strays_of(const Scene& scene);
/// Removes that, but for the player and locked bodies.
Edit delete_outside(const Scene& scene);

}  // namespace shadowbox
