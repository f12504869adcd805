#pragma once

#include "core/sim/tick_context.hpp"

namespace shadowbox {

/// Move, then test. Its flaws are kept on purpose: showing them is what the sandbox is for.
void tick_classic(TickContext& context, Keys keys);

/// Whether the player is inside the field and overlaps no pushable. With no key held it then stays so, since
/// nothing drifts into it: it is not clamped and pushes nothing, so its facing has no effect.
bool is_settled_classic(const World& world, const State& state);

/// The step in whole pixels.
inline std::int32_t classic_step(const Rules& rules) { return std::max(rules.step / 100, 1); }

}  // namespace shadowbox
