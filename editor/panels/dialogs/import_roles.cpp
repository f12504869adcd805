#include <fmt/format.h>
#include <algorithm>

#include "core/formats/level/subjects.hpp"
#include "core/scene/words.hpp"
#include "editor/panels/dialogs/import_parts.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

/// With more, only the names that have a role are listed.
constexpr std::ptrdiff_t most_names = 40;

/// In the order of the roles.
constexpr std::array<std::string_view, role_names.size()> role_labels{
    "player", "ball",   "crate",      "wall",   "goal", "label",        "hazard",
    "pickup", "ladder", "decoration", "spring", "door", "one-way wall", "no body"};

/// What a subject with no role of its own comes to.
std::string_view without_role(const Subject& subject) {
  if (subject.type == Subject::Type::name) return "as its class";
  if (subject.type != Subject::Type::layer) return "as its layer";
  return subject.depth > 0 ? "as its group" : "as its contents";
}

std::string description_of(const Subject& subject) {
  static constexpr std::array<std::string_view, 7> types{"layer", "value", "property", "class",
                                                         "name",  "tag",   "tile"};
  if (subject.cells + subject.objects == 0) return "your choice";
  return fmt::format("{}, {}",
                     subject.alias.empty() ? types[static_cast<std::size_t>(subject.type)] : subject.alias,
                     subject.amount());
}

void choose(const ImportParts& parts, const Subject& subject, std::optional<Role> role) {
  const MapContents& contents = parts.draft.opened.map->contents;
  RoleChanges& changes = parts.draft.options.changes;
  // A layer's own values would otherwise outrank the choice, and it would seem to do nothing.
  for (const Subject& value : contents.subjects) {
    const auto old = contents.roles.find(value.what);
    const bool own = value.type == Subject::Type::value && value.what.starts_with(subject.what + ':');
    if (own && role && old != contents.roles.end() && old->second != Role::ignore &&
        old->second != Role::label)
      changes[value.what] = std::nullopt;
  }
  changes[subject.what] = role;
  if (role) parts.state.last_choice = {subject.type, *role};
}

bool role_row(Widgets& ui, const ImportParts& parts, const Subject& subject, std::size_t place) {
  std::vector<std::string_view> names(role_labels.begin(), role_labels.end());
  const bool inherits = subject.depth > 0 || subject.made_bodies || subject.type != Subject::Type::layer;
  if (inherits) names.push_back(without_role(subject));
  const Widgets::Scope scope(ui, fmt::format("role{}", place));
  const Point corner = Widgets::cursor();
  const Point size{Widgets::room(), ui.px(38)};
  const double control = std::min(ui.px(136), size.x * 0.45);
  const double indent = ui.px(8 + 12 * static_cast<double>(std::min<std::size_t>(subject.depth, 4)));
  std::size_t shown = names.size() - 1;
  const Roles& roles = parts.draft.opened.map->contents.roles;
  const RoleChanges& changes = parts.draft.options.changes;
  if (const auto found = roles.find(subject.what); found != roles.end())
    shown = static_cast<std::size_t>(found->second);
  if (const auto found = changes.find(subject.what); found != changes.end() && found->second)
    shown = static_cast<std::size_t>(*found->second);
  const bool is_layer = subject.type == Subject::Type::layer;
  if (is_layer && place > 0) Widgets::line(corner, corner + Point{size.x, 0}, theme::control);
  const bool active = shown < static_cast<std::size_t>(Role::ignore);
  const ValueShapes& shapes = parts.draft.opened.map->contents.value_shapes;
  const auto shape = shapes.find(subject.what);
  const double controls = control + (shape == shapes.end() ? 0 : Widgets::row_height() + ui.px(4));
  const double room = size.x - controls - indent - ui.px(12);
  const Type type = is_layer ? Type::strong : Type::body;
  ui.draw_text(ui.fitted(subject.what, room, type), corner + Point{indent, ui.px(12)}, {0, 0.5},
               active ? theme::text : theme::muted, type);
  ui.draw_text(ui.fitted(description_of(subject), room, Type::small), corner + Point{indent, ui.px(27)},
               {0, 0.5}, theme::muted, Type::small);
  const Point end = corner + Point{size.x - ui.px(6), (size.y - Widgets::row_height()) / 2};
  ImGui::SetCursorScreenPos(to_imgui(end - Point{controls, 0}));
  const bool reshaped = shape != shapes.end() && import_shape(ui, parts, shape->second);
  ImGui::SetCursorScreenPos(to_imgui(end - Point{control, 0}));
  const auto picked = ui.choice("role", names, shown, control, active);
  ImGui::SetCursorScreenPos(to_imgui(corner));
  Widgets::space({size.x - controls - ui.px(6), size.y});
  ui.tip(fmt::format("On the command line: --guess --role \"{}={}\"", subject.what,
                     active ? role_names[shown] : "wall"));
  if (active)
    Widgets::fill({corner + Point{0, ui.px(6)}, corner + Point{ui.px(3), size.y - ui.px(6)}},
                  role_colors[shown]);
  if (picked)
    choose(parts, subject,
           *picked < role_names.size() ? std::optional{static_cast<Role>(*picked)} : std::nullopt);
  return picked || reshaped;
}

