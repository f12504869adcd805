#include <fmt/core.h>
#include "editor/document/operations.hpp"
#include "editor/shell/actions/action_groups.hpp"
#include "editor/shell/clipboard.hpp"

namespace shadowbox {

namespace {

auto has_selection(Editor& e) {
  return [&e] { return !e.selection.empty(); };
}

std::string selected(const Editor& e) { return subject(e.editing.scene(), e.selection); }

void delete_selection(Editor& e, std::string_view verb) {
  if (has_selected_tiles(e))
    return e.editing.change(fmt::format("{} tiles", verb), e.tools.tiles.erase_selection(e.editing.scene()));
  const Edit edit = delete_bodies(e.editing.scene(), e.selection);
  if (edit.removed.size() < e.selection.size()) e.prompts.tell("Locked bodies stay; unlock them in the list");
  e.editing.change(fmt::format("{} {}", verb, selected(e)), edit);
}

void select_all(Editor& e) {
  e.selection = {};
  for (const Body& body : e.editing.scene().bodies) {
    if (!body.hidden && !body.locked) e.selection.add(body.id);
  }
}

Action reorder(Editor& e, const char* id, const char* label, Shortcut shortcut, Order order) {
  const auto run = [&e, order] {
    e.editing.change("Reorder " + selected(e), reorder_bodies(e.editing.scene(), e.selection, order));
  };
  return {id, label, shortcut, in_editing, run, has_selection(e)};
}

}  // namespace

std::vector<Action> edit_actions(Editor& e) {
  const auto cut = [&e] {
    copy_selection(e, "Cut");
    delete_selection(e, "Cut");
  };
  const auto copy = [&e] {
    copy_selection(e);
    if (!has_selected_tiles(e)) return;
    if (Pattern tiles = e.tools.tiles.selected_tiles(e.editing.scene()); tiles.first() != nullptr)
      e.tools.tiles.hold(std::move(tiles));
  };
  const auto has_any = [&e] { return !e.selection.empty() || has_selected_tiles(e); };
  return {
      {.id = "undo",
       .label = "Undo",
       .shortcut = ctrl('Z'),
       .modes = with_panels,
       .run = [&e] { e.debugger.undoes_run() ? e.playback.restore() : e.editing.undo(); },
       .enabled = [&e] { return e.debugger.undoes_run() || !e.editing.history().undo_name().empty(); },
       .repeats = true},
      {.id = "redo",
       .label = "Redo",
       .shortcut = ctrl('Y'),
       .modes = with_panels,
       .run = [&e] { e.editing.redo(); },
       .enabled = [&e] { return !e.editing.history().redo_name().empty(); },
       .repeats = true,
       .other_shortcut = ctrl_shift('Z')},
      open_tab(e, "history", "History", Tab::history),
      {"cut", "Cut", ctrl('X'), in_editing, cut, has_any},
      {"copy", "Copy", ctrl('C'), with_panels, copy, has_any},
      {"paste", "Paste", ctrl('V'), in_editing, [&e] { paste_clipboard(e); }},
      {"duplicate", "Duplicate", ctrl('D'), in_editing, [&e] { duplicate_selection(e); }, has_any},
      {.id = "delete",
       .label = "Delete",
       .shortcut = {key::del},
       .modes = in_editing,
       .run = [&e] { delete_selection(e, "Delete"); },
       .enabled = has_any,
       .other_shortcut = {key::backspace}},
      {"rename",
       "Rename",
       {key::function(2)},
       in_editing,
       [&e] { e.panels.focus = "name"; },
       [&e] { return e.selection.size() == 1; }},
      {"select_all", "Select all", ctrl('A'), with_panels, [&e] { select_all(e); }},
      open_tab(e, "sprite", "Sprite", Tab::sprite),
      reorder(e, "raise", "Bring forward", {key::page_up}, Order::later),
      reorder(e, "lower", "Send backward", {key::page_down}, Order::earlier),
      reorder(e, "to_front", "Bring to front", {key::home}, Order::last),
      reorder(e, "to_back", "Send to back", {key::end}, Order::first),
  };
}

}  // namespace shadowbox
