#include "editor/shell/layout.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include "editor/files/listing.hpp"

namespace shadowbox {
namespace {

/// A line of a menu. Returns whether it was chosen.
bool item(Widgets& ui, const char* id, std::string_view label, std::string_view shortcut = "",
          bool enabled = true, bool checked = false, std::string_view help = "") {
  const double natural = std::min(ui.measure(label).x, ui.px(480)) + ui.measure(shortcut).x + ui.px(56);
  const Point corner = Widgets::cursor();
  const double width = std::max(Widgets::room(), natural);
  ImGui::BeginDisabled(!enabled);
  ImGui::PushID(id);
  const bool chosen = ImGui::Selectable("##item", false, 0, to_imgui(Point{0, ui.px(19)}));
  ImGui::PopID();
  ui.mark(id);
  ui.tip(help);
  const double middle = corner.y + ui.px(19) / 2;
  if (checked) ui.draw_text(icon::check, {corner.x, middle}, {0, 0.5}, theme::accent_bright, Type::small);
  ui.draw_text(ui.fitted(label, ui.px(480)), {corner.x + ui.px(20), middle}, {0, 0.5}, theme::text);
  ui.draw_text(shortcut, {corner.x + width, middle}, {1, 0.5}, theme::muted);
  ImGui::SameLine(0, 0);
  ImGui::SetCursorScreenPos(to_imgui(corner));
  Widgets::space({natural, ui.px(19)});
  ImGui::EndDisabled();
  return chosen;
}

/// An empty id is a rule between groups.
void items(Editor& editor, Widgets& ui, std::initializer_list<std::string_view> ids) {
  for (const std::string_view id : ids) {
    if (id.empty()) {
      ImGui::Separator();
      continue;
    }
    const Action& each = editor.actions[id];
    std::string label = each.label;
    if (id == "undo")
      label +=
          " " + (editor.debugger.undoes_run() ? "Replace the run" : editor.editing.history().undo_name());
    if (id == "redo") label += " " + editor.editing.history().redo_name();
    if (item(ui, each.id.c_str(), label, each.shortcut.text(), editor.actions.available(each),
             each.checked && each.checked(), each.help))
      each.run();
  }
}

template <class Content>
void menu(Widgets& ui, const char* title, Content content, bool nested = false) {
  if (nested) ImGui::Indent(static_cast<float>(ui.px(20)));
  const bool open = ImGui::BeginMenu(title);
  if (open) {
    content();
    ImGui::EndMenu();
  }
  ui.mark(title);
  if (nested) ImGui::Unindent(static_cast<float>(ui.px(20)));
}

void recent_files(Editor& editor, Widgets& ui) {
  const std::vector<std::string> recent = editor.preferences.recent;
  if (recent.empty()) item(ui, "none", "No files yet", "", false);
  for (std::size_t i = 0; i < recent.size(); ++i) {
    const std::filesystem::path path = recent[i];
    if (item(ui, fmt::format("recent{}", i).c_str(), path.filename().string(),
             ui.fitted(path.parent_path().string(), ui.px(320))))
      editor.opener.open(recent[i]);
  }
}

void preset_entry(Editor& editor, Widgets& ui, const Preset& preset) {
  const std::string name(preset.name);
  const Widgets::Scope scope(ui, name);
  const double width = std::min(ui.px(680), ImGui::GetIO().DisplaySize.x - ui.px(160));
  const double wrap = width - ui.px(16);
  const bool opened =
      ui.row("open", false, {width, ui.px(23) + ui.measure(preset.about.note, Type::small, wrap).y});
  const Point corner = Widgets::last_item().min + Point{ui.px(8), ui.px(2)};
  ui.draw_text(preset.about.name, corner, {}, theme::text, Type::strong);
  ui.draw_text(preset.about.note, corner + Point{0, ui.px(18)}, {}, theme::muted, Type::small, wrap);
  ImGui::SameLine();
  const bool is_level = preset.group == preset_groups.back();
  const bool started =
      ui.button("start", {is_level ? "Play" : (preset.about.script.empty() ? "Open" : "Show me"),
                          is_level ? icon::game : icon::play});
  if (!opened && !started) return;
  ImGui::CloseCurrentPopup();
  editor.opener.open(std::string(builtin_prefix) + name, [&editor, started, is_level] {
    if (started) editor.actions[is_level ? "play" : "show_me"].run();
  });
}

void own_presets(Editor& editor, Widgets& ui) {
  const auto entries = list_folder(editor.folders.presets(), {".json"});
  for (std::size_t i = 0; entries && i < entries->size(); ++i) {
    const std::filesystem::path path = editor.folders.presets() / (*entries)[i].name;
    // It is a starting point, so Save asks for a name.
    if (!(*entries)[i].is_folder && item(ui, fmt::format("own{}", i).c_str(), path.stem().string()))
      editor.opener.open(path.string(), [&editor] { editor.file.path.clear(); });
  }
  items(editor, ui, {"save_preset"});
}

void preset_menu(Editor& editor, Widgets& ui) {
  std::size_t& shown = editor.preset_group;
  for (std::size_t i = 0; i <= preset_groups.size(); ++i) {
    const std::string title(i < preset_groups.size() ? preset_groups[i] : "Yours");
    if (i > 0) ImGui::SameLine(0, static_cast<float>(ui.px(4)));
    if (ui.button(title.c_str(), {.text = title, .lit = i == shown})) shown = i;
  }
  if (shown == preset_groups.size()) return own_presets(editor, ui);
  for (const Preset& preset : presets()) {
    if (preset.group == preset_groups[shown]) preset_entry(editor, ui, preset);
  }
  static const Preset recording{recording_preset,
                                own_code_group,
                                {"A recording of another game",
                                 "Its hero stands up under a ceiling, and is thrown out at the far end. Step "
                                 "through the phases to see why."}};
  if (preset_groups[shown] == recording.group) preset_entry(editor, ui, recording);
}

void view_menu(Editor& editor, Widgets& ui) {
  items(editor, ui, {"fit",         "close_in",  "zoom_in",     "zoom_out", "actual_size", "",
                     "projections", "outlines",  "jump_arc",    "smooth",   "seconds",     "",
                     "grid",        "snap_grid", "snap_bodies", "",         "performance", "",
                     "larger",      "smaller"});
  menu(
      ui, "Interface scale",
      [&] {
        for (const std::int32_t percent : {75, 100, 125, 150, 175, 200, 250, 300}) {
          const std::string label = fmt::format("{}%", percent);
          if (item(ui, label.c_str(), label, "", true, editor.preferences.ui_scale == percent))
            editor.preferences.ui_scale = percent;
        }
      },
      true);
}

}  // namespace

void menu_bar(Editor& editor, Widgets& ui) {
  const Widgets::Scope scope(ui, "menu");
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(Point{ui.px(14), ui.px(5)}));
  menu(ui, "File", [&] {
    items(editor, ui, {"new", "new_platformer", "open"});
    menu(
        ui, "Open recent", [&] { recent_files(editor, ui); }, true);
    items(editor, ui,
          {"recover",
           "link_game",
           "",
           "save",
           "save_as",
           "save_with_art",
           "save_preset",
           "",
           "new_script",
           "choose_script",
           "",
           "import_options",
           "share_rules",
           "save_to_map",
           "export_map",
           "export_json_map",
           "",
           "save_run",
           "export_trace",
           "export_view",
           "copy_keys",
           "",
           editor.host.page ? "copy_link" : "quit"});
  });
  menu(ui, "Edit", [&] {
    items(editor, ui, {"undo",      "redo",     "history", "",           "cut",    "copy",  "paste",
                       "duplicate", "delete",   "rename",  "select_all", "sprite", "paint", "",
                       "make_type", "new_type", "",        "to_front",   "raise",  "lower", "to_back"});
  });
  menu(ui, "View", [&] { view_menu(editor, ui); });
  menu(ui, "Run", [&] {
    items(editor, ui, {"edit",      "debug",   "play",    "",           "run",        "restart",
                       "slow",      "show_me", "",        "next_phase", "back_phase", "next_tick",
                       "back_tick", "contact", "",        "next_event", "back_event", "to_start",
                       "to_end",    "",        "cut_run", "what_if"});
  });
  menu(ui, "Prove", [&] {
    items(editor, ui, {"live_check", "", "check", "solve", "sweep", "check_levels"});
  });
  menu(ui, "Presets", [&] { preset_menu(editor, ui); });
  menu(ui, "Learn", [&] { items(editor, ui, {"learn", "free_lab", "study_pair"}); });
  menu(ui, "Help", [&] { items(editor, ui, {"help", "welcome"}); });
  ImGui::PopStyleVar();

  const bool modified = editor.editing.document().modified();
  const std::string& level = editor.editing.scene().about.name;
  const bool names_level = editor.file.map && !level.empty() && !editor.file.title.starts_with(level);
  const std::string title =
      ui.fitted(editor.file.title + (names_level ? ": " + level : ""), Widgets::room() - ui.px(100)) +
      (modified ? "  •  modified" : "");
  ui.draw_text(title, {ImGui::GetIO().DisplaySize.x - ui.px(12), Widgets::row_height() / 2}, {1, 0.5},
               modified ? theme::text : theme::muted);
  ImGui::EndMenuBar();
}

}  // namespace shadowbox
