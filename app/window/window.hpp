#pragma once

#include <imgui.h>

#include <map>
#include <memory>

#include "app/window/modifier_keys.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace shadowbox {

/// A GLFW window with a current OpenGL 3.3 core context. There is one at a time.
class Window {
 public:
  /// The size is before the monitor's scale.
  static Result<std::unique_ptr<Window>> open(Vec2 size, bool visible);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Every event since the last call, in order, after waiting up to this long for the first.
  std::vector<InputEvent> wait_for_events(double seconds);
  /// Whether the window has been resized or uncovered since the last call.
  bool take_damage() { return std::exchange(damaged_, false); }
  void present();

  static double seconds();
  Vec2 framebuffer_size() const;
  double content_scale() const;
  /// Within the screen.
  void grow_by(double factor);
  void focus();
  void set_title(const std::string& title);
  void set_cursor(ImGuiMouseCursor cursor);
  std::string clipboard() const;
  void set_clipboard(const std::string& text);

 private:
  explicit Window(GLFWwindow* handle) : handle_(handle) {}
  static Window& of(GLFWwindow* handle);
  void listen();
  void set_icon();
  void add(InputEvent event, std::optional<Modifiers> modifiers = {});
  void add_key(int code, int action, int bits);
  void add_pointer(double x, double y);

  GLFWwindow* handle_;
  std::vector<InputEvent> events_;
  ModifierKeys modifier_keys_;
  /// Empty while there is no gamepad to listen to.
  std::optional<Pad> pad_;
  /// What each key was when it went down, so that it goes up as the same if the layout changes meanwhile.
  std::map<int, Key> labels_;
  std::map<ImGuiMouseCursor, GLFWcursor*> cursors_;
  ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
  std::string title_;
  bool damaged_ = true;
};

}  // namespace shadowbox
