#include "core/io/key_script.hpp"
#include "core/platform/files.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/panels/edit/edit_panels.hpp"
#include "editor/widgets/icons.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

/// Nine squares, of which one is lit.
void anchor_row(Widgets& ui, int& anchor) {
  static constexpr std::array<std::string_view, 9> places{
      "top left", "top", "top right", "left", "middle", "right", "bottom left", "bottom", "bottom right"};
  ui.label("Anchor",
           "Where the level stays when the size changes. With the bottom, a taller field gains sky.");
  const Point corner = Widgets::cursor();
  const double side = ui.px(15);
  for (int i = 0; i < 9; ++i) {
    const std::string id = "anchor" + std::to_string(i);
    ImGui::SetCursorScreenPos(to_imgui(corner + to_point(Vec2{i % 3, i / 3}) * side));
    if (ImGui::InvisibleButton(id.c_str(), to_imgui(Point{side, side}))) anchor = i;
    ui.mark(id);
    Widgets::fill(
        Widgets::last_item().grown(-ui.px(1)),
        anchor == i ? theme::accent_bright : (ImGui::IsItemHovered() ? theme::muted : theme::control_hover),
        ui.px(2));
  }
  const double indent = 3 * side + ui.px(8);
  ui.draw_text(ui.fitted(places[static_cast<std::size_t>(anchor)],
                         Widgets::cursor().x + Widgets::room() - corner.x - indent, Type::small),
               corner + Point{indent, 1.5 * side}, {0, 0.5}, theme::muted, Type::small);
}

/// They are counted again only when an edit is done, since a scene may be large.
Strays known_strays(const Editing& editing) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const auto revision = static_cast<int>(editing.revision());
  if (!editing.in_gesture() && storage.GetInt(ImGui::GetID("counted"), -1) != revision) {
    const Strays strays = strays_of(editing.scene());
    storage.SetInt(ImGui::GetID("counted"), revision);
    storage.SetInt(ImGui::GetID("stray_bodies"), strays.bodies);
    storage.SetInt(ImGui::GetID("stray_tiles"), strays.tiles);
  }
  return {storage.GetInt(ImGui::GetID("stray_bodies")), storage.GetInt(ImGui::GetID("stray_tiles"))};
}

void outside_row(Widgets& ui, Editing& editing) {
  const Strays strays = known_strays(editing);
  if (!strays.any()) return;
  ui.paragraph("Outside the field: " + strays.text() + '.', theme::touching);
  if (ui.button("crop", {.text = "Delete what is outside",
                         .tip = "The player and locked bodies stay",
                         .width = std::max(Widgets::room(), 1.0)}))
    editing.change("Delete what is outside the field", delete_outside(editing.scene()));
}

void size_rows(Widgets& ui, const SceneParts& parts, bool in_edit_mode) {
  constexpr std::string_view kept = "Outside the field, and kept: ";
  const ImGuiID id = ImGui::GetID("anchor");
  int anchor = in_edit_mode ? ImGui::GetStateStorage()->GetInt(id) : 0;
  const Vec2 old = parts.shown.scene().field.size;
  ui.label("Size", "The field's width and height. Bodies cannot leave it.");
  if (const auto changed = ui.pair("size", {old.x, old.y}, {.min = 1})) {
    parts.editing.adjust("Resize the field", [&](const Scene& scene) {
      Vec2 size = scene.field.size;
      size[changed->first] = changed->second;
      auto edit = resize_field(scene, size, {anchor % 3, anchor / 3});
      if (!edit) parts.prompts.tell("Not changed. " + edit.error().message, true);
      return edit ? *std::move(edit) : Edit{};
    });
    if (const Strays strays = strays_of(parts.editing.scene()); strays.any()) {
      parts.prompts.tell(std::string(kept) + strays.text(), true);
    } else if (parts.prompts.notice.starts_with(kept)) {
      parts.prompts.notice.clear();
    }
  }
  if (!in_edit_mode) return;
  anchor_row(ui, anchor);
  ImGui::GetStateStorage()->SetInt(id, anchor);
  outside_row(ui, parts.editing);
}

