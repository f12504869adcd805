#pragma once

#include "core/run/run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// The picture of a phase of a level's parts, of the controller or of a ball. Any other has none here.
void draw_mechanic(Canvas& canvas, const Phase& phase, const Snapshot& snapshot);

}  // namespace shadowbox
