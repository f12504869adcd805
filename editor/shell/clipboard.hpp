#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

/// The status line says what was done with `verb`.
/// Whether the marquee holds tiles. They then stand in for the selected bodies.
bool has_selected_tiles(Editor& editor);
/// "tiles", "ball" or "3 bodies", for naming a step.
std::string selected_things(Editor& editor);

void copy_selection(Editor& editor, const char* verb = "Copied");
void paste_clipboard(Editor& editor);
void duplicate_selection(Editor& editor);
void copy_key_script(Editor& editor);

}  // namespace shadowbox
