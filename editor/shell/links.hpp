// A scene in the address of the page.
#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

/// A scene and a lesson have links. A recording has none, and nor have the shapes of the free lab.
bool can_copy_link(const Editor& editor);
void copy_link(Editor& editor);

/// Opens `preset=NAME` or `scene=DATA`, once any changes are safe.
void open_link(Editor& editor, std::string_view fragment);

}  // namespace shadowbox
