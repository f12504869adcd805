#include "app/window/loop.hpp"

#include "app/platform/signals.hpp"
#include "app/platform/user_folders.hpp"
#include "app/window/drawing.hpp"
#include "app/window/report.hpp"
#include "app/window/window.hpp"

#include <algorithm>
#include <memory>
#include "app/platform/text_editor.hpp"

namespace shadowbox {
namespace {

/// Where nothing waits for the screen's refresh, this keeps frames from being drawn as fast as they can.
constexpr double shortest_frame = 1.0 / 150;

class Loop {
 public:
  Loop(Window& window, Folders folders) : window_(window), ui_(make_host(), std::move(folders)) {}

  Editor& editor() { return ui_.editor; }

  Result<void> run(const Destination& screenshot) {
    for (double now = Window::seconds(); !editor().has_quit && !StopRequests::any();) {
      const double rest = ui_.has_work() ? 0 : shortest_frame - (Window::seconds() - drawn_at_);
      for (InputEvent& event :
           window_.wait_for_events(std::max(ui_.idle_seconds() - (Window::seconds() - now), rest)))
        ui_.push(std::move(event));
      const double before = std::exchange(now, Window::seconds());
      const bool due = ui_.wait(now - before);
      if (!window_.take_damage() && !due) continue;
      draw();
      if (!screenshot.path.empty() && ui_.idle_seconds() > 0 && !editor().debugger.advancing()) {
        return save_png(screenshot, Renderer::read_pixels(window_.framebuffer_size()));
      }
      window_.present();
      report_.write(ui_);
    }
    return editor().has_quit ? Result<void>{} : editor().autosaver.keep();
  }

 private:
  Host make_host() {
    return {[this] { return window_.clipboard(); },
            [this](const std::string& text) { window_.set_clipboard(text); },
            [this](const std::shared_ptr<const Image>& image) { return renderer_.texture(image); },
            [this](const DrawList& list, Vec2 size) { return renderer_.draw_to_image(list, size); },
            open_in_editor,
            [this] { window_.focus(); }};
  }

  void draw() {
    drawn_at_ = Window::seconds();
    // A larger interface needs a larger window.
    const std::int32_t percent = editor().preferences.ui_scale;
    if (percent > grown_for_ && !editor().play_only)
      window_.grow_by(static_cast<double>(percent) / std::exchange(grown_for_, percent));
    draw_frame(ui_, renderer_, window_.framebuffer_size(), window_.content_scale());
    window_.set_cursor(ImGui::GetMouseCursor());
    window_.set_title(window_title(editor()));
  }

  Window& window_;
  Renderer renderer_;
  EditorFrame ui_;
  Report report_;
  double drawn_at_ = 0;
  std::int32_t grown_for_ = 100;
};

}  // namespace

Result<void> run_window(Vec2 size, const Destination& screenshot,
                        const std::function<void(Editor&)>& set_up) {
  const auto window = Window::open(size, true);
  if (!window) return window.error();
  const StopRequests stops(true);
  Loop loop(**window, screenshot.path.empty() ? user_folders() : Folders{});
  set_up(loop.editor());
  return loop.run(screenshot);
}

}  // namespace shadowbox
