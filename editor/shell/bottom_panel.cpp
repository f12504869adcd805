#include <fmt/core.h>

#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

struct TabEntry {
  Tab tab;
  const char* id;
  void (*content)(Editor&, Widgets&);
  bool needs_run;
};

constexpr std::array tabs{TabEntry{Tab::timeline, "timeline", timeline_panel, true},
                          TabEntry{Tab::plots, "plots", plots_panel, true},
                          TabEntry{Tab::breakpoints, "breakpoints", breakpoints_panel, true},
                          TabEntry{Tab::check, "check", check_panel, false},
                          TabEntry{Tab::sweep, "sweep", sweep_panel, false},
                          TabEntry{Tab::problems, "problems", problems_panel, false},
                          TabEntry{Tab::history, "history", history_panel, false},
                          TabEntry{Tab::sprite, "sprite", sprite_panel, false},
                          TabEntry{Tab::performance, "performance", performance_panel, false}};

std::size_t badge(Editor& bench, Tab tab) {
  if (tab == Tab::problems) return bench.session.problems().size() + bench.desk.warnings().size();
  const Breakpoints& breakpoints = bench.session.playback().breakpoints;
  return tab == Tab::breakpoints
             ? static_cast<std::size_t>(std::popcount(breakpoints.events)) + (breakpoints.tick ? 1 : 0)
             : 0;
}

bool tab_button(Editor& bench, Widgets& ui, const TabEntry& entry, bool current) {
  const std::size_t count = badge(bench, entry.tab);
  const std::string title = capitalised(entry.id) + (count > 0 ? fmt::format(" ({})", count) : "");
  const bool clicked =
      ImGui::InvisibleButton(entry.id, to_imgui(Point{ui.measure(title).x, Widgets::row_height()}));
  ui.mark(entry.id);
  const Rect area = Widgets::last_item();
  const Color resting = entry.tab == Tab::problems && count > 0 ? theme::touching : theme::muted;
  ui.draw_text(title, area.centre(), {0.5, 0.5}, current || ImGui::IsItemHovered() ? theme::text : resting);
  if (current) Widgets::fill({{area.min.x, area.max.y - ui.px(2)}, area.max}, theme::accent_bright);
  ImGui::SameLine(0, static_cast<float>(ui.px(ImGui::GetWindowWidth() < ui.px(1100) ? 12 : 20)));
  return clicked;
}

void run_buttons(Editor& bench, Widgets& ui) {
  const auto look = [&](const char* id, const char* text) {
    Button button = button_for(bench, action(id));
    button.text = Widgets::room() > ui.px(420) ? text : "";
    return std::pair{id, button};
  };
  const std::array buttons{look("back_event", ""), look("next_event", ""), look("cut_run", "Cut here"),
                           look("what_if", "What if…")};
  const Button whole{.icon = icon::fit,
                     .tip = "Show the whole run. The wheel zooms and a right drag pans",
                     .enabled = !bench.panels.time.whole};
  const Button restore{.text = "Restore",
                       .icon = icon::restart,
                       .tip =
                           "Bring back the last run that was replaced. If the scene has changed since, its "
                           "keys are played again"};
  const bool restores = bench.session.can_restore_run();
  double width = ui.width_of(whole) + (restores ? ui.width_of(restore) + ui.px(6) : 0);
  for (const auto& [id, button] : buttons) width += ui.width_of(button) + ui.px(6);
  if (Widgets::room() < width) {  // They go under the tabs.
    ImGui::NewLine();
    Widgets::space({});
  }
  Widgets::align_right(width);
  if (restores && ui.button("restore", restore)) bench.session.restore_run();
  if (restores) ImGui::SameLine();
  if (ui.button("whole", whole)) bench.panels.time.whole = true;
  for (const auto& [id, button] : buttons) {
    ImGui::SameLine();
    action_button(bench, ui, action(id), button);
  }
}

}  // namespace

void bottom_panel(Editor& bench, Widgets& ui) {
  const bool editing = bench.session.mode() == Mode::edit;
  const TabEntry* shown = &tabs[static_cast<std::size_t>(bench.panels.tab)];
  if (editing && shown->needs_run) shown = &tabs[static_cast<std::size_t>(Tab::problems)];
  {
    const Widgets::Scope scope(ui, "tabs");
    for (const TabEntry& entry : tabs) {
      if (!(editing && entry.needs_run) && tab_button(bench, ui, entry, &entry == shown))
        bench.panels.tab = entry.tab;
    }
    shown->needs_run ? run_buttons(bench, ui) : ImGui::NewLine();
  }
  const Widgets::Scope scope(ui, shown->id);
  const bool scrolls = shown->tab != Tab::timeline && shown->tab != Tab::plots && shown->tab != Tab::sprite;
  ImGui::BeginChild("content", {0, 0}, false,
                    scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  shown->content(bench, ui);
  ImGui::EndChild();
}

}  // namespace shadowbox
