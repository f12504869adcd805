#pragma once

#include "core/search/hunt/hunt.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// Shades where a hunt has been, and hatches where it found no way on.
void draw_hunt(Canvas& canvas, const HuntReport& report, bool is_stale);

}  // namespace shadowbox
