#include "editor/shell/actions/tool_actions.hpp"

#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

struct Choosable {
  ToolKind tool = ToolKind::place;
  Kind kind = Kind::wall;
  Variety variety = Variety::plain;
};

Action tool_action(Toolbox& tools, std::string_view id, std::string label, Key pressed, Choosable what,
                   const char* icon, const char* help) {
  return {std::string(id),
          std::move(label),
          {pressed},
          only(Mode::edit),
          [&tools, what] { tools.choose(what.tool, what.kind, what.variety); },
          {},
          [&tools, what] {
            return tools.kind() == what.tool && tools.placed() == what.kind &&
                   tools.variety() == what.variety;
          },
          icon,
          help};
}

}  // namespace

std::vector<Action> tool_actions(Toolbox& tools) {
  const auto tool = [&](const char* id, Key pressed, ToolKind kind, const char* icon, const char* help) {
    return tool_action(tools, id, capitalised(id), pressed, {kind}, icon, help);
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
  return {tool("select", 'V', ToolKind::select, icon::pointer,
               "Click or drag a box to select, drag to move, pull a handle to resize. Click again for the "
               "body beneath"),
          painting("paint", 'B', false, icon::brush,
                   "Drag to paint tiles or plain walls; with Shift, a rectangle"),
          painting("erase", 'E', true, icon::eraser,
                   "Drag to erase walls and tiles as you see them; with Shift, a rectangle"),
          tool("polygon", 'P', ToolKind::polygon, icon::polygon,
               "Click each corner of a wall, then the first again or Enter. Backspace takes one back"),
          tool("points", 'N', ToolKind::points, icon::points,
               "Drag a body's corners. Drag a dot to add one, double-click one to remove it"),
          tool("path", 'H', ToolKind::path, icon::path,
               "Click a wall, hazard or pickup, then each place that it goes to; its start makes a loop. "
               "Drag a stop, or double-click to remove it"),
          tool("needs", 'R', ToolKind::needs, icon::key,
               "Click a wall or a goal, then each pickup that it needs"),
          tool("measure", 'M', ToolKind::measure, icon::measure, "Drag to measure a distance")};
}

std::vector<Action> body_actions(Toolbox& tools) {
  const auto plain = [&](Kind kind) {
    const KindRow& row = row_of(kind);
    return tool_action(tools, row.name, capitalised(row.name), row.tool_key, {ToolKind::place, kind},
                       row.icon, row.tool_help);
  };
  const auto wall = [&](const char* id, const char* label, Key pressed, Variety variety, const char* icon,
                        const char* help) {
    return tool_action(tools, id, label, pressed, {ToolKind::place, Kind::wall, variety}, icon, help);
  };
  std::vector<Action> actions;
  for (std::size_t i = 0; i < kind_rows.size(); ++i) {
    const auto kind = static_cast<Kind>(i);
    actions.push_back(plain(kind));
    if (kind == Kind::ball) {
      actions.push_back(tool_action(
          tools, "football", "Football", 'K', {ToolKind::place, kind, Variety::round}, icon::round,
          "Click to place a round ball. The first one also sets a kick, friction and a bounce"));
    }
    if (kind != Kind::wall) continue;
    actions.insert(actions.end(),
                   {wall("one_way", "One-way", '5', Variety::one_way, icon::arrow_up,
                         "Drag out a platform that is solid only from above"),
                    wall("lift", "Lift", 'T', Variety::lift, icon::lift,
                         "Drag out a wall that moves. The Path tool says where"),
                    wall("spring", "Spring", 'S', Variety::spring, icon::spring,
                         "Click to place a wall that launches the player"),
                    wall("door", "Door", 'D', Variety::door, icon::door,
                         "Drag out a wall that goes once the pickups are taken. The Needs tool says which")});
  }
  return actions;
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
