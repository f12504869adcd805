#include "editor/shell/actions/tool_actions.hpp"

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
  return {tool("select", 'V', ToolKind::select, icon::pointer,
               "Click or drag a box to select, drag to move, pull a handle to resize. Click again for the "
               "body beneath"),
          tool("points", 'N', ToolKind::points, icon::points,
               "Drag a body's corners. Drag a dot to add one, double-click one to remove it"),
          tool("polygon", 'P', ToolKind::polygon, icon::polygon,
               "Click each corner of a wall, then the first again or Enter. Backspace takes one back"),
          tool("paint", 'B', ToolKind::paint, icon::brush,
               "Drag to paint walls on the grid; with Shift, a rectangle"),
          tool("erase", 'E', ToolKind::erase, icon::eraser,
               "Drag to erase walls on the grid; with Shift, a rectangle"),
          tool("tiles", 'C', ToolKind::tiles, icon::tiles,
               "Paint the level from a tileset, and arrange its layers"),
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
  TileKit& kit = tools.tiles;
  const auto action = [&](const char* id, const char* label, Shortcut shortcut, const char* icon,
                          const char* help, std::function<void()> run) {
    return Action{id,
                  label,
                  shortcut,
                  only(Mode::edit),
                  std::move(run),
                  [&tools] { return tools.kind() == ToolKind::tiles; },
                  {},
                  icon,
                  help};
  };
  const auto mode = [&](const char* id, const char* label, Key pressed, TileMode chosen, const char* icon,
                        const char* help) {
    Action made = action(id, label, {pressed}, icon, help, [&kit, chosen] { kit.mode = chosen; });
    made.checked = [&tools, chosen] { return tools.kind() == ToolKind::tiles && tools.tiles.mode == chosen; };
    return made;
  };
  const auto turn = [&](const char* id, const char* label, Shortcut shortcut, Turn how, const char* icon) {
    return action(id, label, shortcut, icon, "The selected tiles, or else the brush",
                  [&kit, &editing, how] { editing.change("Turn tiles", kit.turn(editing.scene(), how)); });
  };
  Action terrain = action(
      "terrain", "Terrain", {'T'}, icon::terrain, "Have the tools choose a terrain's edges and corners",
      [&kit, &editing] {
        const Backdrop::Content& content = layers_of(editing.scene().field);
        const Swatch* held = kit.pattern.first();
        if (kit.joins_terrain ||
            (held != nullptr && !content.sheets[held->sheet].traits_at(held->source.min).terrain.empty()))
          return void(kit.joins_terrain = !kit.joins_terrain);
        for (std::uint32_t sheet = 0; sheet < content.sheets.size(); ++sheet) {
          for (const auto& [corner, traits] : content.sheets[sheet].traits) {
            if (!traits.terrain.empty()) return kit.hold_terrain(content, sheet, traits.terrain);
          }
        }
      });
  terrain.checked = [&tools] { return tools.kind() == ToolKind::tiles && tools.tiles.joins_terrain; };
  Action erase =
      action("delete_tiles", "Delete", {key::del}, icon::close, "Erase the selected tiles",
             [&kit, &editing] { editing.change("Erase tiles", kit.erase_selection(editing.scene())); });
  Action copy =
      action("copy_tiles", "Copy", {'C', {.ctrl = true}}, icon::file, "Take the selected tiles as the brush",
             [&kit, &editing] { kit.hold(pattern_in(editing.scene(), kit.layer, *kit.selection)); });
  erase.enabled = copy.enabled = [&tools, &editing] {
    tools.tiles.suit(layers_of(editing.scene().field));
    return tools.kind() == ToolKind::tiles && tools.tiles.selection;
  };
  return {
      mode("brush", "Brush", 'B', TileMode::brush, icon::brush,
           "Drag to paint tiles; with Shift, a rectangle"),
      mode("rectangle", "Rectangle", 'P', TileMode::rectangle, icon::square, "Drag out a rectangle of tiles"),
      mode("fill", "Fill", 'F', TileMode::fill, icon::bucket, "Click to fill all that is joined and alike"),
      mode("eraser", "Eraser", 'E', TileMode::eraser, icon::eraser,
           "Drag to erase tiles; with Shift, a rectangle"),
      mode("eyedropper", "Eyedropper", 'I', TileMode::eyedropper, icon::dropper,
           "Click or drag to take tiles as the brush"),
      mode("select_tiles", "Marquee", 'R', TileMode::select, icon::points,
           "Drag a box round tiles, and then drag that to move them"),
      terrain,
      turn("flip_across", "Flip X", {'X'}, Turn::flip_across, icon::measure),
      turn("flip_down", "Flip Y", {'Y'}, Turn::flip_down, icon::flip_down),
      turn("turn_right", "Turn right", {'Z'}, Turn::clockwise, icon::turn),
      turn("turn_left", "Turn left", {'Z', {.shift = true}}, Turn::anticlockwise, icon::restart),
      copy,
      erase};
}

}  // namespace shadowbox
