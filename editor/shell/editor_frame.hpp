#pragma once

#include "editor/shell/keyboard.hpp"

#include <map>

namespace shadowbox {

/// The whole editor, less the window: it takes plain events, and each frame leaves a picture of the field and
/// Dear ImGui's draw data to go over it.
class EditorFrame {
 public:
  EditorFrame(Host host, Folders folders)
      : editor(std::move(host), std::move(folders)), port_(editor.host), widgets_(port_) {}

  void push(InputEvent event);
  /// For a change that came by no event: frames are due until it has settled.
  void wake();
  /// Lets time pass without a frame. Returns whether one is due.
  bool wait(double seconds);
  /// How long the window may sleep if no event comes.
  double idle_seconds() const;
  /// `size` is the framebuffer's, and `screen_scale` the monitor's.
  void frame(Point size, double screen_scale);

  const DrawList& picture() const { return picture_; }
  const std::map<std::string, Rect>& landmarks() const { return widgets_.landmarks(); }
  /// Whether events are still queued.
  bool has_work() const { return port_.has_work(); }

  Editor editor;

 private:
  /// Returns the actions to run at the end of the frame.
  std::vector<const Action*> take_events(const std::vector<InputEvent>& events, Keyboard::Focus focus);
  Keyboard::Focus focus();
  void draw_panels(Point size);

  ImGuiPort port_;
  Widgets widgets_;
  Keyboard keyboard_;
  DrawList picture_;
  /// Since the last frame.
  double seconds_ = 0;
  /// Frames that Dear ImGui still needs to settle its layout.
  int settling_ = 3;
  /// Until the frame in which a tooltip may appear.
  double tip_seconds_ = 0;
};

}  // namespace shadowbox
