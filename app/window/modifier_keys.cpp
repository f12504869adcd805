#include "app/window/modifier_keys.hpp"

#include <GLFW/glfw3.h>

namespace shadowbox {
namespace {

bool may_modify(int code) { return code == GLFW_KEY_CAPS_LOCK || code >= GLFW_KEY_LEFT_SHIFT; }

int bits_by_cap(int code) {
  if (code == GLFW_KEY_LEFT_CONTROL || code == GLFW_KEY_RIGHT_CONTROL) return GLFW_MOD_CONTROL;
  if (code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT) return GLFW_MOD_SHIFT;
  return code == GLFW_KEY_LEFT_ALT ? GLFW_MOD_ALT : 0;  // The right one is often AltGr.
}

Modifiers modifiers_in(int bits) {
  return {(bits & GLFW_MOD_CONTROL) != 0, (bits & GLFW_MOD_SHIFT) != 0, (bits & GLFW_MOD_ALT) != 0};
}

}  // namespace

void ModifierKeys::learn(int bits) {
  if (!latest_) return;
  // A bit that was set already says nothing about this key.
  int& known = bits_by_code_[latest_->code];
  known = (known & latest_->bits_before) | (bits & ~latest_->bits_before);
}

Modifiers ModifierKeys::after_key(int code, int action, int bits) {
  learn(bits);
  if (!may_modify(code)) return modifiers_in(bits);
  if (action == GLFW_PRESS) {
    bits_by_code_.try_emplace(code, bits_by_cap(code));
    held_.insert(code);
    latest_ = {code, bits};
  } else if (action == GLFW_RELEASE) {
    held_.erase(code);
    latest_.reset();
  }
  return held();
}

Modifiers ModifierKeys::after_button(int bits) {
  learn(bits);
  return modifiers_in(bits);
}

Modifiers ModifierKeys::held() const {
  int bits = 0;
  for (const int code : held_) bits |= bits_by_code_.at(code);
  return modifiers_in(bits);
}

void ModifierKeys::release_all() {
  held_.clear();
  latest_.reset();
}

}  // namespace shadowbox
