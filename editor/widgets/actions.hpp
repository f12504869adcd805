#pragma once

// The one table of what the user can do. Menus, toolbars, shortcuts and the help window all read it.

#include "editor/debugger/mode.hpp"
#include "editor/widgets/widgets.hpp"

#include <functional>

namespace shadowbox {

struct Shortcut {
  Key key = key::none;
  Modifiers modifiers;

  /// "Ctrl+Shift+S", or nothing.
  std::string text() const;
  bool operator==(const Shortcut&) const = default;
};

using ModeSet = unsigned;
constexpr ModeSet only(Mode mode) { return 1U << static_cast<unsigned>(mode); }

struct Action {
  std::string id;
  std::string label;
  Shortcut shortcut;
  ModeSet modes = 0;
  std::function<void()> run;
  /// Empty for always.
  std::function<bool()> enabled;
  /// Empty unless it is a switch.
  std::function<bool()> checked;
  const char* icon = "";
  const char* help = "";
  /// Whether holding the key does it again and again.
  bool repeats = false;
  Shortcut other_shortcut;

  /// Its help, or else its label, and its shortcut.
  std::string tip() const;
};

struct ActionGroup {
  const char* title = "";
  std::vector<Action> actions;
};

class Actions {
 public:
  Actions(const Mode& mode, std::vector<ActionGroup> groups) : mode_(mode), groups_(std::move(groups)) {}

  const std::vector<ActionGroup>& groups() const { return groups_; }
  /// It must exist.
  const Action& operator[](std::string_view id) const;
  /// Null when the keys do nothing in the present mode.
  const Action* for_shortcut(const Shortcut& pressed) const;
  bool available(const Action& action) const {
    return (action.modes & only(mode_)) != 0 && (!is_allowed || is_allowed(action)) &&
           (!action.enabled || action.enabled());
  }
  /// A button that shows an action's label, icon, state and shortcut.
  Button look(std::string_view id) const;
  /// Runs the action if it is clicked.
  void button(Widgets& ui, const std::string& id, const Button& look) const;

  /// If given, it may rule out any action.
  std::function<bool(const Action&)> is_allowed;

 private:
  const Mode& mode_;
  std::vector<ActionGroup> groups_;
};

}  // namespace shadowbox
