#pragma once

#include "core/sim/world.hpp"
#include "core/sources/recording/tracker.hpp"

namespace shadowbox {

/// A world of a recording's bodies, each at its first figure. Those that were recorded have no art but a
/// colour.
std::shared_ptr<const World> recorded_world(const Tracker& tracker, std::span<const Figure> first);

/// Gives a body a figure's place and shape, to the nearest pixel.
void set_shape(Body& body, const Figure& figure);

}  // namespace shadowbox
