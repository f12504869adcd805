#include "core/formats/level.hpp"
#include "core/run/figures.hpp"
#include "core/sim/ruleset.hpp"
#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

using ValueType = Parameter::Type;

NumberField field_for(const Parameter& parameter, const Rules& rules) {
  NumberField field{parameter.min, parameter.max, parameter.unit, parameter.type == ValueType::speed};
  field.full = parameter.usual_max;
  if (parameter.type == ValueType::limit) field.none = "no limit";
  const bool drops_fractions = ruleset_of(rules.model).step({.step = 150}) != 150;
  if (field.hundredths) field.grain = drops_fractions ? 100 : (parameter.usual_max > 1000 ? 25 : 2);
  return field;
}

std::optional<std::int32_t> control(Widgets& ui, const Parameter& parameter, const Rules& rules) {
  const std::string id(parameter.key);
  const std::int32_t value = parameter.get(rules);
  if (parameter.type == ValueType::model) {
    const auto picked = ui.choice(id.c_str(), model_names, static_cast<std::size_t>(value));
    return picked ? std::optional{static_cast<std::int32_t>(*picked)} : std::nullopt;
  }
  if (parameter.type == ValueType::flag)
    return ui.checkbox(id.c_str(), "", value != 0) ? std::optional{1 - value} : std::nullopt;
  return ui.number(id.c_str(), value, field_for(parameter, rules));
}

std::string skipping_figures(const World& world, const Scene& scene) {
  if (world.player() == no_body) return "";
  const Body& player = scene.bodies[world.player()];
  const std::int32_t on_x = thinnest_safe_wall(scene.rules, player, Axis::x);
  const std::int32_t on_y = thinnest_safe_wall(scene.rules, player, Axis::y);
  std::string text;
  if (!world.pushables().empty()) {
    const auto step_for = [&](BodyIndex body) { return skipping_step(player, scene.bodies[body]); };
    const BodyIndex smallest = std::ranges::min(world.pushables(), {}, step_for);
    text = fmt::format(" At a step of {} px or more, {} can leap over {} without touching it.",
                       step_for(smallest), player.name, scene.bodies[smallest].name);
  }
  if (world.walls().empty() && !text.empty()) return text;
  if (std::max(on_x, on_y) == 1) return text + " At this step it cannot leap over any wall.";
  return text + fmt::format(" To stop it, a wall must be {} px wide and {} px high.", on_x, on_y);
}

std::string jump_figures(const Rules& rules) {
  const auto jump = free_jump(rules);
  if (!jump) return " The jump does not leave the ground.";
  if (!jump->lands) return " A jump is still in the air after 1,000 ticks.";
  return fmt::format(" A jump is {} px high and reaches {} px, in {}.", jump->height, jump->reach,
                     counted(jump->path.size() - 1, "tick"));
}

/// What the values amount to.
std::string figures(const World& world, const Scene& scene) {
  const Ruleset::Traits traits = ruleset_of(scene.rules.model).traits;
  const std::string speed = rounded_text(pixels_per_second(scene.rules)) + " px a second.";
  if (traits.skips) return speed + skipping_figures(world, scene);
  return speed + (traits.jumps ? jump_figures(scene.rules)
                               : " No solid is ever passed through, but a long step can pass over a goal.");
}

/// The panels show the values of the tick on show, and the run may change them later.
void note_later_changes(Widgets& ui, const Editing& editing, const OnShow& shown) {
  const Scene& now = shown.scene();
  const Scene& last = editing.scene();
  if (&now == &last) return;
  Edit later{.field = last.field, .rules = values_of(last.rules)};
  for (const BodyIndex body : editing.start().world->movers()) {
    if (later.changed.size() < 2 && last.bodies[body] != now.bodies[body])
      later.changed.push_back(last.bodies[body]);
  }
  const std::string changes = changes_text(later, now);
  if (changes.empty()) return;
  ui.paragraph(
      fmt::format("Later in this run: {}. Save keeps that, and a change here brings it forward.", changes),
      theme::touching);
  ui.mark("later");
}

}  // namespace

void rules_panel(Widgets& ui, Editing& editing, const OnShow& shown) {
  const Widgets::Scope scope(ui, "rules");
  if (!ui.section("section", "Rules")) return;
  for (const Parameter& parameter : parameters()) {
    const Rules& rules = shown.scene().rules;
    if (!parameter.applies_to(rules.model)) continue;
    ui.label(parameter.label, parameter.help);
    if (const auto value = control(ui, parameter, rules))
      editing.adjust("Change " + lower_case(parameter.label), [&](const Scene&) {
        return Edit{.rules = {{&parameter, *value}}};
      });
  }
  ui.paragraph(figures(*shown.moment().world, shown.scene()));
  note_later_changes(ui, editing, shown);
}

}  // namespace shadowbox
