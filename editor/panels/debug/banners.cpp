#include <fmt/core.h>

#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

struct Banner {
  const char* id = "";
  std::string title;
  std::string text;
  Color color = theme::groove;
  std::vector<std::pair<const char*, Button>> buttons;
  /// Keeps the field still under a text that keeps changing.
  double least_lines = 1;
};

const Button close_button{.icon = icon::close, .tip = "Hide this", .flat = true};

/// Returns the id of the button that was clicked, or nothing.
std::string_view show(Widgets& ui, const Banner& banner) {
  const Widgets::Scope scope(ui, banner.id);
  const Point corner = Widgets::cursor();
  const double width = Widgets::room();
  const Point padding{ui.px(12), ui.px(7)};
  double buttons_width = 0;
  for (const auto& [id, button] : banner.buttons) buttons_width += ui.width_of(button) + ui.px(6);
  const double wrap = std::max(width - 2 * padding.x - buttons_width, ui.px(60));
  // However long a scene's note is, the field keeps its room.
  const double most = std::max(ImGui::GetContentRegionAvail().y * 0.2, ui.px(16));
  const double line = ui.measure("", Type::small).y;
  const double text_height =
      std::min(std::max(ui.measure(banner.text, Type::small, wrap).y, banner.least_lines * line),
               std::floor(most / line) * line);
  const Rect area{corner, corner + Point{width, text_height + ui.px(19) + 2 * padding.y}};
  Widgets::fill(area, banner.color);
  Widgets::fill({{area.min.x, area.max.y - 1}, area.max}, theme::line);
  ui.draw_text(ui.fitted(banner.title, wrap, Type::strong), corner + padding, {}, theme::text, Type::strong);
  ImGui::PushClipRect(to_imgui(area.min), to_imgui(area.max - Point{0, padding.y - 2}), true);
  ui.draw_text(banner.text, corner + padding + Point{0, ui.px(19)}, {}, theme::faded(theme::text, 0.8),
               Type::small, wrap);
  ImGui::PopClipRect();

  std::string_view clicked;
  ImGui::SetCursorScreenPos(to_imgui(
      rounded({area.max.x - buttons_width - ui.px(2), area.centre().y - Widgets::row_height() / 2})));
  for (const auto& [id, button] : banner.buttons) {
    if (ui.button(id, button)) clicked = id;
    ImGui::SameLine();
  }
  ImGui::NewLine();
  ImGui::SetCursorScreenPos(to_imgui(Point{area.min.x, std::round(area.max.y)}));
  return clicked;
}

std::string comparison(Session& session, WhatIf& what_if) {
  const Timeline& timeline = session.playback().timeline();
  if (what_if.summary().empty())
    return "Drag any value on the left, or drag a body to move its start. The same keys are played again at "
           "once.";
  const std::string changes = capitalised(what_if.summary());
  if (const auto parting = what_if.parting())
    return fmt::format("{}. The runs part at tick {}. Dashed: the pinned run.", changes, *parting);
  if (session.working())
    return fmt::format("{}. The same up to tick {} so far…", changes, timeline.computed());
  return fmt::format("{}. Every position is the same on all {}.", changes,
                     counted(std::min(timeline.length(), what_if.pinned().timeline().length()), "tick"));
}

void what_if_banner(Session& session, Widgets& ui, WhatIf& what_if) {
  const auto parting = what_if.parting();
  const std::string_view clicked =
      show(ui, {"what_if",
                "What if…",
                comparison(session, what_if),
                theme::chosen,
                {{"parting",
                  {.text = "Go there",
                   .tip = "Go to the first tick on which the runs differ",
                   .enabled = parting.has_value()}},
                 {"keep", {.text = "Keep", .tip = "Make these changes in the scene"}},
                 {"discard", {.text = "Discard", .tip = "Go back to the pinned run"}}},
                2});
  if (clicked == "parting") session.playback().seek(parting.value_or(0));
  if (clicked == "keep" || clicked == "discard") session.end_what_if(clicked == "keep");
}

}  // namespace

void banners(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  if (WhatIf* what_if = session.what_if()) return what_if_banner(session, ui, *what_if);
  if (session.mode() != Mode::debug) return;
  const About& about = session.scene().about;
  const bool welcomes = bench.preferences().show_welcome && bench.desk.title() == "classic";
  if (!welcomes && (about.note.empty() || bench.panels.note_dismissed)) return;
  Banner banner{"note", about.name, about.note};
  if (welcomes) {
    banner.title = "Things to try";
    banner.text =
        "Push the ball with the arrow keys, and watch the shadows on the rulers. Pause with Space, then step "
        "through the test with the . key. Drag Move step to 36. Presets has short lessons, and Edit builds a "
        "level.";
  }
  if (!about.script.empty()) banner.buttons.emplace_back("show_me", button_for(bench, action("show_me")));
  banner.buttons.emplace_back("close", close_button);
  const std::string_view clicked = show(ui, banner);
  if (clicked == "show_me") bench.show_me();
  if (clicked == "close") {
    bench.panels.note_dismissed = true;
    bench.preferences().show_welcome = bench.preferences().show_welcome && !welcomes;
  }
}

}  // namespace shadowbox
