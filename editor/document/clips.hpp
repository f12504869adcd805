// A clip is a part of a level as a scene of its own: what the clipboard holds.
#pragma once

#include "core/scene/edit.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// These bodies, with their tiles and the layers and tilesets of those. A whole level brings its scenery too.
Scene clip_of(const Scene& scene, const Selection& selection);
/// The tiles of a layer in this part of the field. It has no bodies, since pasting the tiles makes them.
Scene clip_of_tiles(const Scene& scene, std::size_t layer, const Box& area);

/// Reads a scene. A single body or a list of them is read too, and may have any of these types.
Result<Scene> parse_clip(std::string_view text, const std::string& folder,
                         std::span<const BodyType> types = {});

/// Round its layers' cells. Absent if it has none.
std::optional<Box> tiled_area_of(const Scene& clip);

}  // namespace shadowbox
