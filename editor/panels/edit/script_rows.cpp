#include <fmt/format.h>
#include <cmath>
#include "core/scene/script_code.hpp"
#include "editor/panels/edit/edit_panels.hpp"

namespace shadowbox {

std::optional<double> parameter_control(Widgets& ui, const ScriptParameter& parameter, double value) {
  if (parameter.type == ScriptParameter::Type::flag)
    return ui.checkbox("value", "", value != 0) ? std::optional{1 - value} : std::nullopt;
  constexpr auto one = static_cast<double>(fine_pixel);
  const auto fine = [](double number) { return static_cast<std::int64_t>(std::llround(number * one)); };
  const double full = parameter.max.value_or(4 * std::max(std::abs(parameter.usual), 1.0));
  NumberField field{fine(parameter.min.value_or(-1e9)), fine(parameter.max.value_or(1e9)), parameter.unit,
                    true};
  // A whole number is dragged in whole steps, and may still be typed with a fraction.
  field.grain = parameter.type == ScriptParameter::Type::whole
                    ? fine_pixel
                    : std::max<std::int64_t>(
                          fine(std::pow(10, std::floor(std::log10(std::max(std::abs(full), 1e-4))) - 2)), 1);
  field.full = field.min >= 0 || !parameter.min ? fine(full) : 0;
  const auto changed = ui.wide_number("value", fine(value), field);
  return changed ? std::optional{static_cast<double>(*changed) / one} : std::nullopt;
}

void script_rows(Widgets& ui, const RuleParts& parts) {
  const Rules& rules = parts.shown.scene().rules;
  const std::shared_ptr<const Script::Code> code = rules.script.code;
  for (std::size_t i = 0; code && i < code->parameters.size(); ++i) {
    const ScriptParameter& parameter = code->parameters[i];
    const Widgets::Scope scope(ui, fmt::format("parameter{}", i));
    const Result<double> value = parameter.value_in(parts.shown.scene().rules);
    ui.label(parameter.name, parameter.help);
    const auto changed = parameter_control(ui, parameter, value ? *value : parameter.usual);
    if (!changed) continue;
    parts.editing.adjust("Change " + parameter.name, [&](const Scene& scene) {
      Rules wanted = scene.rules;
      parameter.set(wanted, *changed);
      return Edit{.script_parameters = wanted.parameters};
    });
  }
  ui.label("Script", "The Lua file that holds the rules. Dropping one on the window chooses it too.");
  parts.actions.button(ui, "new_script", {.text = "New…", .tip = parts.actions["new_script"].tip()});
  ImGui::SameLine();
  parts.actions.button(ui, "choose_script", {.text = "Choose…", .tip = parts.actions["choose_script"].tip()});
  if (code && code->failure && parts.shown.mode() == Mode::edit)
    ui.paragraph(code->failure->text(), theme::fault);
}

}  // namespace shadowbox
