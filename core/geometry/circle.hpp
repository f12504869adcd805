// The circle's part of the projection test, with no tolerance.
#pragma once

#include <optional>

#include "core/geometry/projection.hpp"

namespace shadowbox {

// In each of these, at least one of the two shapes is a circle.

bool round_overlap(const Placed& a, const Placed& b);

/// From the circle's centre to the other's centre or nearest corner, in lowest terms with x positive. Absent
/// if that is not slanted.
std::optional<Vec2> round_axis(const Placed& a, const Placed& b);

/// Sets the shadow of each circle on a slanted axis. That of any other shape must be set already.
void cast_round_shadows(const Placed& a, const Placed& b, Projection& projection);

Passage round_passage(const Placed& a, const Placed& b, Vec2 direction);

/// From `a` toward `b` where they are nearest, of any length. They must not overlap.
Vec2 round_normal(const Placed& a, const Placed& b);

}  // namespace shadowbox
