// Turns GLFW's callbacks into the editor's plain events.

#include <GLFW/glfw3.h>

#include <cctype>

#include "app/window/window.hpp"
#include "core/io/unicode.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

// The editor numbers its keys as GLFW does.
static_assert(key::escape == GLFW_KEY_ESCAPE && key::del == GLFW_KEY_DELETE && key::up == GLFW_KEY_UP &&
              key::end == GLFW_KEY_END && key::function(12) == GLFW_KEY_F12);

Key place_of(int code) {
  if (code == GLFW_KEY_KP_ENTER) return key::enter;
  if (code == GLFW_KEY_KP_ADD) return '+';
  if (code == GLFW_KEY_KP_SUBTRACT) return '-';
  const bool known = (code >= ' ' && code <= '`') || (code >= key::escape && code <= key::end) ||
                     (code >= key::f1 && code < key::count);
  return known ? code : key::none;
}

/// What the layout calls a key. Digits, and the keys of a layout with no Latin letters, go by their place.
Key label_of(int code, int scancode) {
  const Key place = place_of(code);
  if (place == key::none || place >= key::escape || std::isdigit(place) != 0) return place;
  const char* name = glfwGetKeyName(code, scancode);
  return name != nullptr && name[0] > ' ' && name[1] == 0 ? std::toupper(name[0]) : place;
}

}  // namespace

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::add(InputEvent event) {
  const auto down = [this](int left, int right) {
    return glfwGetKey(handle_, left) == GLFW_PRESS || glfwGetKey(handle_, right) == GLFW_PRESS;
  };
  event.modifiers = {down(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
                     down(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT),
                     down(GLFW_KEY_LEFT_ALT, GLFW_KEY_LEFT_ALT)};
  events_.push_back(std::move(event));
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
  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int code, int scancode, int action, int) {
    const EventType type = action == GLFW_RELEASE
                               ? EventType::key_up
                               : (action == GLFW_REPEAT ? EventType::key_repeat : EventType::key_down);
    of(handle).add({.type = type, .key = label_of(code, scancode), .place = place_of(code)});
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned letter) {
    InputEvent event{EventType::text};
    append_letter(event.text, letter);
    of(handle).add(event);
  });
  glfwSetCursorPosCallback(handle_,
                           [](GLFWwindow* handle, double x, double y) { of(handle).add_pointer(x, y); });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
      of(handle).add(
          {.type = action == GLFW_PRESS ? EventType::button_down : EventType::button_up, .button = button});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    of(handle).add({.type = EventType::wheel, .point = {x, y}});
  });
  glfwSetWindowFocusCallback(handle_, [](GLFWwindow* handle, int focused) {
    if (focused == GLFW_FALSE) of(handle).add({EventType::focus_lost});
  });
  glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
    const auto held = [handle](int button) { return glfwGetMouseButton(handle, button) == GLFW_PRESS; };
    if (entered == GLFW_FALSE && !held(0) && !held(1) && !held(2))
      of(handle).add({.type = EventType::pointer, .point = {-1e6, -1e6}});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    if (count > 0) of(handle).add({.type = EventType::drop, .text = paths[0]});
  });
  glfwSetWindowCloseCallback(handle_, [](GLFWwindow* handle) { of(handle).add({EventType::close}); });
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle).damaged_ = true; });
  glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int, int) { of(handle).damaged_ = true; });
  glfwSetWindowContentScaleCallback(handle_,
                                    [](GLFWwindow* handle, float, float) { of(handle).damaged_ = true; });
}

}  // namespace shadowbox
