#include "editor/shell/actions/action_table.hpp"

#include "editor/shell/actions/action_groups.hpp"
#include "editor/shell/actions/tool_actions.hpp"

namespace shadowbox {

namespace {

/// Browsers keep these for their windows, tabs and tools, so a page has them with Alt in place of Ctrl.
Shortcut for_a_page(Shortcut usual) {
  constexpr std::array reserved{ctrl('N'),       ctrl('T'),       ctrl('L'),      ctrl('M'),
                                ctrl_shift('N'), ctrl_shift('C'), ctrl_shift('I')};
  if (std::ranges::count(reserved, usual) == 0) return usual;
  return {usual.key, {.shift = usual.modifiers.shift, .alt = true}};
}

}  // namespace

std::vector<ActionGroup> action_table(Editor& editor) {
  std::vector<ActionGroup> groups{{"Modes", mode_actions(editor)},
                                  {"Run", run_actions(editor)},
                                  {"Step", stepping_actions(editor)},
                                  {"Prove", proof_actions(editor)},
                                  {"Tiles", tile_actions(editor.tools, editor.editing)},
                                  {"View", view_actions(editor)},
                                  {"Tools", tool_actions(editor.tools)},
                                  {"Things", thing_actions(editor)},
                                  {"Edit", edit_actions(editor)},
                                  {"File", file_actions(editor)},
                                  {"Learn", learn_actions(editor)}};
  if (!editor.host.page) return groups;
  for (ActionGroup& group : groups) {
    for (Action& action : group.actions)
      action.shortcut = action.id == "quit" ? Shortcut{} : for_a_page(action.shortcut);
  }
  return groups;
}

bool needs_no_scene(const Action& action) {
  constexpr std::string_view ids =
      " new new_platformer open link_game recover save_to_map export_view quit fit close_in zoom_in zoom_out "
      "actual_size "
      "projections outlines larger smaller help learn free_lab study_pair copy_link "
      "debug run slow next_phase back_phase next_tick back_tick contact back_event next_event to_start "
      "to_end ";
  return ids.find(' ' + action.id + ' ') != std::string_view::npos;
}

bool suits_a_game(const Action& action) {
  constexpr std::string_view ids = " restart new_run cut_run what_if check save_run copy_keys ";
  return ids.find(' ' + action.id + ' ') != std::string_view::npos;
}

}  // namespace shadowbox
