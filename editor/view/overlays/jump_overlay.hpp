#pragma once

#include "core/run/run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// The jumps that the player could make from here: held and tapped, running and standing, where those differ.
/// `cell` is the grid's, in pixels.
void draw_jumps(Canvas& canvas, const Moment& moment, std::int32_t cell);

}  // namespace shadowbox
