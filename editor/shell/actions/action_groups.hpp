// The groups of the action table, and what their rows share.
#pragma once

#include "editor/shell/editor.hpp"

namespace shadowbox {

std::vector<Action> file_actions(Editor& e);
std::vector<Action> edit_actions(Editor& e);
std::vector<Action> view_actions(Editor& e);
std::vector<Action> mode_actions(Editor& e);
std::vector<Action> stepping_actions(Editor& e);
std::vector<Action> run_actions(Editor& e);
std::vector<Action> proof_actions(Editor& e);
std::vector<Action> thing_actions(Editor& e);
std::vector<Action> learn_actions(Editor& e);

constexpr ModeSet in_editing = only(Mode::edit);
constexpr ModeSet in_debugging = only(Mode::debug);
constexpr ModeSet in_playing = only(Mode::play);
constexpr ModeSet with_panels = in_editing | in_debugging;

constexpr Shortcut ctrl(Key pressed) { return {pressed, {.ctrl = true}}; }
constexpr Shortcut shift(Key pressed) { return {pressed, {.shift = true}}; }
constexpr Shortcut ctrl_shift(Key pressed) { return {pressed, {.ctrl = true, .shift = true}}; }

inline auto playable(Editor& e) {
  return [&e] { return e.playback.playable(); };
}
inline auto has_run(Editor& e) {
  return [&e] { return e.playback.cursor().run().length() > 0; };
}
inline Action open_tab(Editor& e, const char* id, const char* label, Tab tab) {
  return {id, label, {}, with_panels, [&e, tab] { e.tab() = tab; }};
}

}  // namespace shadowbox
