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

/// No larger than the screen has room for.
Vec2 fit_on_screen(Vec2 size, bool before_scaling) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return size;
  Vec2 room;
  float scale = 1;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  if (before_scaling) glfwGetMonitorContentScale(monitor, &scale, nullptr);
  room = to_pixel(to_point(room) * (1 / std::max(scale, 1.0F)));
  return room.x > 0 && room.y > 0 ? Vec2{std::min(size.x, room.x), std::min(size.y, room.y)} : size;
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
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Shadowbox");
  size = fit_on_screen(size, true);
  GLFWwindow* handle = glfwCreateWindow(size.x, size.y, "Shadowbox", nullptr, nullptr);
  if (handle != nullptr) glfwMakeContextCurrent(handle);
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
  size = fit_on_screen(to_pixel(to_point(size) * factor), false);
  glfwSetWindowSize(handle_, size.x, size.y);
}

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
