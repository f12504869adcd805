#include "app/window/report.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <fstream>

#include "core/io/json/json_writer.hpp"
#include "core/io/key_script.hpp"

namespace shadowbox {
namespace {

std::string rect_json(const Rect& area) {
  return fmt::format("[{}, {}, {}, {}]", area.min.x, area.min.y, area.max.x, area.max.y);
}

}  // namespace

Report::Report() {
  if (const char* path = std::getenv("SHADOWBOX_REPORT")) path_ = path;
}

void Report::write(EditorFrame& ui) {
  if (path_.empty()) return;
  static constexpr std::array modes{"edit", "debug", "play"};
  Session& session = ui.bench.session;
  const Moment& moment = session.shown();
  const auto phase = session.cursor().phase();
  JsonList report = JsonList::object().on_lines(0);
  report.add("frames", std::to_string(++frames_))
      .add("mode", json_string(modes[static_cast<std::size_t>(session.mode())]));
  report.add("settled", json_flag(ui.idle_seconds() > 0));
  report.add("tick", std::to_string(session.cursor().tick()))
      .add("phase", phase ? std::to_string(*phase) : "null");
  report.add("keys", json_string(key_script(session.playback().timeline().log().keys)));
  report.add("running", json_flag(session.playback().running()))
      .add("won", json_flag(session.playback().timeline().won(session.cursor().tick())));
  report.add("title", json_string(ui.bench.desk.title()))
      .add("modified", json_flag(session.document().modified()));
  report.add("question",
             json_string(session.prompts.questions.empty() ? "" : session.prompts.questions.front().title));
  report.add("step", decimal_text(session.scene().rules.step))
      .add("bodies", std::to_string(session.scene().bodies.size()));
  report.add("searching", json_flag(session.prover.running()));
  report.add("field", rect_json(ui.bench.camera.to_screen(moment.world->field())));
  for (const BodyIndex body : moment.world->movers())
    report.add("at " + moment.world->body(body).name, json_pair(moment.placed(body).position));
  for (const auto& [name, area] : ui.landmarks()) report.add("ui " + name, rect_json(area));
  std::ofstream(path_ + ".new") << report.text();
  std::rename((path_ + ".new").c_str(), path_.c_str());
}

}  // namespace shadowbox
