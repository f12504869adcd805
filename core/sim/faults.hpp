#pragma once

#include "core/sim/tick_context.hpp"

namespace shadowbox {

// Both do nothing unless the context has a log.

/// Reports each solid that a body passed right through on a leg that has just ended. The leg runs along
/// `axis`, from the coordinate `from` to where the body is now.
void find_tunnels(TickContext& context, BodyIndex body, Axis axis, std::int32_t from);

/// Reports the overlaps and escapes that the tick ends with and did not begin with.
void find_overlaps_and_escapes(TickContext& context);

}  // namespace shadowbox
