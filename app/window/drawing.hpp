// What a desktop's window and a page both do to show the editor.
#pragma once

#include "app/gl/renderer.hpp"
#include "editor/shell/editor_frame.hpp"

namespace shadowbox {

/// Runs one frame, and draws it into the current framebuffer, which has this size.
void draw_frame(EditorFrame& ui, Renderer& renderer, Vec2 size, double screen_scale);

std::string window_title(const Editor& editor);

}  // namespace shadowbox
