#include "editor/shell/editor_frame.hpp"

#include "editor/document/deadline.hpp"
#include "editor/panels/play_screen.hpp"
#include "editor/shell/layout.hpp"
#include "editor/view/overlays/links_overlay.hpp"

#include <algorithm>
#include <cmath>
#include "editor/lab/lab_picture.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

constexpr int frames_to_settle = 4;
constexpr double long_sleep = 1;
constexpr double never = 1e9;

/// The scale asked for, as far as the window has room for the panels at it. The monitor's own always holds.
double fitting_scale(Point size, double screen_scale, std::int32_t percent) {
  const double room = std::floor(std::min(size.x / 940, size.y / 500) * 4) / 4;
  return std::min(screen_scale * percent / 100, std::max(room, screen_scale));
}

}  // namespace

void EditorFrame::push(InputEvent event) { port_.queue(std::move(event)); }

void EditorFrame::wake() { settling_ = frames_to_settle; }

bool EditorFrame::wait(double seconds) {
  seconds_ += seconds;
  editor.prompts.age_notice(seconds);  // Here, or the idle time before a notice would count against it.
  if (editor.tend_files(seconds)) settling_ = frames_to_settle;
  return port_.has_work() || settling_ > 0 || seconds_ >= editor.alarm.seconds;
}

double EditorFrame::idle_seconds() const {
  return port_.has_work() || settling_ > 0 ? 0 : std::clamp(editor.alarm.seconds - seconds_, 0.0, long_sleep);
}

Keyboard::Focus EditorFrame::focus() {
  if (ImGuiPort::popup_open() || editor.prompts.waiting()) return Keyboard::Focus::popup;
  if (ImGuiPort::typing()) return Keyboard::Focus::text;
  return widgets_.dragging() || editor.panels.sprite.drag_start ? Keyboard::Focus::dragged_value
                                                                : Keyboard::Focus::field;
}

std::vector<const Action*> EditorFrame::take_events(const std::vector<InputEvent>& events,
                                                    Keyboard::Focus focus) {
  std::vector<const Action*> due;
  std::vector<std::filesystem::path> dropped;
  for (const InputEvent& event : events) {
    const bool escape = event.type == EventType::key_down && event.key == key::escape;
    if (escape && focus == Keyboard::Focus::dragged_value) {
      widgets_.drop();
      editor.panels.sprite.drag_start.reset();
      editor.editing.cancel();
    }
    if (escape && !editor.prompts.waiting()) {
      ImGuiPort::close_popups();
      editor.dialog_state.help_open = false;
    }
    if (event.type == EventType::focus_lost) keyboard_.release_all(editor);
    if (event.type == EventType::drop) dropped.emplace_back(event.text);
    if (event.type == EventType::close) {
      editor.prompts.dismiss();
      due.push_back(&editor.actions["quit"]);
    }
    if (const Action* wanted = keyboard_.take(editor, event, focus)) due.push_back(wanted);
  }
  if (!dropped.empty() && !editor.prompts.waiting()) editor.take_dropped(dropped);
  if (!due.empty() && focus == Keyboard::Focus::text) ImGuiPort::release_widget();
  if (focus == Keyboard::Focus::text || focus == Keyboard::Focus::popup) keyboard_.release_all(editor);
  return due;
}

