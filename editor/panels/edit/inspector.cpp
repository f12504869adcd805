#include <fmt/core.h>

#include "editor/document/operations.hpp"
#include "editor/panels/edit/body_rows.hpp"

namespace shadowbox {
namespace {

void show_first_steps(Editor& bench, Widgets& ui) {
  ui.section("section", "Nothing is selected");
  ui.paragraph("Click a body to see its properties, or drag a box round several.", theme::muted, Type::body);
  if (bench.session.scene().bodies.size() > 3) return;
  Widgets::space({0, ui.px(4)});
  ui.paragraph("To make a level, pick these in the toolbar:", theme::text, Type::body);
  for (const char* step :
       {"1.  Player, and click on the field", "2.  Paint or Wall, and drag",
        "3.  Ball or Crate, if there is one to push", "4.  Goal", "5.  Play, and Esc to come back"}) {
    ui.paragraph(step, theme::muted, Type::body);
  }
}

void tuning_section(Editor& bench, Widgets& ui, const char* id, const Body& body) {
  const Widgets::Scope scope(ui, id);
  const bool moves = is_mover(body.kind);
  BodyRows rows(bench, ui, Selection({body.id}));
  if (!ui.section("section", body.name)) return;
  rows.start(moves ? "Start" : "Position");
  if (moves && bench.session.what_if() == nullptr) rows.now();
  rows.size();
  rows.behaviour(false);
}

}  // namespace

void inspector(Editor& bench, Widgets& ui) {
  const Widgets::Scope scope(ui, "inspector");
  Session& session = bench.session;
  if (std::ranges::none_of(session.selection.ids(),
                           [&](BodyId id) { return find_body(session.scene(), id) != no_body; })) {
    show_first_steps(bench, ui);
  } else if (ui.section("section", subject(session.scene(), session.selection))) {
    BodyRows rows(bench, ui, session.selection);
    rows.name();
    rows.kind();
    rows.start("Position");
    rows.size();
    rows.behaviour(true);
    rows.art();
    rows.editor_flags();
  }
  bench.panels.focus.clear();
}

void tuning_panel(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  const World& world = *session.shown().world;
  const BodyIndex player = world.player();
  BodyIndex other = world.pushables().empty() ? no_body : world.pushables()[0];
  for (std::size_t i = std::min<std::size_t>(session.selection.size(), 2); i-- > 0;) {
    const BodyIndex selected = find_body(session.scene(), session.selection.ids()[i]);
    if (selected != no_body && selected != player) other = selected;
  }
  if (player != no_body) tuning_section(bench, ui, "player", session.scene().bodies[player]);
  if (other != no_body) tuning_section(bench, ui, "other", session.scene().bodies[other]);
}

}  // namespace shadowbox
