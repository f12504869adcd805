#include <fmt/format.h>

#include "editor/panels/debug/debug_panels.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

void link_status(Widgets& ui, const LinkedRun& run) {
  ui.paragraph(command_line(run.request().launch.command), theme::text, Type::body);
  const double waited = run.seconds_waited();
  if (const auto& failure = run.failure()) {
    ui.paragraph(fmt::format("{}  {}.", icon::warning, capitalised(failure->message)), theme::fault);
    ui.paragraph(run.computed() > 0 ? "Its run is kept. Restart plays the same keys again."
                                    : "What it printed is on Shadowbox's standard error.");
  } else if (!run.is_connected()) {
    ui.paragraph(
        waited < 5 ? "Starting the game…" : "The game has not connected. Does it call the adapter's link?",
        theme::touching);
  } else if (waited > 1) {
    ui.paragraph(fmt::format("Waiting for the game, for {:.0f} s.", waited), theme::touching);
  } else {
    ui.paragraph(run.greeting()->saves ? "Linked. It rewinds by saved states."
                                       : "Linked. It rewinds by playing again.");
  }
  ui.mark(run.failure() ? "gone" : (run.is_connected() ? "linked" : "starting"));
  if (!run.warning().empty()) ui.paragraph(run.warning(), theme::touching);
}

void level_row(Widgets& ui, GameLink& link, const std::vector<std::string>& levels) {
  std::vector<std::string_view> names{"Default"};
  names.insert(names.end(), levels.begin(), levels.end());
  const auto chosen = std::ranges::find(levels, link.run().level());
  ui.label("Level");
  const auto picked = ui.choice(
      "level", names, chosen == levels.end() ? 0 : 1 + static_cast<std::size_t>(chosen - levels.begin()));
  if (picked) link.new_run(*picked == 0 ? "" : levels[*picked - 1]);
}

void game_parameters(Widgets& ui, GameLink& link, const std::vector<ScriptParameter>& parameters) {
  if (!ui.section("parameters", "Parameters")) return;
  const ParameterValues values = link.values();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ScriptParameter& parameter = parameters[i];
    const Widgets::Scope scope(ui, fmt::format("parameter{}", i));
    const auto given = values.find(parameter.name);
    ui.label(parameter.name, parameter.help);
    if (const auto changed =
            parameter_control(ui, parameter, given == values.end() ? parameter.usual : given->second))
      link.set_parameter(parameter.name, *changed);
  }
}

}  // namespace

void link_panel(Widgets& ui, const LinkParts& parts) {
  const Widgets::Scope scope(ui, "link");
  GameLink& link = parts.link;
  const std::optional<Greeting> greeting =
      link.run().greeting() != nullptr ? std::optional{*link.run().greeting()} : std::nullopt;
  if (ui.section("section", "Linked game")) {
    link_status(ui, link.run());
    parts.actions.button(ui, "new_run", parts.actions.look("new_run"));
    ImGui::SameLine();
    parts.actions.button(ui, "link_game", {.text = "Change…", .tip = "Link a game by another command"});
    if (greeting && !greeting->levels.empty()) level_row(ui, link, greeting->levels);
  }
  if (greeting && !greeting->parameters.empty()) game_parameters(ui, link, greeting->parameters);
  recorded_faults(ui, parts.rows, *link.run().recorded());
  LinkRequest request = link.run().request();
  if (auto options = layout_rows(ui, parts.rows, request.recording, link.offer(), request.launch.folder)) {
    request.recording = *std::move(options);
    link.restart(std::move(request));
  }
  recorded_bodies(ui, parts.rows);
}

}  // namespace shadowbox
