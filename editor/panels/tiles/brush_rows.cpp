#include <fmt/format.h>
#include "editor/panels/tiles/tile_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

void switch_terrain(TileKit& kit, const Backdrop::Content& content) {
  kit.suit(content);
  const Swatch* held = kit.pattern.first();
  if (kit.joins_terrain ||
      (held != nullptr && !content.sheets[held->sheet].traits_at(held->source.min).terrain.empty())) {
    kit.joins_terrain = !kit.joins_terrain;
    return;
  }
  for (std::uint32_t sheet = 0; sheet < content.sheets.size(); ++sheet) {
    for (const auto& [corner, traits] : content.sheets[sheet].traits) {
      if (!traits.terrain.empty()) return kit.hold_terrain(content, sheet, traits.terrain);
    }
  }
}

}  // namespace

std::vector<Action> brush_actions(TileKit& kit, Editing& editing) {
  const auto mode = [&](const char* id, const char* label, Key pressed, TileMode chosen, const char* icon,
                        const char* help) {
    return Action{id,
                  label,
                  {pressed},
                  only(Mode::edit),
                  [&kit, chosen] { kit.mode = chosen; },
                  {},
                  [&kit, chosen] { return kit.mode == chosen; },
                  icon,
                  help};
  };
  const auto turn = [&](const char* id, const char* label, Shortcut shortcut, Turn how, const char* icon) {
    return Action{id,
                  label,
                  shortcut,
                  only(Mode::edit),
                  [&kit, &editing, how] { editing.change("Turn tiles", kit.turn(editing.scene(), how)); },
                  {},
                  {},
                  icon,
                  "The selected tiles, or else the brush"};
  };
  return {mode("brush", "Brush", 'B', TileMode::brush, icon::brush,
               "Drag to paint what the palette holds; with Shift, a rectangle"),
          mode("rectangle", "Rectangle", 'P', TileMode::rectangle, icon::square,
               "Drag out a rectangle of what the palette holds"),
          mode("fill", "Fill", 'F', TileMode::fill, icon::bucket,
               "Click to flood-fill connected tiles of the same kind"),
          mode("eyedropper", "Eyedropper", 'I', TileMode::eyedropper, icon::dropper,
               "Click or drag to take tiles as the brush"),
          mode("select_tiles", "Marquee", 'R', TileMode::select, icon::points,
               "Drag a box round tiles, and then drag that to move them"),
          {"terrain",
           "Terrain",
           {'T'},
           only(Mode::edit),
           [&kit, &editing] { switch_terrain(kit, layers_of(editing.scene().field)); },
           {},
           [&kit] { return kit.joins_terrain && kit.mode != TileMode::eraser; },
           icon::terrain,
           "Auto-tile: painting chooses a terrain's edges and corners"},
          turn("flip_across", "Flip X", {'X'}, Turn::flip_across, icon::measure),
          turn("flip_down", "Flip Y", {'Y'}, Turn::flip_down, icon::flip_down),
          turn("turn_right", "Turn right", {'Z'}, Turn::clockwise, icon::turn),
          turn("turn_left", "Turn left", {'Z', {.shift = true}}, Turn::anticlockwise, icon::restart)};
}

void brush_rows(Widgets& ui, const TileParts& parts) {
  constexpr int in_a_row = 5;
  const double gap = ui.px(4);
  const double width = std::max(std::floor((Widgets::room() + gap) / in_a_row - gap), 1.0);
  int number = 0;
  for (const Action& action : brush_actions(parts.kit, parts.editing)) {
    if (number++ % in_a_row != 0) ImGui::SameLine(0, static_cast<float>(gap));
    if (ui.button(action.id.c_str(), {.icon = action.icon,
                                      .tip = fmt::format("{}: {}", action.label, action.tip()),
                                      .lit = action.checked && action.checked(),
                                      .width = width}))
      action.run();
  }
}

}  // namespace shadowbox