void background_row(Widgets& ui, const SceneParts& parts) {
  static constexpr std::array<std::string_view, 5> names{"plain", "pitch", "floor", "sky", "your image…"};
  const auto source = [](std::size_t i) {
    return i == 0 ? "" : std::string(builtin_prefix) + std::string(names[i]);
  };
  std::size_t current = 0;
  while (current + 1 < names.size() && source(current) != parts.editing.scene().field.background) ++current;
  ui.label("Background", "An image behind everything. You can also drop one on the window.");
  const auto picked = ui.choice("background", names, current);
  if (picked == names.size() - 1) return parts.art.browse_for_background();
  if (picked) parts.art.set_background(source(*picked));
  if (current + 1 < names.size()) return;
  static constexpr std::array<std::string_view, 3> fits{"stretch", "repeat", "cover"};
  Field field = parts.editing.scene().field;
  ui.label("Fit", "Cover keeps the image's shape, and crops it to the field.");
  if (const auto fit =
          ui.choice("fit", fits, std::min<std::size_t>(static_cast<std::size_t>(field.fit), 2))) {
    field.fit = static_cast<Fit>(*fit);
    parts.editing.change("Fit the background", {.field = field});
  }
}

void layers_row(Widgets& ui, Editing& editing, Prompts& prompts) {
  Field field = editing.scene().field;
  if (!field.backdrop.content) return;
  ui.label("Layers",
           "Paint, in the toolbar, edits them. This takes away the pictures, and keeps the bodies.");
  const std::string count = counted(field.backdrop.content->layers.size(), "layer");
  if (!ui.button("no_layers", {.text = "Remove " + count, .width = std::max(Widgets::room(), 1.0)})) return;
  field.backdrop = {};
  Edit edit{.field = field};
  for (const Body& body : editing.scene().bodies) {
    if (body.art.image != no_art && body.from_layer == 0) continue;
    Body& bare = edit.changed.emplace_back(body);
    if (bare.art.image == no_art) bare.art.image.clear();
    bare.from_layer = bare.from_object = 0;
  }
  editing.change("Remove the layers", edit);
  prompts.tell("Removed " + count + " of pictures, and kept the bodies. Ctrl+Z brings them back", true);
}

void set_about(Editing& editing, const char* name, std::string About::*part, std::string value) {
  About about = editing.scene().about;
  about.*part = std::move(value);
  editing.change(name, {.about = about});
}

void next_level_row(Widgets& ui, const SceneParts& parts) {
  Editing& editing = parts.editing;
  const std::string next = editing.scene().about.next;
  ui.label("Next level", "The scene that play mode offers after a win.");
  const Button clear{.icon = icon::close, .tip = "No next level", .enabled = !next.empty()};
  if (ui.button("next", {.text = next.empty() ? "Choose…" : fs::path(next).filename().string(),
                         .width = std::max(Widgets::room() - ui.width_of(clear) - ui.px(6), 1.0)})) {
    parts.prompts.file_request = {
        "Choose the next level", {".json"}, parts.file.folder(), "", [&editing](const fs::path& path) {
          set_about(editing, "Set the next level", &About::next, real_path(path).string());
        }};
  }
  ImGui::SameLine();
  if (ui.button("no_next", clear)) set_about(editing, "Clear the next level", &About::next, "");
}

void about_rows(Widgets& ui, const SceneParts& parts) {
  Editing& editing = parts.editing;
  ui.label("Name");
  if (auto name = ui.text_field("name", editing.scene().about.name))
    set_about(editing, "Rename the scene", &About::name, *std::move(name));
  ui.label("Note", "Shown while debugging, and when play begins.");
  if (auto note = ui.text_field("note", editing.scene().about.note))
    set_about(editing, "Change the note", &About::note, *std::move(note));
  ui.label("Script", "The keys that Show me plays, such as a winning run. File has Copy the key script.");
  if (auto script = ui.text_field("script", editing.scene().about.script, "D*14 R*20")) {
    const auto keys = parse_key_script(*script);
    keys ? set_about(editing, "Change the script", &About::script, *std::move(script))
         : parts.prompts.tell("Not changed: " + keys.error().message, true);
  }
  next_level_row(ui, parts);
}

}  // namespace

void scene_panel(Widgets& ui, const SceneParts& parts) {
  const Widgets::Scope scope(ui, "field");
  const bool in_edit_mode = parts.shown.mode() == Mode::edit;
  if (ui.section("section", "Field", in_edit_mode)) {
    size_rows(ui, parts, in_edit_mode);
    rule_rows(ui, {parts.editing, parts.preferences, parts.shown, parts.actions}, Parameter::Group::level);
    if (in_edit_mode) {
      background_row(ui, parts);
      layers_row(ui, parts.editing, parts.prompts);
      ui.label("Grid",
               "The size of the cells that bodies snap to. A level with no tiles is painted on them too.");
      if (const auto cell =
              ui.number("grid", parts.preferences.grid, {.min = 1, .max = max_grid, .full = 64}))
        parts.preferences.grid = *cell;
    }
  }
  if (in_edit_mode && ui.section("about", "About this scene", false)) {
    about_rows(ui, parts);
    lesson_rows(ui, parts);
  }
}

}  // namespace shadowbox
