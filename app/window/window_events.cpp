// Turns GLFW's callbacks into the editor's plain events.

#include <GLFW/glfw3.h>

#include "app/window/key_labels.hpp"
#include "app/window/window.hpp"
#include "core/io/unicode.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

}  // namespace

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::add(InputEvent event, std::optional<Modifiers> modifiers) {
  event.modifiers = modifiers.value_or(modifier_keys_.held());
  events_.push_back(std::move(event));
}

void Window::add_key(int code, int action, int bits) {
  const Modifiers modifiers = modifier_keys_.after_key(code, action, bits);
  if (action == GLFW_PRESS) labels_[code] = label_of(code, modifiers.ctrl);
  const EventType type = action == GLFW_RELEASE
                             ? EventType::key_up
                             : (action == GLFW_REPEAT ? EventType::key_repeat : EventType::key_down);
  add({.type = type, .key = labels_[code], .place = place_of(code)}, modifiers);
}

/// The editor works in framebuffer pixels, which on some screens are smaller than the window's units.
void Window::add_pointer(double x, double y) {
  Vec2 units;
  glfwGetWindowSize(handle_, &units.x, &units.y);
  const double ratio = static_cast<double>(framebuffer_size().x) / std::max(units.x, 1);
  add({.type = EventType::pointer, .point = Point{x, y} * ratio});
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_, this);
  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int code, int, int action, int bits) {
    of(handle).add_key(code, action, bits);
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned letter) {
    InputEvent event{EventType::text};
    append_letter(event.text, letter);
    of(handle).add(event);
  });
  glfwSetCursorPosCallback(handle_,
                           [](GLFWwindow* handle, double x, double y) { of(handle).add_pointer(x, y); });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int bits) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
      of(handle).add(
          {.type = action == GLFW_PRESS ? EventType::button_down : EventType::button_up, .button = button},
          of(handle).modifier_keys_.after_button(bits));
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    of(handle).add({.type = EventType::wheel, .point = {x, y}});
  });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
    if (focused == GLFW_TRUE) return;
    of(handle).modifier_keys_.release_all();
    of(handle).add({EventType::focus_lost});
  });
  glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
    const auto held = [handle](int button) { return glfwGetMouseButton(handle, button) == GLFW_PRESS; };
    if (entered == GLFW_FALSE && !held(0) && !held(1) && !held(2))
      of(handle).add({.type = EventType::pointer, .point = {-1e6, -1e6}});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    for (int i = 0; i < count; ++i) of(handle).add({.type = EventType::drop, .text = paths[i]});
  });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) { of(handle).add({EventType::close}); });
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle).damaged_ = true; });
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int, int) { of(handle).damaged_ = true; });
  glfwSetWindowContentScaleCallback(handle_,
                                    [](GLFWwindow* handle, float, float) { of(handle).damaged_ = true; });
}

}  // namespace shadowbox
