#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

/// Tiles the window with the bars and the panels. Holding Space makes the left button pan.
void layout(Editor& editor, Widgets& ui, bool space_held);

// Each is in the file of its name, and fills the current Dear ImGui window.
void menu_bar(Editor& editor, Widgets& ui);
void toolbar(Editor& editor, Widgets& ui);
void status_bar(Editor& editor, Widgets& ui);
/// The tabs below the field, and their bar.
void bottom_panel(Editor& editor, Widgets& ui);

}  // namespace shadowbox
