#pragma once

// What the field shows about a run, beyond where things are.

#include "editor/debugger/pinned_run.hpp"
#include "editor/view/canvas.hpp"

namespace shadowbox {

/// What a phase did and what the next will do: where bodies came from, the swept region, what stopped them.
void draw_phase(Canvas& canvas, const TickRecord& record, std::size_t phase, const Snapshot& snapshot);

/// The latest comes first.
void draw_faults(Canvas& canvas, const std::vector<Fault>& faults, const Scene& scene);

/// The pinned run as ghosts, both runs' paths, and where they part.
void draw_what_if(Canvas& canvas, const PinnedRun& what_if, const Snapshot& snapshot, ImageStore& images);

/// Where each body has lately been, if the run can tell, with a dot a row for those that are selected.
void draw_trails(const Canvas& canvas, const RunReader& run, const Snapshot& snapshot,
                 const Selection& selection);

}  // namespace shadowbox
