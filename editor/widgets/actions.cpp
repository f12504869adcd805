#include "editor/widgets/actions.hpp"

#include <fmt/core.h>

#include <array>
#include <cassert>
#include <cstdlib>

namespace shadowbox {
namespace {

std::string key_name(Key pressed) {
  static constexpr std::array names{"Esc",  "Enter", "Tab", "Backspace", "Insert",    "Delete", "Right",
                                    "Left", "Down",  "Up",  "Page Up",   "Page Down", "Home",   "End"};
  if (pressed >= key::f1) return fmt::format("F{}", pressed - key::f1 + 1);
  if (pressed >= key::escape) return names[static_cast<std::size_t>(pressed - key::escape)];
  return pressed == ' ' ? "Space" : std::string(1, static_cast<char>(pressed));
}

}  // namespace

std::string Shortcut::text() const {
  if (key == key::none) return "";
  return fmt::format("{}{}{}", modifiers.ctrl ? "Ctrl+" : "", modifiers.shift ? "Shift+" : "", key_name(key));
}

std::string Action::tip() const {
  const std::string_view words = *help != 0 ? help : label;
  return shortcut.key == key::none ? std::string(words) : fmt::format("{}   ( {} )", words, shortcut.text());
}

const Action& action(std::string_view id) {
  for (const ActionGroup& group : action_groups()) {
    for (const Action& each : group.actions) {
      if (each.id == id) return each;
    }
  }
  assert(false && "no such action");
  std::abort();
}

const Action* action_for(Editor& bench, const Shortcut& pressed) {
  for (const ActionGroup& group : action_groups()) {
    for (const Action& each : group.actions) {
      const bool matches =
          pressed.key != key::none && (each.shortcut == pressed || each.other_shortcut == pressed);
      if (matches && each.available(bench)) return &each;
    }
  }
  return nullptr;
}

}  // namespace shadowbox
