#include "editor/shell/layout.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shadowbox {
namespace {

struct Slot {
  const Action* action = nullptr;
  Button look;
  /// It starts a new group.
  bool gap = false;
};

std::vector<Slot> transport(Editor& editor, Widgets& ui) {
  const auto slot = [&](std::string_view id, const char* text, bool icon_last = false) {
    Slot made{&editor.actions[id], editor.actions.look(id)};
    made.look.text = text;
    made.look.icon_last = icon_last;
    return made;
  };
  const bool running = editor.playback.running() || (editor.viewer.is_live() && editor.viewer.keeps_up());
  std::vector slots{slot("restart", "Restart"),        slot("back_tick", "Tick"),
                    slot("back_phase", "Phase"),       slot("run", running ? "Pause" : "Run"),
                    slot("next_phase", "Phase", true), slot("next_tick", "Tick", true),
                    slot("contact", "Next contact"),   slot("slow", "Slow")};
  slots[3].look.icon = running ? icon::pause : icon::play;
  slots[3].look.width = ui.px(84);
  slots[1].gap = slots[6].gap = true;
  return slots;
}

std::vector<Slot> tools(Editor& editor) {
  std::vector<Slot> slots;
  const auto group =
      std::ranges::find(editor.actions.groups(), std::string_view("Tools"), &ActionGroup::title);
  for (const Action& each : group->actions) {
    slots.push_back({&each, editor.actions.look(each.id),
                     each.id == "paint" || each.id == "polygon" || each.id == "path"});
    slots.back().look.tip = fmt::format("{}: {}", each.label, each.tip());
  }
  return slots;
}

double total_width(Widgets& ui, const std::vector<Slot>& slots) {
  double width = 0;
  for (const Slot& slot : slots) width += ui.width_of(slot.look) + ui.px(slot.gap ? 16 : 4);
  return width;
}

/// Drops the icons if the row is too long for its room, and the words instead if it still is.
std::vector<Slot> fit_row(Widgets& ui, std::vector<Slot> slots, double room, bool words_suffice) {
  if (total_width(ui, slots) <= room) return slots;
  std::vector<Slot> words = slots;
  for (Slot& slot : words) slot.look.icon = "";
  if (words_suffice && total_width(ui, words) <= room) return words;
  for (Slot& slot : slots)
    slot.look = {
        .icon = slot.look.icon, .tip = slot.look.tip, .lit = slot.look.lit, .enabled = slot.look.enabled};
  return slots;
}

void show_row(Editor& editor, Widgets& ui, const std::vector<Slot>& slots) {
  for (const Slot& slot : slots) {
    if (slot.gap) ImGui::SameLine(0, static_cast<float>(ui.px(16)));
    editor.actions.button(ui, slot.action->id, slot.look);
    ImGui::SameLine(0, static_cast<float>(ui.px(4)));
  }
}

std::string run_state(const Playback& playback) {
  const Cursor& cursor = playback.cursor();
  if (!playback.playable()) return "Needs exactly one player to run";
  if (playback.ready())
    return cursor.in_past() ? "Ready: Space replays the run" : "Ready: press an arrow key";
  std::string state = fmt::format("{} at tick {}", playback.running() ? "Running" : "Paused", cursor.tick());
  if (const auto phase = cursor.phase())
    state += fmt::format(", phase {} of {}", *phase + 1, cursor.record()->log.phases.size());
  if (cursor.run().lost(cursor.tick()) && !cursor.phase()) return state + ": lost";
  return state + (cursor.run().won(cursor.tick()) ? ": won" : "");
}

}  // namespace

void toolbar(Editor& editor, Widgets& ui) {
  const Widgets::Scope scope(ui, "toolbar");
  const bool editing = editor.mode() == Mode::edit;
  const double whole = Widgets::room();
  std::vector<Slot> modes;
  for (const char* id : {"edit", "debug", "play"})
    modes.push_back({&editor.actions[id], editor.actions.look(id)});
  show_row(editor, ui, fit_row(ui, modes, whole * 0.3, true));

  const double margin = ui.px(16);
  std::vector<Slot> row = editing ? tools(editor) : transport(editor, ui);
  if (editing) row.push_back({&editor.actions["live_check"], editor.actions.look("live_check"), true});
  row = fit_row(ui, std::move(row), Widgets::room() - margin - (editing ? 0 : ui.px(200)), editing);
  const double spare = Widgets::room() - total_width(ui, row) - (editing ? 0 : ui.px(260));
  ImGui::SameLine(0, static_cast<float>(editing ? margin : std::max(std::round(spare / 2), margin)));
  show_row(editor, ui, row);
  if (editing) return;
  ImGui::SameLine(0, static_cast<float>(margin));
  ui.text(editor.viewer.is_live() && editor.viewer.keeps_up()
              ? fmt::format("Live, at tick {}", editor.playback.cursor().tick())
              : run_state(editor.playback),
          theme::muted);
}

}  // namespace shadowbox
