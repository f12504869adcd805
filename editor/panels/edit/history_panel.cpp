#include "editor/panels/edit/edit_panels.hpp"

#include <algorithm>

namespace shadowbox {

void history_panel(Widgets& ui, Editing& editing) {
  const Document& document = editing.history();
  const std::size_t count = document.steps().size();
  std::optional<std::size_t> wanted;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count + 1), static_cast<float>(Widgets::row_height()));
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      const std::size_t done = count - static_cast<std::size_t>(line);  // The newest is on top.
      if (ui.row(std::to_string(done).c_str(), done == document.done(),
                 {std::min(Widgets::room(), ui.px(520)), Widgets::row_height()}))
        wanted = done;
      const Rect area = Widgets::last_item();
      const std::string name =
          done == 0 ? "As opened"
                    : document.steps()[done - 1].name + (done > document.done() ? "  (undone)" : "");
      ui.draw_text(ui.fitted(name, area.size().x - ui.px(12)), {area.min.x + ui.px(8), area.centre().y},
                   {0, 0.5}, done > document.done() ? theme::muted : theme::text);
    }
  }
  ImGui::PopStyleVar();
  if (wanted) editing.go_to(*wanted);
}

}  // namespace shadowbox
