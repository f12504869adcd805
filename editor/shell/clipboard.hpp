#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

/// The status line says what was done with `verb`.
void copy_selection(Editor& editor, const char* verb = "Copied");
void paste_bodies(Editor& editor);
void copy_key_script(Editor& editor);

}  // namespace shadowbox
