#include "editor/panels/dialogs/dialogs.hpp"

namespace shadowbox {

void link_dialog(Widgets& ui, Prompts& prompts) {
  if (!prompts.game_request) return;
  const Widgets::Scope scope(ui, "link_dialog");
  GameRequest& request = *prompts.game_request;
  ui.text("Link a game", theme::text, Type::strong);
  ui.paragraph(
      "Shadowbox starts your own game, and then steps it, rewinds it, tunes it and checks it. The game needs "
      "one file from "
      "docs/loggers and a few lines, which docs/linking.md gives for pygame, LÖVE, Godot and C.",
      theme::text, Type::body);
  Widgets::space({0, ui.px(4)});
  ui.text("Command, which is run with no shell", theme::muted);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool links = ui.live_text("command", request.command, "python3 main.py");
  ui.text("Folder to run it in", theme::muted);
  links = ui.live_text("folder", request.folder, "") || links;
  if (!request.error.empty()) ui.paragraph(request.error, theme::fault);
  Widgets::space({0, ui.px(8)});
  Widgets::space({});
  Widgets::align_right(ui.px(174));
  links = ui.button("link", {.text = "Link", .lit = true, .width = ui.px(84)}) || links;
  ImGui::SameLine();
  if (ui.button("cancel", {.text = "Cancel", .width = ui.px(84)}) || ui.pressed(key::escape))
    return prompts.game_request.reset();
  if (!links) return;
  GameRequest answered = *std::exchange(prompts.game_request, std::nullopt);
  const Result<void> taken = answered.take(answered);
  if (taken) return;
  answered.error = taken.error().message;
  prompts.game_request = std::move(answered);
}

}  // namespace shadowbox
