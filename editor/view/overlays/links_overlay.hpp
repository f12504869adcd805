// What a level's parts have to do with each other.
#pragma once

#include <span>

#include "core/run/run.hpp"
#include "editor/document/images.hpp"
#include "editor/document/selection.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// The route of each body in view that has one, and a line from each door and goal to each pickup that it
/// still needs. Those of the selection stand out.
void draw_links(Canvas& canvas, const Snapshot& snapshot, std::span<const BodyIndex> in_view,
                const Selection& selection);

/// The selected bodies that travel, as they are after this much play.
void draw_path_ghosts(const Canvas& canvas, const Scene& scene, const Selection& selection, double seconds,
                      ImageStore& images);

/// Whether that draws any.
bool has_path_ghosts(const Scene& scene, const Selection& selection);

}  // namespace shadowbox
