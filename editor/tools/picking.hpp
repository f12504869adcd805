#pragma once

#include "editor/tools/tool.hpp"

namespace shadowbox {

/// Hidden and locked bodies let the pointer through.
inline bool is_pickable(const Body& body) { return !body.hidden && !body.locked; }

/// The bodies under a point, the topmost first. If it is on none, those within reach.
std::vector<BodyId> bodies_at(const ToolContext& context, Point at);

/// The box round the selected bodies that are not locked.
std::optional<Box> selection_bounds(const ToolContext& context);

}  // namespace shadowbox
