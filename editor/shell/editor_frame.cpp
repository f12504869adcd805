#include "editor/shell/editor_frame.hpp"

#include "editor/document/deadline.hpp"
#include "editor/panels/panels.hpp"
#include "editor/view/picture.hpp"

namespace shadowbox {
namespace {

using EventType = InputEvent::Type;

constexpr int frames_to_settle = 4;
constexpr double long_sleep = 1;
constexpr double never = 1e9;

/// The scale asked for, as far as the window has room for the panels at it. The monitor's own always holds.
double fitting_scale(Point size, double screen_scale, std::int32_t percent) {
  const double room = std::floor(std::min(size.x / 1000, size.y / 560) * 4) / 4;
  return std::min(screen_scale * percent / 100, std::max(room, screen_scale));
}

}  // namespace

void EditorFrame::push(InputEvent event) {
  if (event.type == EventType::pointer) tip_seconds_ = 0.55;
  port_.queue(std::move(event));
}

bool EditorFrame::wait(double seconds) {
  seconds_ += seconds;
  bench.session.prompts.age_notice(
      seconds);  // Here, or the idle time before a notice would count against it.
  if (bench.desk.update(seconds)) settling_ = frames_to_settle;
  return port_.has_work() || settling_ > 0 || seconds_ >= bench.wake_seconds;
}

double EditorFrame::idle_seconds() const {
  return port_.has_work() || settling_ > 0 ? 0 : std::clamp(bench.wake_seconds - seconds_, 0.0, long_sleep);
}

Keyboard::Focus EditorFrame::focus() {
  if (ImGuiPort::popup_open() || bench.session.prompts.waiting()) return Keyboard::Focus::popup;
  if (ImGuiPort::typing()) return Keyboard::Focus::text;
  return widgets_.dragging() || bench.panels.sprite.drag_start ? Keyboard::Focus::dragged_value
                                                               : Keyboard::Focus::field;
}

std::vector<const Action*> EditorFrame::take_events(const std::vector<InputEvent>& events,
                                                    Keyboard::Focus focus) {
  std::vector<const Action*> due;
  for (const InputEvent& event : events) {
    const bool escape = event.type == EventType::key_down && event.key == key::escape;
    if (escape && focus == Keyboard::Focus::dragged_value) {
      widgets_.drop();
      bench.panels.sprite.drag_start.reset();
      bench.session.edited().cancel();
    }
    if (escape && !bench.session.prompts.waiting()) {
      ImGuiPort::close_popups();
      bench.panels.help_open = false;
    }
    if (event.type == EventType::focus_lost) keyboard_.release_all(bench);
    if (event.type == EventType::drop && !bench.session.prompts.waiting()) bench.take_dropped(event.text);
    if (event.type == EventType::close) {
      bench.session.prompts.dismiss();
      due.push_back(&action("quit"));
    }
    if (const Action* wanted = keyboard_.take(bench, event, focus)) due.push_back(wanted);
  }
  if (!due.empty() && focus == Keyboard::Focus::text) ImGuiPort::release_widget();
  if (focus == Keyboard::Focus::text || focus == Keyboard::Focus::popup) keyboard_.release_all(bench);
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
  bench.session.mode() == Mode::play ? play_screen(bench, widgets_)
                                     : layout(bench, widgets_, keyboard_.space_held());
  dialogs(bench, widgets_);
  ImGui::End();
}

void EditorFrame::frame(Point size, double screen_scale) {
  Session& session = bench.session;
  const double seconds = std::exchange(seconds_, 0);
  const Keyboard::Focus focus_before = focus();
  if (!widgets_.dragging()) bench.scale = fitting_scale(size, screen_scale, bench.preferences().ui_scale);
  const std::vector<InputEvent> events = port_.begin_frame(seconds, size, bench.scale);
  settling_ = events.empty() ? std::max(settling_ - 1, 0) : frames_to_settle;
  bench.wake_seconds = never;
  widgets_.begin_frame(bench.scale);

  const std::vector<const Action*> due = take_events(events, focus_before);
  const bool was_running = session.playback().running();

  const Stopwatch watch;
  bench.update(seconds);
  const double after_run = watch.seconds();
  if (was_running && !session.playback().running()) settling_ = frames_to_settle;
  draw_panels(size);
  ImGui::Render();

  if (!widgets_.complaint.empty()) session.prompts.tell(std::exchange(widgets_.complaint, {}), true);
  if (!due.empty()) bench.tools.end_nudge();
  if (!widgets_.dragging() && !bench.tools.busy() && !bench.panels.sprite.drag_start)
    session.edited().commit();
  for (const Action* wanted : due) wanted->run(bench);
  session.sync();

  const double after_panels = watch.seconds();
  const bool plays = session.mode() == Mode::play;
  picture_ = plays ? play_picture(session, bench.preferences(), {{}, size})
                   : field_picture(session, bench.preferences(), bench.camera, bench.view_area, bench.scale,
                                   bench.tools.preview());

  FrameTimes::note(bench.frame_times.run, after_run);
  FrameTimes::note(bench.frame_times.panels, after_panels - after_run);
  FrameTimes::note(bench.frame_times.picture, watch.seconds() - after_panels);

  if (session.prover.running()) bench.wake_in(0.1);
  tip_seconds_ -= seconds;
  if (tip_seconds_ > 0) bench.wake_in(tip_seconds_);
  if (!session.prompts.notice.empty()) bench.wake_in(session.prompts.notice_seconds);
  if (session.working() || session.cursor().catching_up() || ImGui::IsAnyMouseDown() || port_.key_repeating())
    bench.wake_in(0);
  if (session.advancing())
    bench.wake_in(plays && bench.preferences().smooth_play ? 0 : session.playback().seconds_to_next_step());
}

}  // namespace shadowbox
