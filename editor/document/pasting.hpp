// Puts a clip into a scene.
#pragma once

#include "core/scene/edit.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

struct Pasted {
  Edit edit;
  /// The copies.
  Selection bodies;
};

/// Adds unlocked, visible copies, this far from the originals or as near to that as their tiles' cells allow.
/// Tiles go on the scene's layer of the same name, which is added if there is none, and so is their tileset.
/// A copy of a map's object knows which.
Result<Pasted> paste_clip(const Scene& scene, const Scene& clip, Vec2 offset);

/// An offset that puts a copy next to the original: one cell of the grid away, or with tiles right beside it,
/// on a side where it covers no others if there is one.
Vec2 offset_beside(const Scene& scene, const Scene& clip, std::int32_t grid);

/// Makes a clip from a scene with these layers fit to be pasted into another scene. Where that lacks the
/// map's object that a body came from, an object of its name and role stands in, if there is any.
void relate_pasted(Scene& clip, const Backdrop::Content& source, const Scene& scene);

}  // namespace shadowbox
