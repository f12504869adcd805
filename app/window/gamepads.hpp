#pragma once

#include <optional>

#include "editor/widgets/input.hpp"

struct GLFWgamepadstate;

namespace shadowbox {

/// The stick and the cross steer. A jumps, X or B acts, the left bumper rewinds and Start restarts.
Pad pad_of(const GLFWgamepadstate& state);

/// What is held on all of them together. Empty when none is plugged in.
std::optional<Pad> read_gamepads();

}  // namespace shadowbox
