#include "editor/shell/layout.hpp"

#include "editor/panels/field_panel.hpp"

#include <algorithm>
#include <cmath>
#include "editor/panels/lab/lab_panels.hpp"

namespace shadowbox {
namespace {

template <class Content>
void pane(const char* id, const Rect& area, Point padding, ImGuiWindowFlags flags, Content content) {
  if (area.size().x < 1 || area.size().y < 1) return;
  ImGui::SetCursorScreenPos(to_imgui(area.min));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(padding));
  ImGuiPort::begin_padded_child(id, area.size(), flags);
  ImGui::PopStyleVar();
  content();
  ImGui::EndChild();
}

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// A bar between two panes. Returns where the pointer has dragged it to.
std::optional<double> splitter(Widgets& ui, const char* id, const Rect& area, Axis axis) {
  if (area.size().x < 1 || area.size().y < 1) return std::nullopt;
  ImGui::SetCursorScreenPos(to_imgui(area.min));
  ImGui::InvisibleButton(id, to_imgui(area.size()));
  ui.mark(id);
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(axis == Axis::x ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Widgets::fill(area, lit ? theme::accent : theme::line);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 1)) return std::nullopt;
  return to_point(ImGui::GetIO().MousePos)[axis];
}

/// Cuts panes off the edges of what is left of the window.
class Tiler {
 public:
  explicit Tiler(Widgets& ui) : ui_(ui), rest_{{}, to_point(ImGui::GetIO().DisplaySize)} {}

  const Rect& rest() const { return rest_; }

  Rect cut(Axis axis, bool from_end, double size, Color color = theme::panel) {
    Rect piece = rest_;
    size = std::round(std::min(size, rest_.size()[axis]));
    if (from_end) {
      piece.min[axis] = rest_.max[axis] -= size;
    } else {
      piece.max[axis] = rest_.min[axis] += size;
    }
    Widgets::fill(piece, color);
    return piece;
  }

  /// With a splitter that changes `size`. That and `least` are before scaling, and `most` is after.
  Rect cut_adjustable(const char* id, Axis axis, bool from_end, std::int32_t& size, double least,
                      double most) {
    const double edge = from_end ? rest_.max[axis] : rest_.min[axis];
    const Rect piece = cut(axis, from_end, std::min(ui_.px(std::max<double>(size, least)), most));
    if (const auto to = splitter(ui_, id, cut(axis, from_end, ui_.px(3)), axis)) {
      size = static_cast<std::int32_t>(
          std::max(std::min(from_end ? edge - *to : *to - edge, most) / ui_.scale(), least));
    }
    return piece;
  }

 private:
  Widgets& ui_;
  Rect rest_;
};

/// Splits a column in two. `percent` is the upper part's share, which the splitter changes.
std::pair<Rect, Rect> split_column(Widgets& ui, const char* id, const Rect& area, std::int32_t& percent) {
  const double split = std::round(area.min.y + area.size().y * percent / 100);
  if (const auto to = splitter(ui, id, {{area.min.x, split}, {area.max.x, split + ui.px(3)}}, Axis::y)) {
    percent = static_cast<std::int32_t>(std::clamp((*to - area.min.y) / area.size().y * 100, 10.0, 90.0));
  }
  return {{area.min, {area.max.x, split}}, {{area.min.x, split + ui.px(3)}, area.max}};
}

/// In Debug mode, tabs that need the same room share a height.
std::int32_t& lower_height(Preferences& preferences, Tab tab) {
  if (tab == Tab::sprite) return preferences.sprite_height;
  if (tab == Tab::check || tab == Tab::sweep || tab == Tab::levels || tab == Tab::performance)
    return preferences.search_height;
  return tab == Tab::plots || tab == Tab::breakpoints ? preferences.plots_height : preferences.bottom_height;
}

BodyParts body_parts(Editor& e) {
  return {e.editing, e.playback, e.prompts, e.shown, e.actions, e.preferences, e.panels.focus};
}
SceneParts scene_parts(Editor& e) {
  return {e.editing, e.art, e.preferences, e.prompts, e.shown, e.file, e.actions};
}
BodyListParts list_parts(Editor& e) {
  return {e.panels.bodies, e.editing, e.selection, e.view, e.panels.focus, e.mode() == Mode::edit};
}

void note(Editor& editor, Widgets& ui) {
  const About& about = editor.editing.scene().about;
  const bool welcomes = editor.preferences.show_welcome && editor.file.title == "classic";
  const Rules& rules = editor.editing.scene().rules;
  // A preset's note says nothing of the user's own script.
  const bool is_outdated =
      editor.file.path.empty() && is_scripted(rules) && !rules.script.path.starts_with(builtin_prefix);
  if (!welcomes && (about.note.empty() || editor.panels.note_dismissed || is_outdated)) return;
  if (!note_card(ui, about, welcomes, editor.actions)) return;
  editor.panels.note_dismissed = true;
  if (welcomes) editor.preferences.show_welcome = false;
}

