// The inspector's rows about types.
#include <fmt/core.h>

#include <algorithm>

#include "editor/document/operations.hpp"
#include "editor/document/type_edits.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {
namespace {

Button wide_button(std::string text, std::string tip) {
  return {.text = std::move(text), .tip = std::move(tip), .width = std::max(Widgets::room(), 1.0)};
}

/// The type that all of them have. Null if there is none.
const BodyType* shared_type(const Scene& scene, const std::vector<const Body*>& bodies) {
  const auto name = common(bodies, &Body::type);
  return name && !name->empty() ? find_type(scene, *name) : nullptr;
}

void type_name_row(Widgets& ui, const InspectorParts& parts, const std::string& name) {
  ui.label("Name", "In a map, this is the class of its objects.");

  const auto typed = ui.text_field("name", name);
  if (!typed || trimmed(*typed) == name) return;
  const std::string wanted(trimmed(*typed));
  Editing& editing = parts.body.editing;
  if (wanted.empty()) return parts.body.prompts.tell("Not renamed: a type needs a name", true);
  if (find_type(editing.scene(), wanted) != nullptr)
    return parts.body.prompts.tell("Not renamed: another type is named " + in_quotes(wanted), true);
  editing.change("Rename the type " + name, rename_type(editing.scene(), name, wanted));
  if (find_type(editing.scene(), wanted) != nullptr) parts.tools.hold({nullptr, wanted});
}

void type_buttons(Widgets& ui, const InspectorParts& parts, const std::string& name) {
  Editing& editing = parts.body.editing;
  const Actions& actions = parts.body.actions;
  if (actions["share_type"].enabled())
    actions.button(ui, "share_type", wide_button("Keep for the whole game", actions["share_type"].help));
  const double half = std::floor((Widgets::room() - ui.px(6)) / 2);
  if (ui.button("select", {.text = "Select all", .tip = "Select every body of this type", .width = half})) {
    parts.tools.choose(ToolKind::select);
    for (const Body& body : editing.scene().bodies) {
      if (body.type == name) parts.selection.add(body.id);
    }
  }
  ImGui::SameLine();
  if (ui.button("delete",
                {.text = "Delete type", .tip = "Its bodies stay as they are, with no type", .width = half}))
    editing.change("Delete the type " + name, delete_type(editing.scene(), name));
}

/// The two buttons for some overrides, at the right of a row.
void override_buttons(Widgets& ui, const InspectorParts& parts, std::span<const Override> overrides,
                      const std::string& type, const std::string& what) {
  Editing& editing = parts.body.editing;
  const Selection& selection = parts.selection;
  const Button back{.text = "Reset", .tip = fmt::format("Put back what the type {} has", type)};
  const Button give{.text = "To type",
                    .tip = fmt::format("Give this to the type {}, and so to all its bodies", type),
                    .enabled = selection.size() == 1};
  Widgets::align_right(ui.width_of(back) + ui.width_of(give) + ui.px(6));
  if (ui.button("reset", back)) {
    const Scene& scene = editing.scene();
    editing.change(
        fmt::format("Reset {} of {}", what, subject(scene, selection)),
        change_bodies(scene, selection, [&](Body& body) { body = put_back(scene, body, overrides); }));
  }
  ImGui::SameLine();
  if (ui.button("give", give))
    editing.change(fmt::format("Give {} to the type {}", what, type),
                   give_to_type(editing.scene(), *selection.bodies(editing.scene()).at(0), overrides));
}

}  // namespace

void type_inspector(Widgets& ui, const InspectorParts& parts, std::string name) {
  const Scene& scene = parts.body.editing.scene();
  if (!ui.section("section", "Type " + name)) return;
  const auto count = static_cast<std::size_t>(std::ranges::count(scene.bodies, name, &Body::type));
  ui.paragraph(count == 0 ? "Click the field to place one."
                          : fmt::format("A change here changes its {}.", counted(count, "body", "bodies")));
  type_name_row(ui, parts, name);
  if (find_type(parts.body.editing.scene(), name) == nullptr) return;
  BodyRows rows(ui, parts.body, name);
  rows.kind();
  rows.outline();
  for (const BodyProperty& property : body_properties()) {
    if (can_be_shared(property)) rows.property(property);
  }
  type_buttons(ui, parts, name);
}

void type_row(Widgets& ui, const InspectorParts& parts) {
  Editing& editing = parts.body.editing;
  const Scene& scene = editing.scene();
  const std::vector<const Body*> bodies = parts.selection.bodies(scene);
  if (scene.types.empty() || std::ranges::any_of(bodies, is_made_of_tiles)) return;
  std::vector<std::string_view> names{"none"};
  for (const BodyType& type : scene.types) names.emplace_back(type.name);
  const BodyType* type = shared_type(scene, bodies);
  std::optional<std::size_t> current;
  if (common(bodies, &Body::type))
    current = type == nullptr ? 0 : static_cast<std::size_t>(type - scene.types.data()) + 1;
  if (type != nullptr &&
      ui.label_button("edit_type", {.icon = icon::pencil, .tip = "Change the type, and so all its bodies"}))
    parts.tools.hold({nullptr, type->name});
  ui.label("Type", "A body takes its values from its type, but for those that you change here.");
  const auto picked = ui.choice("type", names, current);
  if (!picked || picked == current) return;
  const BodyType* wanted = *picked == 0 ? nullptr : &scene.types[*picked - 1];
  editing.change(
      "Change the type of " + subject(scene, parts.selection),
      change_bodies(scene, parts.selection, [&](Body& body) { body = retyped(scene, body, wanted); }));
}

void override_rows(Widgets& ui, const InspectorParts& parts) {
  const Scene& scene = parts.body.editing.scene();
  const std::vector<const Body*> bodies = parts.selection.bodies(scene);
  const BodyType* type = shared_type(scene, bodies);
  const Action& make = parts.body.actions["make_type"];
  if (type == nullptr && make.enabled())
    parts.body.actions.button(
        ui, "make_type", wide_button(bodies.size() > 1 ? "Make a type of these" : make.label, make.tip()));
  if (type == nullptr) return;
  const std::string name = type->name;
  const std::vector<Override> overrides = overrides_among(bodies, *type);
  const Widgets::Scope scope(ui, "overrides");
  if (overrides.empty()) return ui.paragraph(fmt::format("All as in the type {}.", name));
  if (!ui.section("section", "Differs from " + name)) return;
  for (std::size_t i = 0; i < overrides.size(); ++i) {
    const Widgets::Scope row(ui, std::to_string(i));
    ui.text(ui.fitted(overrides[i].label(), Widgets::room() - ui.px(134)), theme::accent_bright);
    override_buttons(ui, parts, {&overrides[i], 1}, name, "the " + lower_case(overrides[i].label()));
  }
  if (overrides.size() < 2) return;
  const Widgets::Scope row(ui, "all");
  ui.text("All of these");
  override_buttons(ui, parts, overrides, name, "all the values");
}

}  // namespace shadowbox
