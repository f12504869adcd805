#include "editor/shell/layout.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace shadowbox {
namespace {

// In the order of the enumeration.
constexpr std::array tab_ids{"timeline", "plots", "breakpoints", "problems", "history",
                             "sprite",   "check", "sweep",       "levels",   "performance"};

const char* id_of(Tab tab) { return tab_ids[static_cast<std::size_t>(tab)]; }
bool is_about_the_run(Tab tab) { return tab <= Tab::breakpoints; }

void tab_content(Editor& e, Widgets& ui, Tab tab) {
  const PinnedRun* pinned = e.what_if.ghost();
  const TimeParts time{e.panels.time, e.playback, pinned != nullptr ? pinned->parting() : std::nullopt};
  switch (tab) {
    case Tab::timeline: return timeline_panel(ui, time);
    case Tab::plots: return plots_panel(ui, time, e.panels.plots, e.selection, e.alarm);
    case Tab::breakpoints: return breakpoints_panel(ui, e.playback.breakpoints, e.shown);
    case Tab::problems:
      return problems_panel(ui, {e.editing, e.debugger, e.selection, e.view, e.problems, e.file, e.art});
    case Tab::history: return history_panel(ui, e.editing);
    case Tab::sprite:
      return sprite_panel(ui, {e.panels.sprite, e.editing, e.art, e.images, e.alarm, e.selection, e.host});
    case Tab::check:
      if (e.link.is_open())
        return hunt_panel(ui, {e.game_hunt, e.link, e.view, e.preferences, e.prompts, e.host, e.actions});
      return check_panel(
          ui, {e.searches, e.debugger, e.view, e.preferences, e.prompts, e.host, e.actions, e.editing});
    case Tab::sweep:
      return sweep_panel(ui, {e.panels.sweep, e.searches, e.editing, e.debugger, e.view, e.saver, e.prompts,
                              e.selection, e.preferences});
    case Tab::levels: return levels_panel(ui, e.levels, e.opener, e.file, e.actions);
    case Tab::performance:
      return performance_panel(
          ui, {e.panels.performance, e.opener, e.file, e.shown, e.playback.timeline(), e.frame_times});
    case Tab::none: return;
  }
}

std::size_t badge(Editor& editor, Tab tab) {
  if (tab == Tab::problems) return editor.problems.all().size() + editor.file.warnings.size();
  const Breakpoints& breakpoints = editor.playback.breakpoints;
  return tab == Tab::breakpoints
             ? static_cast<std::size_t>(std::popcount(breakpoints.events)) + (breakpoints.tick ? 1 : 0)
             : 0;
}

/// The others are opened from the menus.
bool serves_the_mode(Editor& editor, Tab tab) {
  if (!editor.can_edit()) return is_about_the_run(tab) || (tab == Tab::check && editor.link.is_open());
  if (tab == Tab::check || (tab == Tab::sweep && editor.searches.swept()) ||
      (tab == Tab::levels && !editor.levels.rows().empty()))
    return true;
  if (editor.mode() == Mode::edit) return tab == Tab::problems || tab == Tab::history || tab == Tab::sprite;
  return is_about_the_run(tab) || (tab == Tab::problems && badge(editor, tab) > 0);
}

bool tab_button(Editor& editor, Widgets& ui, Tab tab, bool current) {
  const std::size_t count = badge(editor, tab);
  const std::string title = capitalised(id_of(tab)) + (count > 0 ? fmt::format(" ({})", count) : "");
  return ui.tab(id_of(tab), title, current,
                tab == Tab::problems && count > 0 ? theme::touching : theme::muted);
}

void restore_run(Editor& editor) {
  if (!editor.link.is_open()) return editor.debugger.restore_run();
  const std::vector<Keys> keys = editor.playback.replaced_keys();
  editor.link.show(keys, max_ticks);
}

void run_buttons(Editor& editor, Widgets& ui) {
  const auto look = [&](const char* id, const char* text) {
    Button button = editor.actions.look(id);
    button.text = Widgets::room() > ui.px(editor.debugger.can_restore_run() ? 400 : 300) ? text : "";
    return std::pair{id, button};
  };
  const std::array buttons{look("back_event", ""), look("next_event", ""), look("cut_run", "Cut here"),
                           look("what_if", "What if…")};
  const Button whole{.icon = icon::fit,
                     .tip = "Show the whole run. The wheel zooms and a right drag pans",
                     .enabled = !editor.panels.time.whole};
  const Button restore{.text = "Restore",
                       .icon = icon::restart,
                       .tip =
                           "Bring back the last run that was replaced. If the scene has changed since, its "
                           "keys are played again"};
  const bool restores = editor.debugger.can_restore_run();
  double width = ui.width_of(whole) + (restores ? ui.width_of(restore) + ui.px(6) : 0);
  for (const auto& [id, button] : buttons) width += ui.width_of(button) + ui.px(6);
  if (Widgets::room() < width) {  // They go under the tabs.
    ImGui::NewLine();
    Widgets::space({});
  }
  Widgets::align_right(width);
  if (restores && ui.button("restore", restore)) restore_run(editor);
  if (restores) ImGui::SameLine();
  if (ui.button("whole", whole)) editor.panels.time.whole = true;
  for (const auto& [id, button] : buttons) {
    ImGui::SameLine();
    editor.actions.button(ui, id, button);
  }
}

}  // namespace

void bottom_panel(Editor& editor, Widgets& ui) {
  const Tab current = editor.tab();
  const bool closes = editor.mode() == Mode::edit;
  {
    const Widgets::Scope scope(ui, "tabs");
    for (std::size_t i = 0; i < tab_ids.size(); ++i) {
      const auto tab = static_cast<Tab>(i);
      if ((tab == current || serves_the_mode(editor, tab)) && tab_button(editor, ui, tab, tab == current))
        editor.tab() = tab;
    }
    if (current == Tab::none) return ImGui::NewLine();
    if (is_about_the_run(current)) {
      run_buttons(editor, ui);
    } else if (closes) {
      const Button close{.icon = icon::close, .tip = "Close this panel", .flat = true};
      Widgets::align_right(ui.width_of(close));
      if (ui.button("close", close)) editor.tab() = Tab::none;
    } else {
      ImGui::NewLine();
    }
  }
  const Widgets::Scope scope(ui, id_of(current));
  const bool scrolls = current != Tab::timeline && current != Tab::plots && current != Tab::sprite;
  ImGui::BeginChild("content", {0, 0}, false,
                    scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  tab_content(editor, ui, current);
  ImGui::EndChild();
}

}  // namespace shadowbox
