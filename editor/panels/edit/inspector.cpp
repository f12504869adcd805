#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

void show_first_steps(Widgets& ui, const Scene& scene) {
  ui.section("section", "Nothing is selected");
  ui.paragraph("Click a body to see its properties, or drag a box round several.", theme::muted, Type::body);
  if (scene.bodies.size() > 3) return;
  Widgets::space({0, ui.px(4)});
  ui.paragraph("To make a level, pick these in the toolbar:", theme::text, Type::body);
  for (const char* step : {"1.  Player, and click on the field", "2.  Tiles, Paint or Wall, and drag",
                           "3.  Ball or Crate, if there is one to push",
                           "4.  Goal, and any hazards, pickups or lifts", "5.  Play, and Esc to come back"}) {
    ui.paragraph(step, theme::muted, Type::body);
  }
}

}  // namespace

void inspector(Widgets& ui, const BodyParts& parts) {
  const Widgets::Scope scope(ui, "inspector");
  const Scene& scene = parts.editing.scene();
  const Selection& selection = parts.shown.selection();
  if (std::ranges::none_of(selection.ids(), [&](BodyId id) { return find_body(scene, id) != no_body; })) {
    show_first_steps(ui, scene);
  } else if (ui.section("section", subject(scene, selection))) {
    BodyRows rows(ui, parts, selection);
    rows.name();
    rows.kind();
    rows.outline();
    for (const BodyProperty& property : body_properties()) rows.property(property);
  }
  parts.focus.clear();
}

}  // namespace shadowbox
