#pragma once

// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.

#include "editor/widgets/actions.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// Tiles the window with all the panels below but the last two.
void layout(Editor& bench, Widgets& ui, bool space_held);

void menu_bar(Editor& bench, Widgets& ui);
void toolbar(Editor& bench, Widgets& ui);
void status_bar(Editor& bench, Widgets& ui);
/// The strips above the field: things to try, the scene's note, the what-if.
void banners(Editor& bench, Widgets& ui);
/// Takes the pointer over the field. Holding Space makes the left button pan.
void field_panel(Editor& bench, Widgets& ui, bool space_held);

void rules_panel(Editor& bench, Widgets& ui);
void scene_panel(Editor& bench, Widgets& ui);
void body_list(Editor& bench, Widgets& ui);
/// Every property of the selection, for Edit mode.
void inspector(Editor& bench, Widgets& ui);
/// Positions and sizes of the player and of the selection or first pushable, for Debug mode.
void tuning_panel(Editor& bench, Widgets& ui);
void pair_panel(Editor& bench, Widgets& ui);
void phases_panel(Editor& bench, Widgets& ui);

/// The tabs below, and their bar.
void bottom_panel(Editor& bench, Widgets& ui);
void timeline_panel(Editor& bench, Widgets& ui);
void plots_panel(Editor& bench, Widgets& ui);
void breakpoints_panel(Editor& bench, Widgets& ui);
void check_panel(Editor& bench, Widgets& ui);
void sweep_panel(Editor& bench, Widgets& ui);
void performance_panel(Editor& bench, Widgets& ui);
void problems_panel(Editor& bench, Widgets& ui);
void history_panel(Editor& bench, Widgets& ui);
void sprite_panel(Editor& bench, Widgets& ui);

void play_screen(Editor& bench, Widgets& ui);
/// Whichever of a question, the file browser, the import dialog and the help window is due.
void dialogs(Editor& bench, Widgets& ui);
void file_browser(Editor& bench, Widgets& ui);
void import_dialog(Editor& bench, Widgets& ui);
void help_window(Editor& bench, Widgets& ui);

/// A button that shows an action's label, icon, state and shortcut.
Button button_for(Editor& bench, const Action& shown);
/// Runs the action if it is clicked.
void action_button(Editor& bench, Widgets& ui, const Action& shown, const Button& look);

}  // namespace shadowbox
