#pragma once

#include "core/run/run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// The jump that the player could make from here, held and running. `in_full` adds those that are tapped or
/// from standing, where they differ. `cell` is the grid's, in pixels.
void draw_jumps(Canvas& canvas, const Snapshot& snapshot, std::int32_t cell, bool in_full);

}  // namespace shadowbox
