#pragma once

// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.

#include "editor/panels/actions.hpp"
#include "editor/panels/widgets.hpp"

namespace shadowbox {

/// Tiles the window with all the panels below but the last two.
void layout(Workbench& bench, Widgets& ui, bool space_held);

void menu_bar(Workbench& bench, Widgets& ui);
void toolbar(Workbench& bench, Widgets& ui);
void status_bar(Workbench& bench, Widgets& ui);
/// The strips above the field: things to try, the scene's note, the what-if.
void banners(Workbench& bench, Widgets& ui);
/// Takes the pointer over the field. Holding Space makes the left button pan.
void field_panel(Workbench& bench, Widgets& ui, bool space_held);

void rules_panel(Workbench& bench, Widgets& ui);
void scene_panel(Workbench& bench, Widgets& ui);
void body_list(Workbench& bench, Widgets& ui);
/// Every property of the selection, for Edit mode.
void inspector(Workbench& bench, Widgets& ui);
/// Positions and sizes of the player and of the selection or first pushable, for Debug mode.
void tuning_panel(Workbench& bench, Widgets& ui);
void pair_panel(Workbench& bench, Widgets& ui);
void phases_panel(Workbench& bench, Widgets& ui);

/// The tabs below, and their bar.
void bottom_panel(Workbench& bench, Widgets& ui);
void timeline_panel(Workbench& bench, Widgets& ui);
void plots_panel(Workbench& bench, Widgets& ui);
void breakpoints_panel(Workbench& bench, Widgets& ui);
void check_panel(Workbench& bench, Widgets& ui);
void sweep_panel(Workbench& bench, Widgets& ui);
void performance_panel(Workbench& bench, Widgets& ui);
void problems_panel(Workbench& bench, Widgets& ui);
void history_panel(Workbench& bench, Widgets& ui);
void sprite_panel(Workbench& bench, Widgets& ui);

void play_screen(Workbench& bench, Widgets& ui);
/// Whichever of a question, the file browser, the import dialog and the help window is due.
void dialogs(Workbench& bench, Widgets& ui);
void file_browser(Workbench& bench, Widgets& ui);
void import_dialog(Workbench& bench, Widgets& ui);
void help_window(Workbench& bench, Widgets& ui);

/// A button that shows an action's label, icon, state and shortcut.
Button button_for(Workbench& bench, const Action& shown);
/// Runs the action if it is clicked.
void action_button(Workbench& bench, Widgets& ui, const Action& shown, const Button& look);

}  // namespace shadowbox
