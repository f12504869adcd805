#pragma once

#include <memory>

#include "core/geometry/rect.hpp"
#include "core/io/json/json.hpp"
#include "editor/document/images.hpp"
#include "tests/app/process.hpp"

namespace shadowbox {

/// An X server of the test's own, with the real program's window on it, worked through xdotool.
class Screen {
 public:
  explicit Screen(Vec2 size = {1280, 720});

  /// Runs any program on this screen, in the folder `work`.
  Finished run(const Command& command, const std::vector<std::string>& extra = {}) const;
  void start(Command arguments = {});
  Process& program() { return *program_; }

  /// A value of the window's latest report, as JSON, or a string's content.
  std::string report(std::string_view key) const;
  /// Waits until the report says so.
  testing::AssertionResult reports(std::string_view key, std::string_view value) const;
  Rect area(const std::string& key) const;
  Point on_screen(Point field, double field_width = 640) const;

  void xdotool(Command words) const;
  void key(const std::string& name) const { xdotool({"key", name}); }
  void click_at(Point screen) const;
  /// Waits for the control to appear.
  void click(const std::string& name) const;
  void drag(Point from, Point to, bool releases = true) const;

  /// As the X server has it.
  Image pixels() const;

  TempFolder home;

 private:
  std::vector<std::string> environment() const;
  void move_to(Point screen) const;

  Vec2 size_;
  Process server_;
  std::string display_;
  std::unique_ptr<Process> program_;
};

}  // namespace shadowbox
