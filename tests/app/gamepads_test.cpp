#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include "app/window/gamepads.hpp"

namespace shadowbox {
namespace {

TEST(Gamepads, TheStickPastHalfWayAndTheCrossBothSteer) {
  GLFWgamepadstate state{};
  state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = -0.9F;
  state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 0.3F;
  state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = GLFW_PRESS;
  state.buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
  EXPECT_EQ(pad_of(state).keys, (Keys{.up = true, .left = true, .jump = true}));
}

}  // namespace
}  // namespace shadowbox