void rules(Editor& editor, Widgets& ui) {
  rules_panel(ui, {editor.editing, editor.preferences, editor.shown, editor.actions});
  editor.painter.tunes_rules = ImGui::IsWindowHovered() || ui.dragging();
}

void things_or_bodies(Editor& editor, Widgets& ui) {
  {
    const Widgets::Scope scope(ui, "left");
    if (ui.tab("things", "Things", !editor.lists_bodies)) editor.lists_bodies = false;
    if (ui.tab("bodies", "Bodies", editor.lists_bodies)) editor.lists_bodies = true;
    ImGui::NewLine();
  }
  if (editor.lists_bodies) return body_list(ui, list_parts(editor));
  ImGui::BeginChild("things");
  things_panel(ui, {editor.panels.thing_search, editor.editing, editor.tools, editor.images, editor.host,
                    editor.actions});
  ImGui::EndChild();
}

void edit_columns(Editor& editor, Widgets& ui, const Rect& left, const Rect& right, Point padding) {
  if (editor.paints_tiles()) {
    const TileParts parts{editor.panels.palette, editor.tools.tiles, editor.editing, editor.art,
                          editor.images,         editor.prompts,     editor.host};
    pane("layers", left, padding, 0, [&] { layers_panel(ui, parts); });
    return pane("palette", right, padding, fixed, [&] { palette_panel(ui, parts); });
  }
  pane("left", left, {ui.px(10), ui.px(5)}, fixed, [&] { things_or_bodies(editor, ui); });
  Rect upper = right;
  if (editor.painter.projects_selection()) {
    const auto [above, below] = split_column(ui, "right_column", right, editor.preferences.right_split);
    pane("pair", below, padding, 0, [&] { pair_panel(ui, editor.shown, editor.actions); });
    upper = above;
  }
  pane("inspector", upper, padding, 0, [&] {
    const bool shows_scene = editor.selection.empty() && editor.inspected_type() == nullptr;
    inspector(ui, {body_parts(editor), editor.selection, editor.tools, editor.inspected_type()});
    if (shows_scene) scene_panel(ui, scene_parts(editor));
    rules(editor, ui);
  });
}

bool shows_source(const Editor& editor) {
  const Rules& rules = editor.shown.scene().rules;
  return editor.mode() == Mode::debug && is_scripted(rules) && rules.script.code;
}

void debug_columns(Editor& editor, Widgets& ui, const Rect& whole_left, const Rect& right, Point padding) {
  Rect left = whole_left;
  if (shows_source(editor)) {
    const auto [upper, lower] = split_column(ui, "source_column", left, editor.preferences.source_split);
    pane("source", upper, padding, fixed, [&] {
      source_panel(ui, {editor.panels.source, editor.scripts, editor.playback, editor.shown});
    });
    left = lower;
  }
  pane("tuning", left, padding, 0, [&] {
    const RecordedRowParts rows{editor.playback, editor.selection, editor.view, editor.prompts,
                                [&editor](const std::string& map) { editor.lay_recording_over(map); }};
    if (editor.viewer.is_open()) return recording_panel(ui, {editor.viewer, rows, !editor.host.page});
    if (editor.link.is_open()) return link_panel(ui, {editor.link, editor.actions, rows});
    if (!shows_source(editor)) note(editor, ui);
    rules(editor, ui);
    tuning_panel(ui, body_parts(editor));
    scene_panel(ui, scene_parts(editor));
    body_list(ui, list_parts(editor));
  });
  const auto [upper, lower] = split_column(ui, "right_column", right, editor.preferences.right_split);
  pane("pair", upper, padding, 0, [&] {
    if (shows_source(editor)) note(editor, ui);
    pair_panel(ui, editor.shown, editor.actions);
  });
  pane("phases", lower, padding, 0,
       [&] { phases_panel(ui, editor.playback, editor.shown, editor.panels.phase); });
}

struct PaneAreas {
  Rect left;
  Rect right;
  Rect bottom;
};

/// The lower panel is between the columns. It has one height for every tab, and closed it is only their row.
PaneAreas cut_for_editing(Editor& editor, Widgets& ui, Tiler& tiler) {
  Preferences& preferences = editor.preferences;
  const double most = tiler.rest().size().x * 0.32;
  PaneAreas areas;
  areas.right = tiler.cut_adjustable("right_split", Axis::x, true, preferences.inspector_width, 220, most);
  areas.left = tiler.cut_adjustable("left_split", Axis::x, false, preferences.palette_width, 150, most);
  const bool is_open = editor.tab() != Tab::none;
  if (std::exchange(editor.panels.was_lower_open, is_open) == !is_open) editor.view.hold_still();
  if (is_open) {
    areas.bottom = tiler.cut_adjustable("bottom_split", Axis::y, true, preferences.edit_panel_height, 80,
                                        tiler.rest().size().y * 0.6);
  } else {
    areas.bottom = tiler.cut(Axis::y, true, Widgets::row_height() + ui.px(8));
  }
  return areas;
}

