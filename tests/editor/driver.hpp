#pragma once

#include "editor/shell/editor_frame.hpp"
#include "tests/support/scenes.hpp"

#include <gmock/gmock.h>

namespace shadowbox {

/// The whole editor with no window, worked as a user would work it.
class Driver {
 public:
  explicit Driver(const std::string& source = "builtin:classic", Folders folders = {});

  /// Runs frames until all that was sent has been taken in. No time passes.
  void settle();
  /// Lets time pass, drawing when the editor asks for it. Returns how many frames that was.
  int wait(double seconds, double frame_seconds = 0.01);
  void send(InputEvent event);

  void key_down(Key which);
  void key_up(Key which);
  void press(Key which, Modifiers with = {});
  void type(std::string_view text);

  /// Of a control, by its landmark.
  Rect area(const std::string& name) const;
  bool shows(const std::string& name) const { return ui.landmarks().contains(name); }
  Point on_screen(Point field) const { return editor.view.camera().to_screen(field); }

  void move_to(Point screen);
  void button(bool down, int which = 0);
  void click_at(Point screen);
  void click(const std::string& name) { click_at(area(name).centre()); }
  /// Clicks a field, types over it and presses Enter.
  void enter(const std::string& name, std::string_view text);
  /// Leaves the button down.
  void begin_drag(Point from_screen, Point to_screen);

  // These take field coordinates.
  void click_field(Point at) { click_at(on_screen(at)); }
  void drag_field(Point from, Point to);

  const Scene& scene() { return editor.editing.scene(); }
  const Body& body(std::string_view name) { return scene().bodies[must(find_named_body(scene(), name))]; }
  Box box(std::string_view name) { return at_start(body(name)).bounds(); }
  Vec2 now(std::string_view name) { return position_of(editor.shown.snapshot(), name); }
  std::vector<std::string> selected();
  std::vector<std::string> history();
  std::string question() const {
    return editor.prompts.questions.empty() ? "" : editor.prompts.questions.front().title;
  }
  /// Every text in the picture of the field.
  std::vector<std::string> words() const;

  std::string clipboard;
  /// The files that were opened in the user's editor.
  std::vector<std::filesystem::path> edited;
  Point size{1440, 1000};
  double screen_scale = 1;
  /// Held for whatever is sent.
  Modifiers modifiers;
  EditorFrame ui;
  Editor& editor = ui.editor;
};

inline constexpr Modifiers ctrl{.ctrl = true};
inline constexpr Modifiers shift{.shift = true};

inline void PrintTo(const Box& box, std::ostream* out) {
  *out << '(' << box.min.x << ", " << box.min.y << ") to (" << box.max.x << ", " << box.max.y << ')';
}

}  // namespace shadowbox
