#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

void copy_selection(Editor& editor);
void paste_bodies(Editor& editor);
void copy_key_script(Editor& editor);

}  // namespace shadowbox
