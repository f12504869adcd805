#pragma once

#include <span>

#include "core/sim/state_variable.hpp"

namespace shadowbox {

std::span<const StateVariable> platformer_variables();

}  // namespace shadowbox
