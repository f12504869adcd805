#pragma once

#include "editor/view/canvas.hpp"

namespace shadowbox {

/// Shows the projection test on the field: guide lines to the rulers, the shared bands, the intersection,
/// each slanted axis with both shadows on it, the gap that separates the two, and the push-out of `a`.
void draw_pair(Canvas& canvas, const PairView& view, bool with_push_out);

}  // namespace shadowbox
