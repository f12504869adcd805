#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

/// Every action, by group. None may be run before the editor is whole.
std::vector<ActionGroup> action_table(Editor& editor);

/// Whether an action does no more than look.
bool needs_no_scene(const Action& action);

/// Whether it acts on a linked game, besides those.
bool suits_a_game(const Action& action);
/// Whether it is on offer while the lab has the window.
bool suits_the_lab(const Action& action);

}  // namespace shadowbox
