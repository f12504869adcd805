#pragma once

// What the field shows about a run, beyond where things are.

#include "editor/debugger/what_if.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// What a phase did and what the next will do: where bodies came from, the swept region, what stopped them.
void draw_phase(Canvas& canvas, const TickRecord& record, std::size_t phase, const Moment& moment);

/// The latest faults up to this moment, less the last few of its tick, which later phases will make.
void draw_faults(Canvas& canvas, const std::vector<Fault>& faults, const Moment& moment,
                 std::ptrdiff_t still_to_come);

/// The jump that the player could make from here, if any.
void draw_jump(Canvas& canvas, const Moment& moment);

/// The pinned run as ghosts, both runs' paths, and where they part.
void draw_what_if(Canvas& canvas, WhatIf& what_if, const Moment& moment, ImageStore& images);

}  // namespace shadowbox
