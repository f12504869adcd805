#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/panels/dialogs/file_entries.hpp"

#include <algorithm>
#include <functional>

namespace shadowbox {
namespace {

void question(Widgets& ui, Prompts& prompts) {
  const Widgets::Scope scope(ui, "question");
  const Question& asked = prompts.questions.front();
  ui.text(asked.title, theme::text, Type::strong);
  ui.paragraph(asked.text, theme::text, Type::body);
  Widgets::space({0, ui.px(8)});

  std::optional<std::size_t> answer;
  double width = 0;
  const auto look = [&](std::size_t i) {
    return Button{.text = asked.choices[i].label,
                  .lit = i == 0,
                  .width = std::max(ui.width_of({asked.choices[i].label}), ui.px(84))};
  };
  for (std::size_t i = 0; i < asked.choices.size(); ++i) width += look(i).width + ui.px(6);
  Widgets::space({});
  Widgets::align_right(width - ui.px(6));
  for (std::size_t i = 0; i < asked.choices.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (ui.button(asked.choices[i].label.c_str(), look(i))) answer = i;
  }
  if (ui.pressed(key::enter)) answer = 0;
  if (ui.pressed(key::escape)) answer = asked.choices.size() - 1;
  if (answer) prompts.answer(*answer);
}

/// A height of 0 fits the content.
void modal(Widgets& ui, const char* id, bool wanted, Point size, const std::function<void()>& content) {
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return;
  const Point screen = to_point(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(to_imgui(screen * 0.5), ImGuiCond_Always, {0.5, 0.5});
  ImGui::SetNextWindowSize(
      to_imgui(Point{std::min(ui.px(size.x), screen.x * 0.96), std::min(ui.px(size.y), screen.y * 0.94)}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(Point{ui.px(20), ui.px(14)}));
  const bool open = ImGui::BeginPopupModal(
      id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open) return;
  wanted ? content() : ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  ImGuiPort::finish_dimming();
}

}  // namespace

void dialogs(Widgets& ui, const DialogParts& parts) {
  Prompts& prompts = parts.prompts;
  DialogState& state = parts.state;
  const bool asks = !prompts.questions.empty();
  const bool browses = !asks && prompts.file_request.has_value();
  if (!prompts.file_request) state.browser.open = false;
  modal(ui, "question", asks, {480, 0}, [&] { question(ui, prompts); });
  modal(ui, "browser", browses,
        browses && asks_for_images(*prompts.file_request) ? Point{860, 620} : Point{680, 480},
        [&] { file_browser(ui, parts); });
  modal(ui, "import", !asks && !browses && prompts.import, {1200, 700},
        [&] { import_dialog(ui, state.import, prompts, parts.images, parts.host); });
  modal(ui, "link", !asks && !browses && prompts.game_request, {560, 0}, [&] { link_dialog(ui, prompts); });
  modal(ui, "help", !prompts.waiting() && state.help_open, {1240, 660},
        [&] { state.help_open = !help_window(ui, parts.actions); });
}

}  // namespace shadowbox
