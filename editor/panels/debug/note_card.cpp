#include "editor/panels/debug/debug_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <algorithm>
#include <cmath>

namespace shadowbox {

bool note_card(Widgets& ui, const About& about, bool welcomes, const Actions& actions) {
  const Widgets::Scope scope(ui, "note");
  const std::string_view title = welcomes ? "Things to try" : std::string_view(about.name);
  const std::string_view text =
      welcomes
          ? "Push the ball with the arrow keys, and watch its shadows on the rulers. Pause with Space, and "
            "step with the . key. Then drag Move step to 36. Learn has a short course."
          : std::string_view(about.note);
  const Point corner = Widgets::cursor();
  const double padding = ui.px(9);
  const double wrap = std::max(Widgets::room() - 2 * padding, ui.px(60));
  const double heading = Widgets::row_height() + ui.px(8);
  // However long a scene's note is, the sliders keep their room.
  const double whole = ui.measure(text, Type::small, wrap).y;
  const double line = ui.measure("", Type::small).y;
  const double height =
      std::min(whole, std::max(std::floor(ImGui::GetWindowHeight() * 0.3 / line), 1.0) * line);
  const Rect area{corner, corner + Point{Widgets::room(), heading + height + padding}};
  Widgets::fill(area, theme::groove, ui.px(5));

  const Button close{.icon = icon::close, .tip = "Hide this", .flat = true, .width = ui.px(22)};
  Button show = actions.look("show_me");
  if (ui.measure(title, Type::strong).x + ui.width_of(show) + close.width > wrap) show.icon = "";
  const double buttons = close.width + ui.px(4) + (about.script.empty() ? 0 : ui.width_of(show) + ui.px(2));
  ui.draw_text(ui.fitted(title, area.size().x - padding - buttons - ui.px(2), Type::strong),
               corner + Point{padding, heading / 2}, {0, 0.5}, theme::text, Type::strong);
  ImGui::SetCursorScreenPos(to_imgui(Point{area.max.x - buttons, corner.y + ui.px(4)}));
  if (!about.script.empty()) {
    actions.button(ui, "show_me", show);
    ImGui::SameLine(0, static_cast<float>(ui.px(2)));
  }
  const bool closed = ui.button("close", close);

  ImGui::SetCursorScreenPos(to_imgui(corner + Point{0, heading}));
  Widgets::space({area.size().x, height + padding});
  if (height < whole) ui.tip(text);
  ImGui::PushClipRect(to_imgui(area.min), to_imgui(area.max - Point{0, padding - 1}), true);
  ui.draw_text(text, corner + Point{padding, heading}, {}, theme::faded(theme::text, 0.8), Type::small, wrap);
  ImGui::PopClipRect();
  return closed;
}

}  // namespace shadowbox
