#include "editor/shell/actions/tool_actions.hpp"

#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

std::vector<Action> tool_actions(Toolbox& tools) {
  const auto tool = [&](const char* id, Key pressed, ToolKind kind, const char* icon, const char* help) {
    return Action{id,
                  capitalised(id),
                  {pressed},
                  only(Mode::edit),
                  [&tools, kind] { tools.choose(kind); },
                  {},
                  [&tools, kind] { return tools.kind() == kind; },
                  icon,
                  help};
  };
  const auto painting = [&](const char* id, Key pressed, bool erases, const char* icon, const char* help) {
    Action made = tool(id, pressed, ToolKind::paint, icon, help);
    made.run = [&tools, erases] {
      tools.choose(ToolKind::paint);
      tools.tiles.mode = erases ? TileMode::eraser : TileMode::brush;
    };
    made.checked = [&tools, erases] {
      return tools.kind() == ToolKind::paint && (tools.tiles.mode == TileMode::eraser) == erases;
    };
    return made;
  };
  return {
      tool("select", 'V', ToolKind::select, icon::pointer,
           "Drag to select or move, a handle to resize, the knob to turn. Click again for what is beneath"),
      painting("paint", 'B', false, icon::brush,
               "Drag to paint tiles or plain walls; with Shift, a rectangle"),
      painting("erase", 'E', true, icon::eraser,
               "Drag to erase walls and tiles as you see them; with Shift, a rectangle"),
      tool("polygon", 'P', ToolKind::polygon, icon::polygon,
           "Click each corner of a wall, then the first again or Enter. Backspace takes one back"),
      tool("points", 'N', ToolKind::points, icon::points,
           "Drag a body's corners. Drag a dot to add one, double-click one to remove it"),
      tool("path", 'H', ToolKind::path, icon::path,
           "Click a wall, hazard or pickup, then each waypoint; a click on its start makes a loop. "
           "Drag a waypoint, or double-click to remove it"),
      tool("needs", 'R', ToolKind::needs, icon::key,
           "Click a wall or a goal, then each pickup that it needs"),
      tool("measure", 'M', ToolKind::measure, icon::measure, "Drag to measure a distance")};
}

std::vector<Action> tile_actions(Toolbox& tools, Editing& editing) {
  std::vector<Action> actions = brush_actions(tools.tiles, editing);
  const auto is_painting = [&tools] { return tools.kind() == ToolKind::paint; };
  for (Action& action : actions) {
    action.enabled = is_painting;
    if (action.checked)
      action.checked = [is_painting, is_on = action.checked] { return is_painting() && is_on(); };
  }
  return actions;
}

}  // namespace shadowbox
