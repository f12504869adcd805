#include "app/window/key_labels.hpp"

#include <GLFW/glfw3.h>

#include <cctype>

namespace shadowbox {
namespace {

// The editor numbers its keys as GLFW does.
static_assert(key::escape == GLFW_KEY_ESCAPE && key::del == GLFW_KEY_DELETE && key::up == GLFW_KEY_UP &&
              key::end == GLFW_KEY_END && key::function(12) == GLFW_KEY_F12);

constexpr std::string_view shortcut_signs = ".,=-+";

bool is_between(Key which, char first, char last) { return which >= first && which <= last; }

/// What a key types without Shift, if that is ASCII.
Key typed_by(int code) {
  const char* name = code >= GLFW_KEY_SPACE && code <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(code, 0) : nullptr;
  return name != nullptr && name[0] > ' ' && name[1] == 0 ? std::toupper(name[0]) : key::none;
}

bool some_key_types(Key wanted) {
  for (int code = GLFW_KEY_SPACE; code <= GLFW_KEY_WORLD_2; ++code) {
    if (typed_by(code) == wanted) return true;
  }
  return false;
}

}  // namespace

Key place_of(int code) {
  if (code == GLFW_KEY_KP_ENTER) return key::enter;
  if (code == GLFW_KEY_KP_ADD) return '+';
  if (code == GLFW_KEY_KP_SUBTRACT) return '-';
  const bool known = (code >= ' ' && code <= '`') || (code >= key::escape && code <= key::end) ||
                     (code >= key::f1 && code < key::count);
  return known ? code : key::none;
}

Key label_of(int code, bool with_ctrl) {
  const Key place = place_of(code);
  const Key typed = typed_by(code);
  if (is_between(typed, 'A', 'Z') || is_between(typed, '0', '9')) return typed;
  // AZERTY has the minus under the 6, and no shortcut is Ctrl with a digit.
  if (is_between(place, '0', '9') && !with_ctrl) return place;
  if (shortcut_signs.find(static_cast<char>(typed)) != std::string_view::npos) return typed;
  // It has the full stop over the semicolon, and GLFW does not tell what a key types with Shift.
  if (typed == ';' && !some_key_types('.')) return '.';
  return is_between(place, 'A', 'Z') && some_key_types(place) ? typed : place;
}

}  // namespace shadowbox
