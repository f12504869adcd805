#include "editor/panels/edit/edit_panels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadowbox {
namespace {

void tuning_section(Widgets& ui, const BodyParts& parts, const char* id, BodyIndex index) {
  if (index == no_body) return;
  const Widgets::Scope scope(ui, id);
  const Body& body = parts.editing.scene().bodies[index];
  if (!ui.section("section", body.name)) return;
  BodyRows rows(ui, parts, Selection({body.id}));
  is_mover(body.kind) ? rows.mover_position() : rows.property(body_property("position"));
  for (const BodyProperty& property : body_properties()) {
    if (property.tunable) rows.property(property);
  }
}

/// All that a mover carries from one tick to the next, besides where it is.
void state_rows(Widgets& ui, const Snapshot& snapshot, BodyIndex body) {
  const World& world = *snapshot.world;
  if (body == no_body || !world.moves(body)) return;
  ui.paragraph(world.body(body).name, theme::text, Type::strong);
  for (const BodyNumber& variable : snapshot.numbers(body)) {
    if (variable.style == BodyNumber::Style::position) continue;
    const Point corner = Widgets::cursor();
    ui.draw_text(variable.is_users ? variable.name : capitalised(variable.name), corner, {}, theme::muted,
                 Type::small);
    ui.draw_text(variable.text(), corner + Point{Widgets::room(), 0}, {1, 0}, theme::text, Type::small);
    Widgets::space({Widgets::room(), ui.px(12)});
    ui.mark(fmt::format("{}.{}", body == world.player() ? "player" : "other", variable.name));
  }
}

}  // namespace

void tuning_panel(Widgets& ui, const BodyParts& parts) {
  const World& world = *parts.shown.snapshot().world;
  const Selection& selection = parts.shown.selection();
  const BodyIndex player = world.player();
  BodyIndex other = world.pushables().empty() ? no_body : world.pushables()[0];
  for (std::size_t i = std::min<std::size_t>(selection.size(), 2); i-- > 0;) {
    const BodyIndex selected = find_body(world.scene(), selection.ids()[i]);
    if (selected != no_body && selected != player) other = selected;
  }
  tuning_section(ui, parts, "player", player);
  tuning_section(ui, parts, "other", other);
  const Widgets::Scope scope(ui, "state");
  if (player == no_body || !ui.section("section", "State", false)) return;
  for (const BodyIndex body : {player, other}) state_rows(ui, parts.shown.snapshot(), body);
}

}  // namespace shadowbox
