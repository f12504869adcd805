#pragma once

#include "editor/files/desk.hpp"
#include "editor/panels/panel_state.hpp"
#include "editor/tools/toolbox.hpp"
#include "editor/widgets/host.hpp"

namespace shadowbox {

/// Where recent frames' time went, in seconds.
struct FrameTimes {
  double run = 0;
  double panels = 0;
  double picture = 0;
  double drawing = 0;

  /// Smoothed, so that it can be read.
  static void note(double& time, double seconds) { time += (seconds - time) * 0.2; }
};

/// All that the panels and the actions work on. It knows nothing of Dear ImGui.
class Editor {
 public:
  Editor(Host window, Folders folders)
      : host(std::move(window)), desk(session, std::move(folders)), tools(session, desk.preferences) {}

  Preferences& preferences() { return desk.preferences; }

  /// Lets time pass for the run, and keeps what matters in view.
  void update(double seconds);
  /// Asks for another frame within this time, for something that moves by itself.
  void wake_in(double seconds) { wake_seconds = std::min(wake_seconds, seconds); }

  void set_mode(Mode mode);
  void show_me();
  /// Gives the camera its place on the screen.
  void set_view(const Rect& area);
  void fit_view();
  void zoom_view(Point screen, int steps);
  void close_in();
  /// Brings a part of the field into view, if none of it is.
  void reveal(const Box& box);
  void select(const std::vector<BodyId>& bodies);

  /// Opens a scene, or gives an image to the selection or else the background.
  void take_dropped(const std::string& path);
  void choose_image(const std::function<void(const std::string&)>& take);
  void set_art(const std::string& image);
  void set_background(const std::string& image);

  void copy();
  void paste();
  /// One step that leaves what it added selected.
  void add(std::string name, const Edit& edit);

  Budget search_budget() {
    return {.memory = static_cast<std::size_t>(preferences().search_megabytes) * 1'000'000};
  }
  void check();
  void solve();
  void show_example(const Example& example);
  /// `KEY=VALUE` texts, as one step.
  void apply_settings(const std::vector<std::string>& settings);

  void save_run();
  void copy_key_script();
  void export_trace();
  void export_view();

  Host host;
  Session session;
  Desk desk;
  Toolbox tools;
  PanelState panels;
  Camera camera;
  /// The field with its rulers.
  Rect view_area;
  /// Whether the camera keeps the whole field in view, as it does until the user moves it.
  bool fitted = true;
  double scale = 1;
  /// Only the game is on offer, and leaving it quits.
  bool play_only = false;
  double wake_seconds = 0;
  FrameTimes frame_times;

 private:
  unsigned openings_ = 0;
};

}  // namespace shadowbox
