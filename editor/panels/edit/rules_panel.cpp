#include <fmt/core.h>

#include "core/rules/classic.hpp"
#include "core/run/figures.hpp"
#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

using ValueType = Parameter::Type;

NumberField field_for(const Parameter& parameter, Model model) {
  NumberField field{parameter.min, parameter.max, parameter.unit, parameter.type == ValueType::speed};
  field.full = parameter.usual_max;
  if (parameter.type == ValueType::limit) field.none = "no limit";
  if (field.hundredths) field.grain = model == Model::classic ? 100 : (parameter.usual_max > 1000 ? 25 : 2);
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
  return ui.number(id.c_str(), value, field_for(parameter, rules.model));
}

std::string classic_figures(const World& world, const Scene& scene) {
  if (world.player() == no_body) return "";
  const Body& player = scene.bodies[world.player()];
  const std::int32_t on_x = thinnest_safe_wall(scene.rules, player, Axis::x);
  const std::int32_t on_y = thinnest_safe_wall(scene.rules, player, Axis::y);
  std::string text =
      std::max(on_x, on_y) == 1
          ? " No wall is thin enough to skip."
          : fmt::format(" Walls need to be {} px wide and {} px high not to be skipped.", on_x, on_y);
  if (world.pushables().empty()) return text;
  const auto step_for = [&](BodyIndex body) { return skipping_step(player, scene.bodies[body]); };
  const BodyIndex smallest = std::ranges::min(world.pushables(), {}, step_for);
  return text + fmt::format(" Skips {} from step {}.", scene.bodies[smallest].name, step_for(smallest));
}

std::string jump_figures(const Rules& rules) {
  const auto jump = free_jump(rules);
  if (!jump) return " The jump does not leave the ground.";
  if (!jump->lands) return " A jump is still in the air after 1,000 ticks.";
  return fmt::format(" A jump is {} px high and reaches {} px, in {}.", jump->height, jump->reach,
                     counted(jump->path.size() - 1, "tick"));
}

/// What the values amount to.
std::string figures(Session& session) {
  const Scene& scene = session.scene();
  const std::string speed = rounded_text(pixels_per_second(scene.rules)) + " px/s.";
  if (scene.rules.model == Model::classic) return speed + classic_figures(*session.shown().world, scene);
  return speed +
         (scene.rules.model == Model::swept ? " Nothing is ever skipped." : jump_figures(scene.rules));
}

/// The panel shows the scene, which a tick in the past may have been played without.
void note_past_rules(Session& session, Widgets& ui) {
  const Rules& then = session.shown().world->rules();
  std::string differing;
  for (const auto& [parameter, value] : values_of(then)) {
    if (value != parameter->get(session.scene().rules))
      differing +=
          fmt::format("{}{} {}", differing.empty() ? "" : ", ", parameter->key, parameter->text(value));
  }
  if (!differing.empty()) ui.paragraph("At this tick the run has " + differing + ".", theme::touching);
}

}  // namespace

void rules_panel(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  const Widgets::Scope scope(ui, "rules");
  if (!ui.section("section", "Rules")) return;
  for (const Parameter& parameter : parameters()) {
    const Rules& rules = session.scene().rules;
    if (!parameter.applies_to(rules.model)) continue;
    ui.label(parameter.label, parameter.help);
    if (const auto value = control(ui, parameter, rules)) {
      session.adjust("Change " + lower_case(parameter.label), [&](const Scene&) {
        return Edit{.rules = {{&parameter, *value}}};
      });
    }
  }
  ui.paragraph(figures(session));
  note_past_rules(session, ui);
}

}  // namespace shadowbox