/// The level's, and after them any other that was given a role, such as a tile.
std::vector<Subject> all_subjects(const ImportDraft& draft) {
  const MapContents& contents = draft.opened.map->contents;
  const bool all_names =
      std::ranges::count(contents.subjects, Subject::Type::name, &Subject::type) <= most_names;
  std::vector<Subject> listed;
  for (const Subject& subject : contents.subjects) {
    // A click in the preview offers the rest.
    const bool is_likely = subject.type == Subject::Type::property
                               ? subject.what.ends_with(":true")
                               : subject.type != Subject::Type::name || all_names;
    if (is_likely || contents.roles.contains(subject.what) || draft.options.changes.contains(subject.what))
      listed.push_back(subject);
  }
  for (const auto& [what, role] : draft.options.changes) {
    if (role && std::ranges::count(listed, what, &Subject::what) == 0)
      listed.push_back({what, Subject::Type::tile});
  }
  return listed;
}

bool tiles_row(Widgets& ui, const ImportParts& parts) {
  const auto typed = ui.text_field("tiles", "", "Wall tiles by number, as in 3-7, 12");
  ui.tip(
      "For a layer that mixes floor and wall. A click in the preview shows a tile's number. Ground:3-7 keeps "
      "to one layer.");
  if (!typed || trimmed(*typed).empty()) return false;
  const auto what = tiles_subject(*typed);
  if (!what) ui.complaint = what.error().message;
  if (what) choose(parts, {*what, Subject::Type::tile}, Role::wall);
  parts.state.picked.reset();
  return static_cast<bool>(what);
}

}  // namespace

bool import_roles(Widgets& ui, const ImportParts& parts) {
  ImportState& state = parts.state;
  if (!state.all || state.all->first != parts.draft.revision)
    state.all = {parts.draft.revision, all_subjects(parts.draft)};
  ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
  ImGui::BeginChild(state.picked ? "here" : "all", to_imgui(Point{0, -Widgets::row_height() - ui.px(6)}));
  ImGui::PopStyleColor();
  bool changed = false;
  const std::vector<Subject>& listed = state.picked ? state.picked->subjects : state.all->second;
  rows_in_view(listed.size(), ui.px(38),
               [&](std::size_t i) { changed = role_row(ui, parts, listed[i], i) || changed; });
  if (state.picked) {
    Widgets::space({0, ui.px(4)});
    ui.paragraph(listed.empty() ? "Nothing is there."
                                : "Shift and a click in the preview repeats the last choice there.");
    if (ui.button("all", {.text = "Show all", .icon = icon::back})) state.picked.reset();
  }
  ImGui::EndChild();
  return tiles_row(ui, parts) || changed;
}

}  // namespace shadowbox
