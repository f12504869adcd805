#pragma once

#include "editor/shell/editor.hpp"

#include <set>

namespace shadowbox {

/// Sends each key and the gamepad to what should have it: the game, a tool or a shortcut.
class Keyboard {
 public:
  /// What Dear ImGui was doing when the key came.
  enum class Focus : std::uint8_t { field, text, popup, dragged_value };

  /// Returns the action that the event calls for, which the caller runs once open edits are committed.
  const Action* take(Editor& editor, const InputEvent& event, Focus focus);
  void release_all(Editor& editor);
  bool space_held() const { return held_.contains(' '); }

 private:
  bool steer(Editor& editor, const InputEvent& event);
  const Action* take_pad(Editor& editor, Pad pad, Focus focus);
  void pass_on_held(Editor& editor) const;

  std::set<Key> held_;
  Pad pad_;
};

}  // namespace shadowbox