/// The lower panel spans the window when there is height to spare, and otherwise gives way to the columns.
PaneAreas cut_for_debugging(Editor& editor, Widgets& ui, Tiler& tiler) {
  Preferences& preferences = editor.preferences;
  const Tab tab = editor.tab();
  const bool tall_right = tiler.rest().size().y < ui.px(740);
  const bool is_wide =
      tab == Tab::sprite || tab == Tab::sweep || tab == Tab::levels || tab == Tab::performance;
  const bool tall_left = tall_right && !is_wide;
  const double width = tiler.rest().size().x;
  const auto cut_left = [&] {
    return tiler.cut_adjustable("left_split", Axis::x, false,
                                shows_source(editor) ? preferences.source_width : preferences.left_width, 200,
                                width * (shows_source(editor) ? 0.45 : 0.32));
  };
  const auto cut_right = [&] {
    // It gets room for its lines of code, unless the field would be left with a third of the window.
    const double most = std::clamp(width * 0.62 - ui.px(preferences.left_width), width * 0.32, width * 0.35);
    return tiler.cut_adjustable("right_split", Axis::x, true, preferences.right_width, 220, most);
  };
  PaneAreas areas;
  if (tall_right) areas.right = cut_right();
  if (tall_left) areas.left = cut_left();
  // In a narrow panel the timeline's buttons take a row of their own.
  const double least = tab == Tab::timeline && tiler.rest().size().x < ui.px(480) ? 150 : 36;
  areas.bottom = tiler.cut_adjustable("bottom_split", Axis::y, true, lower_height(preferences, tab), least,
                                      tiler.rest().size().y * 0.5);
  if (!tall_left) areas.left = cut_left();
  if (!tall_right) areas.right = cut_right();
  return areas;
}

void lab_columns(Editor& editor, Widgets& ui, Tiler& tiler, Point padding) {
  Learning& learning = editor.learning;
  const bool has_code = learning.lab && learning.lab->view == LabView::code;
  const Rect right =
      tiler.cut(Axis::x, true, std::min(ui.px(has_code ? 480 : 360), tiler.rest().size().x * 0.48));
  pane("lab_panel", right, padding, 0, [&] { lab_panel(ui, learning, editor.actions); });
  tiler.cut(Axis::x, true, ui.px(2), theme::line);
  if (const std::optional<Lab>& lab = learning.lab; lab && lab->about.lesson) {
    const double height = lesson_height(ui, *lab, tiler.rest().size().x - 2 * padding.x) + 2 * padding.y;
    pane("lesson", tiler.cut(Axis::y, false, std::min(height, tiler.rest().size().y / 2)), padding, 0,
         [&] { lesson_card(ui, *lab); });
  }
  pane("lab", tiler.rest(), {}, fixed, [&] { lab_field(ui, learning); });
}

}  // namespace

void layout(Editor& editor, Widgets& ui, bool space_held) {
  const Point padding{ui.px(12), ui.px(10)};
  Tiler tiler(ui);
  pane("menu", tiler.cut(Axis::y, false, Widgets::row_height() + ui.px(2)), {ui.px(8), 0},
       fixed | ImGuiWindowFlags_MenuBar, [&] { menu_bar(editor, ui); });

  pane("toolbar", tiler.cut(Axis::y, false, Widgets::row_height() + ui.px(5) + ui.px(8)),
       {padding.x, ui.px(4)}, fixed,
       [&] { editor.learning.lab ? lab_bar(ui, editor.learning, editor.actions) : toolbar(editor, ui); });
  tiler.cut(Axis::y, false, ui.px(2), theme::line);
  const Rect status = tiler.cut(Axis::y, true, Widgets::row_height() + ui.px(2), theme::backdrop);

  if (editor.learning.lab) {
    lab_columns(editor, ui, tiler, padding);
    return pane("status", status, {padding.x, ui.px(1)}, fixed,
                [&] { lab_hint(ui, editor.learning, editor.prompts); });
  }
  const bool editing = editor.mode() == Mode::edit;
  const auto [left, right, bottom] =
      editing ? cut_for_editing(editor, ui, tiler) : cut_for_debugging(editor, ui, tiler);

  // Panels with text fields come before the field, so that a click there commits a value before it selects.
  (editing ? edit_columns : debug_columns)(editor, ui, left, right, padding);
  pane("bottom", bottom, {padding.x, ui.px(5)}, fixed, [&] { bottom_panel(editor, ui); });
  pane("centre", tiler.rest(), {}, fixed, [&] {
    what_if_banner(ui, editor.what_if, editor.playback, editor.debugger.working());
    field_panel(ui, {editor.view, editor.tools, editor.panels.wheel, editor.panels.focus,
                     space_held && editing, editor.can_edit() ? nullptr : &editor.shown, editor.selection,
                     !editing || editor.preferences.projects_while_editing});
  });
  pane("status", status, {padding.x, ui.px(1)}, fixed, [&] { status_bar(editor, ui); });
}

}  // namespace shadowbox
