#include "app/window/report.hpp"

#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace shadowbox {
namespace {

std::string rect_json(const Rect& area) {
  return fmt::format("[{}, {}, {}, {}]", area.min.x, area.min.y, area.max.x, area.max.y);
}

}  // namespace

Report::Report() {
  if (const char* path = std::getenv("SHADOWBOX_REPORT")) path_ = path;
}

std::string report_json(const EditorFrame& ui, std::size_t frames) {
  static constexpr std::array modes{"edit", "debug", "play"};
  const Editor& editor = ui.editor;
  const Snapshot& snapshot = editor.shown.snapshot();
  const auto phase = editor.playback.cursor().phase();
  JsonList report = JsonList::object().on_lines(0);
  report.add("frames", std::to_string(frames))
      .add("mode", json_string(modes[static_cast<std::size_t>(editor.mode())]));
  report.add("settled", json_flag(ui.idle_seconds() > 0));
  report.add("tick", std::to_string(editor.playback.cursor().tick()))
      .add("phase", phase ? std::to_string(*phase) : "null");
  report.add("keys", json_string(key_script(editor.playback.keys())));
  report.add("running", json_flag(editor.playback.running()))
      .add("won", json_flag(editor.playback.cursor().run().won(editor.playback.cursor().tick())));
  report.add("title", json_string(editor.file.title))
      .add("modified", json_flag(editor.editing.document().modified()));
  report.add("question",
             json_string(editor.prompts.questions.empty() ? "" : editor.prompts.questions.front().title));
  report.add("question text",
             json_string(editor.prompts.questions.empty() ? "" : editor.prompts.questions.front().text));
  report.add("step", fine_text(editor.editing.scene().rules.step.fine()))
      .add("bodies", std::to_string(editor.editing.scene().bodies.size()));
  report.add("lost", json_flag(snapshot.lost));
  report.add("searching", json_flag(editor.searches.running() || editor.game_hunt.running()));
  report.add("notice", json_string(editor.prompts.notice));
  if (const auto& checked = editor.searches.checked())
    report.add("states", std::to_string(checked->answer.findings.states))
        .add("proved", json_flag(checked->answer.findings.complete()));
  if (const auto& lab = editor.learning.lab) {
    report.add("lesson", json_string(editor.learning.source()))
        .add("lessons done", std::to_string(editor.preferences.lessons_done));
    for (std::size_t i = 0; i < 2; ++i) {
      const Point middle = lab->camera.to_screen(lab->shapes[i].centre);
      report.add(i == 0 ? "ui lab_a" : "ui lab_b", rect_json({middle, middle}));
    }
  }
  report.add("field", rect_json(editor.view.camera().to_screen(snapshot.world->field())));
  for (const BodyIndex body : snapshot.world->movers())
    report.add("at " + snapshot.world->body(body).name, json_pair(snapshot.placed(body).position));
  for (const auto& [name, area] : ui.landmarks()) report.add("ui " + name, rect_json(area));
  return report.text();
}

void Report::write(const EditorFrame& ui) {
  if (path_.empty()) return;
  std::ofstream(path_ + ".new") << report_json(ui, ++frames_);
  std::error_code ignored;
  std::filesystem::rename(path_ + ".new", path_, ignored);
}

}  // namespace shadowbox
