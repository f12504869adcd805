#include "core/run/narration.hpp"
#include "editor/panels/debug/debug_panels.hpp"

#include <array>
#include <span>

namespace shadowbox {
namespace {

struct Switch {
  EventKind kind;
  const char* label;
  const char* help;
};

constexpr std::array switches{
    Switch{EventKind::contact_begins, "Contact begins",
           "Two bodies overlap or meet, and did not on the tick before"},
    Switch{EventKind::contact_ends, "Contact ends", "Two bodies that were in contact no longer are"},
    Switch{EventKind::win, "Win", "Every goal is filled"},
    Switch{EventKind::push, "Push", "One body pushes another"},
    Switch{EventKind::blocked, "Blocked move", "A solid stops a move, or has it taken back"},
    Switch{EventKind::edge, "Field edge", "The field's edge stops a body"},
    Switch{EventKind::pickup, "Pickup", "The player touches a pickup"},
    Switch{EventKind::loss, "Loss", "A hazard, the pit or a crush loses the run"},
    Switch{EventKind::crush, "Crush", "A moving wall crushes a body"},
    Switch{EventKind::jump, "Jump", "The player jumps, or a spring launches it"},
    Switch{EventKind::landing, "Landing", "The player comes down on something"},
    Switch{EventKind::kick, "Kick", "The player kicks a ball"},
    Switch{EventKind::bounce, "Bounce", "A ball bounces"},
    Switch{EventKind::tunnel, "Fault: tunnel", "A body passes right through a solid in one tick"},
    Switch{EventKind::overlap, "Fault: overlap",
           "Two solids overlap at the end of a tick, and did not at its start"},
    Switch{EventKind::escape, "Fault: escape", "A body ends a tick outside the field"},
    Switch{EventKind::fall_through, "Fault: fall through",
           "A body sinks through the one-way wall that it stood on"},
    Switch{EventKind::teleport, "Fault: teleport",
           "A body goes much further in one tick than before or after"},
    Switch{EventKind::not_a_number, "Fault: not a number", "A position or a size is NaN or infinite"},
    Switch{EventKind::script, "Fault: script", "The script calls game.fault"},
    Switch{EventKind::note, "Note", "The script calls game.note"}};

std::string scope_text(const Breakpoints& breakpoints, const Scene& scene) {
  std::vector<std::string_view> names;
  for (const BodyId id : breakpoints.bodies) {
    if (const BodyIndex index = find_body(scene, id); index != no_body)
      names.emplace_back(scene.bodies[index].name);
  }
  if (names.empty()) return "For any bodies";
  return names.size() == 1 ? "Only for " + listed(names) : "Only between " + listed(names, "and");
}

void scope_rows(Widgets& ui, Breakpoints& breakpoints, const OnShow& shown) {
  if (ui.checkbox("at_tick", "At tick", breakpoints.tick.has_value())) {
    breakpoints.tick = breakpoints.tick ? std::nullopt : std::optional{shown.cursor().tick() + 10};
  }
  if (breakpoints.tick) {
    ImGui::SameLine();
    const NumberField field{.min = 1, .max = max_ticks, .unit = "", .width = ui.px(90)};
    if (const auto tick = ui.number("tick", static_cast<std::int32_t>(*breakpoints.tick), field))
      breakpoints.tick = static_cast<Tick>(*tick);
  }
  ui.text(scope_text(breakpoints, shown.scene()));
  if (ui.button("selected", {.text = "Selection",
                             .tip = "Stop only for the selected bodies",
                             .enabled = !shown.selection().empty()})) {
    breakpoints.bodies = shown.selection().ids();
  }
  ImGui::SameLine();
  if (ui.button("any", {.text = "Any", .enabled = !breakpoints.bodies.empty()})) breakpoints.bodies.clear();
}

}  // namespace

void breakpoints_panel(Widgets& ui, Breakpoints& breakpoints, const OnShow& shown) {
  constexpr std::size_t rows = 4;
  std::vector<Switch> reported(switches.begin(), switches.end());
  std::erase_if(reported, [events = shown.cursor().abilities().events](const Switch& each) {
    return (events & mask_of(each.kind)) == 0;
  });
  const std::span<const Switch> offered = reported;
  for (std::size_t first = 0; first < offered.size(); first += rows) {
    ImGui::BeginGroup();
    for (const Switch& each : offered.subspan(first, std::min(rows, offered.size() - first))) {
      if (ui.checkbox(std::string(name_of(each.kind)).c_str(), each.label,
                      (breakpoints.events & mask_of(each.kind)) != 0))
        breakpoints.events ^= mask_of(each.kind);
      ui.tip(each.help);
    }
    ImGui::EndGroup();
    ImGui::SameLine(0, static_cast<float>(ui.px(10)));
  }
  ImGui::BeginGroup();
  scope_rows(ui, breakpoints, shown);
  ImGui::EndGroup();
}

}  // namespace shadowbox
