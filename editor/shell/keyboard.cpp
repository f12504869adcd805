#include "editor/shell/keyboard.hpp"

#include <algorithm>
#include <array>

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

Vec2 arrow_direction(Key pressed) {
  return Keys{pressed == key::up, pressed == key::down, pressed == key::left, pressed == key::right}
      .direction();
}

bool is_lost(const Editor& editor) {
  return editor.mode() == Mode::play && editor.playback.timeline().lost(editor.playback.cursor().tick());
}

/// Esc backs out of one thing at a time.
void back_out(Editor& editor) {
  if (editor.tools.cancel()) return;
  if (editor.paints_tiles() && std::exchange(editor.tools.tiles.selection, std::nullopt)) return;
  if (editor.tools.kind() != ToolKind::select) return editor.tools.choose(ToolKind::select);
  editor.selection = {};
}

/// The keys that belong to the tool in hand. Returns whether this was one.
bool work_tool(Editor& editor, const InputEvent& event) {
  if (const Vec2 direction = arrow_direction(event.key); direction != Vec2{}) {
    editor.tools.nudge(direction * (event.modifiers.shift ? editor.preferences.grid : 1));
    return true;
  }
  if (event.key == key::enter) editor.tools.confirm();
  return event.key == key::enter || (event.key == key::backspace && editor.tools.step_back());
}

}  // namespace

void Keyboard::pass_on_held(Editor& editor) const {
  const bool plays = editor.mode() == Mode::play;
  const auto held = [this](Key arrow, Key letter) { return held_.contains(arrow) || held_.contains(letter); };
  Keys keys = pad_.keys;
  const bool wants_jump = keys.jump || (plays && space_held());
  keys.jump = false;
  keys = keys | Keys{held(key::up, 'W'),    held(key::down, 'S'), held(key::left, 'A'),
                     held(key::right, 'D'), held_.contains('J'),  held_.contains('K')};
  if (wants_jump) keys = keys | editor.playback.cursor().abilities().jump_button;
  editor.playback.set_held(editor.mode() == Mode::edit ? Keys{} : keys);
  editor.playback.set_rewinding(plays && (held_.contains(key::backspace) || pad_.rewind));
}

const Action* Keyboard::take_pad(Editor& editor, Pad pad, Focus focus) {
  const Pad old = std::exchange(pad_, focus == Focus::field ? pad : Pad{});
  const bool presses_jump = pad_.keys.jump && !old.keys.jump;
  const bool goes_on = presses_jump && editor.mode() == Mode::play && editor.playback.is_over();
  if (!goes_on) pass_on_held(editor);
  const Action& next = editor.actions["next_level"];
  if (goes_on && !is_lost(editor) && editor.actions.available(next)) return &next;
  const Action& restart = editor.actions["restart"];
  return (goes_on || (pad_.restart && !old.restart)) && editor.actions.available(restart) ? &restart
                                                                                          : nullptr;
}

/// Returns whether the key moves the player.
bool Keyboard::steer(Editor& editor, const InputEvent& event) {
  const Mode mode = editor.mode();
  const bool moves =
      arrow_direction(event.place) != Vec2{} ||
      std::string_view("WASDJK").find(static_cast<char>(event.place % 256)) != std::string_view::npos;
  const bool held_in_play = event.place == ' ' || event.place == key::backspace;
  if (event.modifiers.ctrl || event.modifiers.alt || !((moves && mode != Mode::edit) || held_in_play))
    return false;
  if (event.type == EventType::key_down) {
    held_.insert(event.place);
    pass_on_held(editor);
  }
  return moves || mode == Mode::play;
}

void Keyboard::release_all(Editor& editor) {
  held_.clear();
  pad_ = {};
  pass_on_held(editor);
  editor.tools.end_nudge();
}

const Action* Keyboard::take(Editor& editor, const InputEvent& event, Focus focus) {
  if (event.type == EventType::pad) return take_pad(editor, event.pad, focus);
  if (event.type == EventType::key_up) {
    if (held_.erase(event.place) > 0) pass_on_held(editor);
    if (arrow_direction(event.key) != Vec2{}) editor.tools.end_nudge();
  }
  if ((event.type != EventType::key_down && event.type != EventType::key_repeat) || focus == Focus::popup)
    return nullptr;
  if (focus == Focus::text) {
    // The field keeps every key that edits text. Saving and changing mode still work, and commit it.
    const bool leaves_field =
        event.key >= key::f1 ||
        (event.modifiers.ctrl && std::ranges::count(std::array{'S', 'M', 'O', 'N', 'Q'}, event.key) > 0);
    return leaves_field ? editor.actions.for_shortcut({event.key, event.modifiers}) : nullptr;
  }
  if (editor.learning.lab)
    return event.type == EventType::key_down ? editor.actions.for_shortcut({event.key, event.modifiers})
                                             : nullptr;
  if (event.type == EventType::key_down && event.place == ' ' && is_lost(editor))
    return &editor.actions["restart"];
  if (steer(editor, event) || focus == Focus::dragged_value) return nullptr;
  if (event.key == key::escape && editor.mode() != Mode::play) {
    if (event.type == EventType::key_down) back_out(editor);
    return nullptr;
  }
  if (editor.tools.pressed() || (editor.mode() == Mode::edit && work_tool(editor, event))) return nullptr;
  const Action* wanted = editor.actions.for_shortcut({event.key, event.modifiers});
  return wanted != nullptr && (event.type == EventType::key_down || wanted->repeats) ? wanted : nullptr;
}

}  // namespace shadowbox
