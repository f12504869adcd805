#include "editor/document/operations.hpp"
#include "editor/panels/edit/edit_panels.hpp"

#include <algorithm>

namespace shadowbox {
namespace {

void show_first_steps(Widgets& ui) {
  if (!ui.section("steps", "To make a level")) return;
  for (const char* step : {"1.  Paint the ground (B)", "2.  Pick Player on the left, and click",
                           "3.  Add a Goal, and any other things", "4.  Play (F5), and Esc to come back"}) {
    ui.paragraph(step, theme::muted);
  }
}

}  // namespace

void inspector(Widgets& ui, const InspectorParts& parts) {
  const Widgets::Scope scope(ui, "inspector");
  const Scene& scene = parts.body.editing.scene();
  const Selection selection = parts.selection;
  if (parts.type != nullptr) {
    type_inspector(ui, parts, parts.type->name);
  } else if (std::ranges::none_of(selection.ids(),
                                  [&](BodyId id) { return find_body(scene, id) != no_body; })) {
    if (scene.bodies.size() <= 3) show_first_steps(ui);
  } else if (ui.section("section", subject(scene, selection))) {
    BodyRows rows(ui, parts.body, selection);
    rows.name();
    type_row(ui, parts);
    rows.kind();
    rows.outline();
    for (const BodyProperty& property : body_properties()) rows.property(property);
    override_rows(ui, parts);
  }
  parts.body.focus.clear();
}

}  // namespace shadowbox
