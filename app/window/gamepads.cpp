#include "app/window/gamepads.hpp"

#include <GLFW/glfw3.h>

namespace shadowbox {

Pad pad_of(const GLFWgamepadstate& state) {
  constexpr float tilt = 0.5F;
  const auto held = [&](int button) { return state.buttons[button] == GLFW_PRESS; };
  const float x = state.axes[GLFW_GAMEPAD_AXIS_LEFT_X];
  const float y = state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y];
  return {{.up = held(GLFW_GAMEPAD_BUTTON_DPAD_UP) || y < -tilt,
           .down = held(GLFW_GAMEPAD_BUTTON_DPAD_DOWN) || y > tilt,
           .left = held(GLFW_GAMEPAD_BUTTON_DPAD_LEFT) || x < -tilt,
           .right = held(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT) || x > tilt,
           .jump = held(GLFW_GAMEPAD_BUTTON_A),
           .action = held(GLFW_GAMEPAD_BUTTON_X) || held(GLFW_GAMEPAD_BUTTON_B)},
          held(GLFW_GAMEPAD_BUTTON_LEFT_BUMPER),
          held(GLFW_GAMEPAD_BUTTON_START)};
}

std::optional<Pad> read_gamepads() {
  std::optional<Pad> all;
  for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
    GLFWgamepadstate state;
    if (glfwGetGamepadState(joystick, &state) == GLFW_FALSE) continue;
    const Pad one = pad_of(state);
    const Pad others = all.value_or(Pad{});
    all = {one.keys | others.keys, one.rewind || others.rewind, one.restart || others.restart};
  }
  return all;
}

}  // namespace shadowbox
