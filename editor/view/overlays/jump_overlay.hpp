#pragma once

#include "core/run/run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// The jump that the player could make from here, held and running. `in_full` adds those that are tapped or
/// from standing, where they differ. Their labels count in cells of this size, and keep clear of the bodies
/// in view.
void draw_jumps(Canvas& canvas, const Snapshot& snapshot, std::span<const BodyIndex> in_view, Vec2 cell,
                bool in_full);

}  // namespace shadowbox
