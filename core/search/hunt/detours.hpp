#pragma once

#include "core/search/replay.hpp"

namespace shadowbox {

/// Cuts out stretches of an example after which the player is back within `side_of_place` of where it was,
/// the longest first. A hunt's keys wander, and this takes far fewer plays than trying every stretch.
void cut_detours(Trial& trial, Example& example, double side_of_place, const std::function<bool()>& has_time);

}  // namespace shadowbox
