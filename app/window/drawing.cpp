#include "app/window/drawing.hpp"

#include "editor/document/deadline.hpp"

namespace shadowbox {

void draw_frame(EditorFrame& ui, Renderer& renderer, Vec2 size, double screen_scale) {
  ui.frame(to_point(size), screen_scale);
  const Stopwatch watch;
  renderer.draw(ui.picture(), size);
  renderer.draw_over(*ImGui::GetDrawData());
  FrameTimes::note(ui.editor.frame_times.drawing, watch.seconds());
}

std::string window_title(const Editor& editor) {
  return editor.file.title + (editor.editing.document().modified() ? " •" : "") + " – Shadowbox";
}

}  // namespace shadowbox