void EditorFrame::draw_panels(Point size) {
  constexpr ImGuiWindowFlags bare = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                    ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(to_imgui(size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
  ImGui::Begin("window", nullptr, bare);
  ImGui::PopStyleVar();
  if (editor.mode() == Mode::play) {
    play_screen(widgets_, {editor.panels.play_seconds, editor.playback, editor.editing.scene(),
                           editor.prompts, editor.actions, editor.play_only});
  } else {
    layout(editor, widgets_, keyboard_.space_held());
  }
  dialogs(widgets_, {editor.dialog_state, editor.prompts, editor.images, editor.host, editor.actions,
                     editor.folders.home, editor.alarm});
  ImGui::End();
}

void EditorFrame::frame(Point size, double screen_scale) {
  const double seconds = std::exchange(seconds_, 0);
  const Keyboard::Focus focus_before = focus();
  if (!widgets_.dragging()) editor.scale = fitting_scale(size, screen_scale, editor.preferences.ui_scale);
  const std::vector<InputEvent> events = port_.begin_frame(seconds, size, editor.scale);
  settling_ = events.empty() ? std::max(settling_ - 1, 0) : frames_to_settle;
  editor.alarm.seconds = never;
  widgets_.begin_frame(editor.scale);

  const std::vector<const Action*> due = take_events(events, focus_before);
  const bool was_running = editor.playback.running();

  const Stopwatch watch;
  editor.update(seconds);
  const double after_run = watch.seconds();
  if (was_running && !editor.playback.running()) settling_ = frames_to_settle;
  draw_panels(size);
  ImGui::Render();

  if (!widgets_.complaint.empty()) editor.prompts.tell(std::exchange(widgets_.complaint, {}), true);
  if (!due.empty()) editor.tools.end_nudge();
  if (!widgets_.dragging() && !editor.tools.busy() && !editor.panels.sprite.drag_start)
    editor.editing.commit();
  for (const Action* wanted : due) wanted->run();

  const double after_panels = watch.seconds();
  const bool plays = editor.mode() == Mode::play;
  const bool has_ghosts =
      editor.mode() == Mode::edit && has_path_ghosts(editor.editing.scene(), editor.selection);
  editor.painter.seconds = has_ghosts ? editor.painter.seconds + std::min(seconds, 0.1) : 0;
  if (has_ghosts) editor.alarm.wake_in(1.0 / 30);
  editor.painter.painted_cells.reset();
  if (editor.paints_tiles())
    editor.painter.painted_cells =
        editor.tools.tiles.lattice(layers_of(editor.editing.scene().field), editor.preferences.grid);
  editor.painter.clock += seconds;
  if (editor.painter.animates && editor.mode() == Mode::edit) editor.alarm.wake_in(0.1);
  if (plays) {
    picture_ = editor.painter.play_picture(editor.playback, {{}, size});
  } else if (editor.learning.lab) {
    picture_ = lab_picture(*editor.learning.lab);
  } else {
    picture_ = editor.painter.field_picture(editor.view.camera(), editor.view.area(), editor.scale,
                                            editor.tools.preview());
  }

  FrameTimes::note(editor.frame_times.run, after_run);
  FrameTimes::note(editor.frame_times.panels, after_panels - after_run);
  FrameTimes::note(editor.frame_times.picture, watch.seconds() - after_panels);

  if (editor.searches.running() || editor.levels.running() || editor.game_hunt.running())
    editor.alarm.wake_in(0.1);
  // Nothing tells the window that a game has answered, or has died.
  if (editor.link.is_open()) editor.alarm.wake_in(editor.link.is_waiting() ? 1.0 / 30 : 0.5);
  if (editor.searches.live_is_running()) editor.alarm.wake_in(0.02);
  if (editor.viewer.is_live() || editor.viewer.is_reading())
    editor.alarm.wake_in(editor.viewer.is_reading() ? 0 : 1.0 / 30);
  const bool pointed = std::ranges::count(events, EventType::pointer, &InputEvent::type) > 0;
  if (tip_seconds_ > 0 && tip_seconds_ <= seconds) settling_ = frames_to_settle;
  tip_seconds_ = pointed ? 0.55 : tip_seconds_ - seconds;
  if (tip_seconds_ > 0) editor.alarm.wake_in(tip_seconds_);
  if (!editor.prompts.notice.empty()) editor.alarm.wake_in(editor.prompts.notice_seconds);
  if (editor.debugger.working() || editor.playback.cursor().catching_up() || ImGui::IsAnyMouseDown() ||
      port_.key_repeating())
    editor.alarm.wake_in(0);
  if (editor.debugger.advancing())
    editor.alarm.wake_in(plays && editor.preferences.smooth_play ? 0
                                                                 : editor.playback.seconds_to_next_step());
}

}  // namespace shadowbox
