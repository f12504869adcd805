#include "core/formats/level/level.hpp"
#include "core/run/measures.hpp"
#include "editor/document/feels.hpp"
#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/panels/edit/rule_readouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "core/scene/models.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

using ValueType = Parameter::Type;

using Group = Parameter::Group;

NumberField field_for(const Parameter& parameter, const Rules& rules, const Preferences& preferences) {
  NumberField field{parameter.when_absent.empty() ? parameter.min : Parameter::absent, parameter.max,
                    parameter.unit, parameter.type == ValueType::fine};
  field.full = parameter.usual_max;
  // The more ticks a second, the shorter the steps that are of use.
  if (parameter.key == "step")
    field.full = std::clamp(field.full * 10 / rules.tick_rate, field.full / 4, field.full);
  field.none = parameter.when_absent;
  const bool drops_fractions = traits_of(rules.model).has_whole_steps;
  const FineSpeed grain =
      parameter.usual_max > 10 * fine_pixel ? 2500 : (parameter.usual_max > fine_pixel ? 200 : 100);
  if (field.fine) field.grain = drops_fractions ? fine_pixel : grain;
  return with_seconds(field, rules.tick_rate, preferences.speeds_by_the_second);
}

std::optional<std::int64_t> control(Widgets& ui, const Parameter& parameter, const RuleParts& parts) {
  const Rules& rules = parts.shown.scene().rules;
  const std::string id(parameter.key);
  const std::int64_t value = parameter.get(rules);
  if (parameter.type == ValueType::word) {
    const auto picked = ui.choice(id.c_str(), parameter.words, static_cast<std::size_t>(value));
    return picked ? std::optional{static_cast<std::int64_t>(*picked)} : std::nullopt;
  }
  if (parameter.type == ValueType::flag)
    return ui.checkbox(id.c_str(), "", value != 0) ? std::optional{1 - value} : std::nullopt;
  return ui.wide_number(id.c_str(), value, field_for(parameter, rules, parts.preferences));
}

void feel_row(Widgets& ui, const RuleParts& parts) {
  const Scene& scene = parts.shown.scene();
  const BodyIndex player = parts.shown.snapshot().world->player();
  const std::int32_t height =
      player == no_body ? row_of(Kind::player).usual_size.y : scene.bodies[player].shape.bounds().size().y;
  std::vector<std::string_view> names(feel_names.begin(), feel_names.end());
  std::size_t current = 0;
  while (current < names.size() && with_feel(scene.rules, current, height) != scene.rules) ++current;
  if (current == names.size()) names.emplace_back("your own");
  ui.label("Feel",
           "A starting point for running and jumping, scaled to the player's height and the tick rate.");
  const auto picked = ui.choice("feel", names, current);
  if (picked && *picked < feel_names.size()) {
    parts.editing.change(
        fmt::format("Make it feel {}", feel_names[*picked]),
        without_repeats({.rules = values_of(with_feel(scene.rules, *picked, height))}, scene));
  }
}

void units_row(Widgets& ui, Preferences& preferences) {
  static constexpr std::array<std::string_view, 2> units{"pixels a tick", "pixels a second"};
  ui.label("Speeds in",
           "How speeds are shown and typed. Either can also be typed with its unit, as in 180/s or 3/tick.");
  if (const auto picked = ui.choice("units", units, preferences.speeds_by_the_second ? 1 : 0))
    preferences.speeds_by_the_second = *picked == 1;
}

