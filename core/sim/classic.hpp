#pragma once

#include "core/sim/stage.hpp"

namespace shadowbox {

/// Move, then test. Its flaws are kept on purpose: showing them is what the sandbox is for.
void tick_classic(Stage& stage, Keys keys);

/// The step in whole pixels.
inline std::int32_t classic_step(const Rules& rules) { return std::max(rules.step / 100, 1); }

}  // namespace shadowbox
