#include "editor/widgets/actions.hpp"

#include <fmt/core.h>

#include <array>
#include <cassert>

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
  return fmt::format("{}{}{}{}", modifiers.ctrl ? "Ctrl+" : "", modifiers.alt ? "Alt+" : "",
                     modifiers.shift ? "Shift+" : "", key_name(key));
}

std::string Action::tip() const {
  const std::string_view words = *help != 0 ? std::string_view(help) : label;
  return shortcut.key == key::none ? std::string(words) : fmt::format("{}   ( {} )", words, shortcut.text());
}

const Action& Actions::operator[](std::string_view id) const {
  for (const ActionGroup& group : groups_) {
    for (const Action& each : group.actions) {
      if (each.id == id) return each;
    }
  }
  assert(false && "no such action");
  std::abort();
}

const Action* Actions::for_shortcut(const Shortcut& pressed) const {
  for (const ActionGroup& group : groups_) {
    for (const Action& each : group.actions) {
      const bool matches =
          pressed.key != key::none && (each.shortcut == pressed || each.other_shortcut == pressed);
      if (matches && available(each)) return &each;
    }
  }
  return nullptr;
}

Button Actions::look(std::string_view id) const {
  const Action& shown = (*this)[id];
  return {shown.label, shown.icon, shown.tip(), shown.checked && shown.checked(), available(shown)};
}

void Actions::button(Widgets& ui, const std::string& id, const Button& look) const {
  if (ui.button(id.c_str(), look)) (*this)[id].run();
}

}  // namespace shadowbox
