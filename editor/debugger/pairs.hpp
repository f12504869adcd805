#pragma once

#include "core/sim/overlaps.hpp"
#include "editor/document/body_finder.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// The two bodies whose projections are shown. The phase may be null.
std::optional<BodyPair> pair_on_show(const Snapshot& snapshot, const BodyFinder& finder,
                                     const Selection& selection, const Phase* phase);

}  // namespace shadowbox
