#pragma once

#include "editor/checking/background_search.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// For the body that the prover has on show: dims what it never gets to, and hatches where it is stuck.
void draw_reach(Canvas& canvas, BackgroundSearch& prover);

}  // namespace shadowbox
