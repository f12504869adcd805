#pragma once

// The one table of what the user can do. Menus, toolbars, shortcuts and the help window all read it.

#include "editor/shell/editor.hpp"
#include "editor/widgets/input.hpp"

namespace shadowbox {

struct Shortcut {
  Key key = key::none;
  Modifiers modifiers;

  /// "Ctrl+Shift+S", or nothing.
  std::string text() const;
  bool operator==(const Shortcut&) const = default;
};

/// A set of modes.
using Modes = unsigned;
constexpr Modes only(Mode mode) { return 1U << static_cast<unsigned>(mode); }

struct Action {
  const char* id = "";
  const char* label = "";
  Shortcut shortcut;
  Modes modes = 0;
  std::function<void(Editor&)> run;
  /// Empty for always.
  std::function<bool(Editor&)> enabled;
  /// Empty unless it is a switch.
  std::function<bool(Editor&)> checked;
  const char* icon = "";
  const char* help = "";
  /// Whether holding the key does it again and again.
  bool repeats = false;
  Shortcut other_shortcut;

  bool available(Editor& bench) const {
    return (modes & only(bench.session.mode())) != 0 && (!enabled || enabled(bench));
  }
  /// Its help, or else its label, and its shortcut.
  std::string tip() const;
};

struct ActionGroup {
  const char* title = "";
  std::vector<Action> actions;
};

const std::vector<ActionGroup>& action_groups();
/// It must exist.
const Action& action(std::string_view id);
/// Null when the keys do nothing in the present mode.
const Action* action_for(Editor& bench, const Shortcut& pressed);

}  // namespace shadowbox
