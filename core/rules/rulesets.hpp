#pragma once

#include "core/sim/ruleset.hpp"

namespace shadowbox {

/// Move, then test. Its flaws are kept on purpose: showing them is what the sandbox is for.
const Ruleset& classic_ruleset();
/// Top-down movement that passes through no solid.
const Ruleset& swept_ruleset();
/// Swept movement seen from the side, with gravity and jumping.
const Ruleset& platformer_ruleset();

/// No key, and each key alone.
inline constexpr KeySets straight_keys = key_sets_of({0, 1, 2, 4, 8});

}  // namespace shadowbox