/// Each sets `jump` and `gravity`, and keeps the other as it is.
void jump_shape_rows(Widgets& ui, const RuleParts& parts) {
  const auto row = [&](const char* id, const char* label, const char* help, std::int32_t JumpShape::*part,
                       const NumberField& field) {
    const JumpShape shown = jump_shape(parts.shown.scene().rules).value_or(JumpShape{});
    ui.label(label, help);
    const auto value = ui.number(id, shown.*part, field);
    if (!value) return;
    parts.editing.adjust("Change the jump's " + lower_case(label), [&](const Scene& scene) {
      JumpShape wanted = jump_shape(scene.rules).value_or(JumpShape{});
      wanted = {std::max(wanted.height, 1), std::max(wanted.ticks_to_top, 1)};
      wanted.*part = *value;
      const Rules rules = with_jump_shape(scene.rules, wanted);
      Edit edit{.rules = {{find_parameter("gravity"), rules.gravity.fine()},
                          {find_parameter("jump"), rules.jump.fine()}}};
      const auto keep_in_step = [&](const char* key, std::optional<FineSpeed> old, TickSpeed Rules::*with) {
        if (old && (scene.rules.*with).fine() > 0)
          edit.rules.push_back(
              {find_parameter(key),
               std::min(*old * (rules.*with).fine() / (scene.rules.*with).fine(), max_nudged_speed)});
      };
      keep_in_step("fall_gravity", scene.rules.fall_gravity, &Rules::gravity);
      keep_in_step("jump_cut", scene.rules.jump_cut, &Rules::jump);
      return edit;
    });
  };
  row("height", "Height", "How high a held jump goes. It sets Jump and Gravity, and keeps the time.",
      &JumpShape::height, {.min = 1, .max = 10'000, .full = 240});
  row("time_to_top", "Time to top",
      "How long a held jump rises. It sets Jump and Gravity, and keeps the height.", &JumpShape::ticks_to_top,
      {.min = 1, .max = 1000, .unit = "ticks", .full = 60, .tick_rate = parts.shown.scene().rules.tick_rate});
}

void rule_group(Widgets& ui, const RuleParts& parts, Group group, const char* id, std::string_view title) {
  const Rules& rules = parts.shown.scene().rules;
  bool is_used = false;
  const Rules usual = usual_rules(rules.model);
  bool in_use = false;
  bool any_in_use = false;
  for (const Parameter& rule : parameters()) {
    if (rule.group == Group::main || rule.group == Group::level || !is_read(rule, rules)) continue;
    const bool is_set = !rule.is_default(rules) && rule.get(rules) != rule.get(usual);
    is_used = is_used || rule.group == group;
    in_use = in_use || (is_set && rule.group == group);
    any_in_use = any_in_use || is_set;
  }
  ImGui::PushID(static_cast<int>(parts.editing.openings()));  // Each scene starts with its own groups open.
  const bool open = is_used && ui.group(id, title, in_use || (group == Group::jump && !any_in_use));
  ImGui::PopID();
  if (!open) return;
  if (!traits_of(rules.model).is_built_in) return rule_rows(ui, parts, group);
  if (group == Group::jump) jump_shape_rows(ui, parts);
  rule_rows(ui, parts, group);
  const Rules& now = parts.shown.scene().rules;
  const std::string figures =
      group == Group::jump
          ? jump_readout(now, parts.preferences.grid)
          : (group == Group::run ? run_readout(now) : (group == Group::ball ? ball_readout(now) : ""));
  if (!figures.empty()) ui.paragraph(figures);
}

/// The panels show the values of the tick on show, and the run may change them later.
void note_later_changes(Widgets& ui, const Editing& editing, const OnShow& shown) {
  const Scene& now = shown.scene();
  const Scene& last = editing.scene();
  if (&now == &last) return;
  Edit later{.field = last.field, .script_parameters = last.rules.parameters, .rules = values_of(last.rules)};
  for (const BodyIndex body : editing.start().world->movers()) {
    if (later.changed.size() < 2 && last.bodies[body] != now.bodies[body])
      later.changed.push_back(last.bodies[body]);
  }
  const std::string changes = changes_text(later, now);
  if (changes.empty()) return;
  ui.paragraph(fmt::format("Later in this run: {}. Save keeps those later values. A change here applies them "
                           "from this tick on.",
                           changes),
               theme::touching);
  ui.mark("later");
}

}  // namespace

void rule_rows(Widgets& ui, const RuleParts& parts, Parameter::Group group) {
  for (const Parameter& parameter : parameters()) {
    if (parameter.group != group || !is_read(parameter, parts.shown.scene().rules)) continue;
    ui.label(parameter.label, fmt::format("{}\nIn a file: {}", parameter.help, parameter.key));
    if (const auto value = control(ui, parameter, parts))
      parts.editing.adjust("Change " + lower_case(parameter.label), [&](const Scene&) {
        return Edit{.rules = {{&parameter, *value}}};
      });
  }
}

void rules_panel(Widgets& ui, const RuleParts& parts) {
  const Widgets::Scope scope(ui, "rules");
  if (!ui.section("section", "Rules", parts.shown.mode() != Mode::edit)) return;
  rule_rows(ui, parts, Group::main);
  if (traits_of(parts.shown.scene().rules.model).has_momentum) {
    feel_row(ui, parts);
    units_row(ui, parts.preferences);
  }
  !traits_of(parts.shown.scene().rules.model).is_built_in
      ? script_rows(ui, parts)
      : ui.paragraph(step_readout(*parts.shown.snapshot().world, parts.shown.scene()));
  note_later_changes(ui, parts.editing, parts.shown);
  rule_group(ui, parts, Group::run, "run_group", "Run");
  rule_group(ui, parts, Group::jump, "jump_group", "Jump");
  rule_group(ui, parts, Group::assists, "assists_group", "Assists");
  rule_group(ui, parts, Group::walls, "walls_group", "Walls");
  rule_group(ui, parts, Group::ball, "ball_group", "Ball");
}

}  // namespace shadowbox
