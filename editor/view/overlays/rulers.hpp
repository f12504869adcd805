#pragma once

// The rulers along the top and the left, which are the two axes: bodies cast their shadows on them.

#include "core/run/run.hpp"
#include "core/sim/overlaps.hpp"
#include "editor/view/canvas.hpp"

#include <span>

namespace shadowbox {

/// What is left of an area for the field, once the rulers have their room.
Rect inside_rulers(const Rect& area, double scale);

/// `area` holds the rulers and the camera's viewport. The bodies in view, and the pair, cast their shadows.
void draw_rulers(const Canvas& canvas, const Rect& area, const Snapshot& snapshot,
                 std::span<const BodyIndex> in_view, std::optional<BodyPair> pair);

}  // namespace shadowbox
