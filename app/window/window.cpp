#include "app/window/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include "app/platform/start_up.hpp"
#include "app/window/gamepads.hpp"
#include "assets/assets.hpp"
#include "editor/document/images.hpp"

namespace shadowbox {
namespace {

Error give_up(std::string_view what, std::string_view advice) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  Error error{fmt::format("{} ({}). {}", what, cause != nullptr ? cause : "no reason given", advice)};
  glfwTerminate();
  return error;
}

/// Gives a window this size, or less if the screen has no room for that and its frame. Returns the furthest
/// place at which all of it shows.
Vec2 fit_on_screen(GLFWwindow* window, Vec2 size) {
  Vec2 corner;
  Vec2 room;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
  if (room.x <= 0 || room.y <= 0) room = {max_coordinate, max_coordinate};
  Vec2 before;
  Vec2 after;
  glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
  const Vec2 inside = room - before - after;
  size = {std::min(size.x, inside.x), std::min(size.y, inside.y)};
  glfwSetWindowSize(window, size.x, size.y);
  return corner + room - after - size;
}

/// For a new window, whose size is known only once the monitor's scale has been applied to it.
void bring_on_screen(GLFWwindow* window) {
  Vec2 size;
  Vec2 at;
  glfwGetWindowSize(window, &size.x, &size.y);
  glfwGetWindowPos(window, &at.x, &at.y);
  const Vec2 furthest = fit_on_screen(window, size);
  if (at.x > furthest.x || at.y > furthest.y)
    glfwSetWindowPos(window, std::min(at.x, furthest.x), std::min(at.y, furthest.y));
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(Vec2 size, bool visible) {
  if (glfwInit() == GLFW_FALSE) {
    return give_up("there is no display to open a window on",
                   "Start it from a desktop, or under xvfb-run. Commands such as `run` need no display");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Shadowbox");
  GLFWwindow* handle = glfwCreateWindow(size.x, size.y, "Shadowbox", nullptr, nullptr);
  if (handle != nullptr) {
    bring_on_screen(handle);
    if (visible) glfwShowWindow(handle);
    glfwMakeContextCurrent(handle);
  }
  if (handle == nullptr || gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3)) {
    return give_up("this display does not offer OpenGL 3.3", graphics_advice());
  }
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(handle, 480, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
  std::unique_ptr<Window> window(new Window(handle));
  window->listen();
  window->set_icon();
  return window;
}

Window::~Window() { glfwTerminate(); }

void Window::set_icon() {
  auto icon = decode_image(asset("sprites/icon.png"));
  const GLFWimage image{icon->size.x, icon->size.y, &icon->pixels[0].r};
  glfwSetWindowIcon(handle_, 1, &image);
}

std::vector<InputEvent> Window::wait_for_events(double seconds) {
  // A gamepad sends no events, so it has to be looked at.
  constexpr double pad_seconds = 0.008;
  if (pad_) seconds = std::min(seconds, pad_seconds);
  seconds > 0 && events_.empty() && !damaged_ ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  const bool focused = glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE;
  const Pad before = std::exchange(pad_, focused ? read_gamepads() : std::nullopt).value_or(Pad{});
  if (pad_.value_or(Pad{}) != before) add({.type = InputEvent::Type::pad, .pad = pad_.value_or(Pad{})});
  return std::exchange(events_, {});
}

void Window::present() { glfwSwapBuffers(handle_); }

double Window::seconds() { return glfwGetTime(); }

Vec2 Window::framebuffer_size() const {
  Vec2 size;
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  return {std::max(size.x, 1), std::max(size.y, 1)};
}

double Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return std::clamp(std::round(scale * 4) / 4.0, 1.0, 4.0);  // X servers report odd figures such as 100 dpi.
}

void Window::grow_by(double factor) {
  Vec2 size;
  glfwGetWindowSize(handle_, &size.x, &size.y);
  fit_on_screen(handle_, to_pixel(to_point(size) * factor));
}

void Window::focus() { glfwFocusWindow(handle_); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_cursor(ImGuiMouseCursor cursor) {
  static const std::map<ImGuiMouseCursor, int> shapes{{ImGuiMouseCursor_TextInput, GLFW_IBEAM_CURSOR},
                                                      {ImGuiMouseCursor_ResizeEW, GLFW_HRESIZE_CURSOR},
                                                      {ImGuiMouseCursor_ResizeNS, GLFW_VRESIZE_CURSOR},
                                                      {ImGuiMouseCursor_ResizeAll, GLFW_CROSSHAIR_CURSOR}};
  if (std::exchange(cursor_, cursor) == cursor) return;
  if (shapes.contains(cursor) && !cursors_.contains(cursor))
    cursors_[cursor] = glfwCreateStandardCursor(shapes.at(cursor));
  glfwSetCursor(handle_, shapes.contains(cursor) ? cursors_[cursor] : nullptr);
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(handle_);
  return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) { glfwSetClipboardString(handle_, text.c_str()); }

}  // namespace shadowbox
