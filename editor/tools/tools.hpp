#pragma once

// Each tool's maker. The tool is in the file of its name.

#include "editor/document/things.hpp"
#include "editor/tools/tool.hpp"

#include <memory>

namespace shadowbox {

/// Picks on a press, and hands the drag to one of the four below.
std::unique_ptr<Tool> select_tool();
std::unique_ptr<Tool> move_tool();
std::unique_ptr<Tool> resize_tool();
std::unique_ptr<Tool> turn_tool();
std::unique_ptr<Tool> marquee_tool();

std::unique_ptr<Tool> place_tool(Thing thing);
std::unique_ptr<Tool> path_tool();
std::unique_ptr<Tool> needs_tool();
std::unique_ptr<Tool> polygon_tool();
std::unique_ptr<Tool> points_tool();
std::unique_ptr<Tool> measure_tool();
struct TileKit;
/// Paints and erases, and hands the eyedropper and the marquee to the one below.
std::unique_ptr<Tool> paint_tool(TileKit& kit);
std::unique_ptr<Tool> tile_tool(TileKit& kit);

/// The one body that is selected in Edit mode, if it has a shape and is not locked. Otherwise null.
const Body* lone_body(const ToolContext& context);
std::optional<ToolPreview::Segment> turn_knob(const ToolContext& context);
/// The side that the resize handle under a point pulls: each part is -1, 0 or 1.
std::optional<Vec2> handle_at(const ToolContext& context, Point at);

}  // namespace shadowbox
