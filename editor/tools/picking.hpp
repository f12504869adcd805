#pragma once

#include "editor/tools/tool.hpp"

namespace shadowbox {

/// Whether the pointer can pick the body somewhere in an area. Hidden and locked bodies let it through.
bool picks(const ToolContext& context, const Body& body, const Box& area);

/// The bodies under a point, the topmost first. If it is on none, those within reach.
std::vector<BodyId> bodies_at(const ToolContext& context, Point at);

/// The box round the selected bodies that are not locked.
std::optional<Box> selection_bounds(const ToolContext& context);

}  // namespace shadowbox
