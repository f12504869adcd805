#include "editor/panels/dialogs/dialogs.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

using Lines = std::vector<std::pair<std::string, std::string>>;

/// What is held or dragged, and so is in no table of actions.
std::vector<std::pair<std::string, Lines>> gestures() {
  return {{"Playing",
           {{"Move", "Arrows, WASD"},
            {"Jump", "J, Space in play"},
            {"Jump, with no ladder", "Up"},
            {"Action", "K"},
            {"Gamepad: jump, action", "A, X"},
            {"Gamepad: rewind, restart", "LB, Start"},
            {"Rewind, in play", "hold Backspace"},
            {"Choose keys, paused", "Arrows"}}},
          {"Pointer",
           {{"Zoom", "Wheel"},
            {"Pan", "Right or middle drag"},
            {"Add to the selection", "Shift+click"},
            {"Keep a line or shape", "Shift+drag"},
            {"Do not snap", "Ctrl+drag"},
            {"Nudge, by a cell", "Arrows, with Shift"},
            {"Cancel a drag", "Esc"},
            {"Change a number", "Drag or click"}}}};
}

std::vector<std::pair<std::string, Lines>> all_groups(const Actions& actions) {
  auto groups = gestures();
  for (const ActionGroup& group : actions.groups()) {
    Lines& lines = groups.emplace_back(group.title, Lines{}).second;
    for (const Action& each : group.actions) {
      if (each.shortcut.key != key::none) lines.emplace_back(each.label, each.shortcut.text());
    }
  }
  return groups;
}

}  // namespace

bool help_window(Widgets& ui, const Actions& actions) {
  const Widgets::Scope scope(ui, "help");
  ui.text("Shortcuts", theme::text, Type::strong);
  const Button close{.text = "Close", .width = ui.px(84)};
  Widgets::align_right(close.width);
  const bool closed = ui.button("close", close);

  // Each group goes under the shortest column so far.
  const auto columns = static_cast<std::size_t>(std::max(Widgets::room() / ui.px(230), 1.0));
  const double pitch = (Widgets::room() + ui.px(28)) / static_cast<double>(columns);
  const Point corner = Widgets::cursor();
  std::vector<double> heights(columns, ui.px(4));
  for (const auto& [title, lines] : all_groups(actions)) {
    const auto shortest = std::ranges::min_element(heights);
    const auto at = [&] {
      return corner + Point{pitch * static_cast<double>(shortest - heights.begin()), *shortest};
    };
    ui.draw_text(title, at(), {}, theme::accent_bright, Type::strong);
    *shortest += ui.px(22);
    for (const auto& [label, keys] : lines) {
      ui.draw_text(ui.fitted(label, pitch - ui.px(36) - ui.measure(keys, Type::small).x, Type::small), at(),
                   {}, theme::text, Type::small);
      ui.draw_text(keys, at() + Point{pitch - ui.px(28), 0}, {1, 0}, theme::muted, Type::small);
      *shortest += ui.px(19);
    }
    *shortest += ui.px(14);
  }
  Widgets::space({0, std::ranges::max(heights) - ui.px(14)});
  return closed;
}

}  // namespace shadowbox
