#include <fmt/format.h>

#include "core/platform/files.hpp"
#include "core/search/verdicts.hpp"
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

void reading_rows(Widgets& ui, const RecordingParts& parts, const RecordedRun& run) {
  RecordingViewer& viewer = parts.viewer;
  if (const auto done = viewer.progress()) {
    Widgets::space({Widgets::room(), Widgets::row_height()});
    ui.mark("progress");
    const Rect bar = Widgets::last_item();
    Widgets::fill(bar, theme::groove, ui.px(4));
    Widgets::fill({bar.min, {bar.min.x + bar.size().x * std::min(*done, 1.0), bar.max.y}}, theme::accent,
                  ui.px(4));
    return ui.draw_text(fmt::format("Reading, at tick {}", grouped(run.length())), bar.centre(), {0.5, 0.5},
                        theme::text);
  }
  ui.paragraph(run.has_begun() ? fmt::format("Ticks {} to {}, as another program wrote them.",
                                             grouped(run.first()), grouped(run.length()))
                               : "No tick has come yet.");
  if (viewer.is_live()) {
    if (ui.button("live", {.text = "Keep up with the game",
                           .icon = icon::last,
                           .tip = "Stay on the latest tick, until a breakpoint",
                           .lit = viewer.keeps_up(),
                           .width = Widgets::room()}))
      viewer.keeps_up() ? viewer.pause() : viewer.go_live();
  } else if (FileStamp::of(viewer.source()).exists && !parts.can_follow) {
    ui.paragraph("Following the file as a game writes it needs the desktop program.");
  } else if (FileStamp::of(viewer.source()).exists &&
             ui.button("follow", {.text = "Follow the file",
                                  .tip = "Go on reading as the game writes more",
                                  .width = Widgets::room()})) {
    return viewer.follow();
  }
  if (!viewer.error().empty()) ui.paragraph(viewer.error(), theme::fault);
  for (const std::string& note : run.source().notes()) ui.paragraph(note);
}

}  // namespace

void recording_panel(Widgets& ui, const RecordingParts& parts) {
  const Widgets::Scope scope(ui, "recording");
  if (ui.section("section", "Recording")) reading_rows(ui, parts, parts.viewer.run());
  RecordingViewer& viewer = parts.viewer;
  recorded_faults(ui, parts.rows, viewer.run());
  if (auto options = layout_rows(ui, parts.rows, viewer.options(), viewer.offer(),
                                 real_path(viewer.source()).parent_path()))
    viewer.set_options(*std::move(options));
  recorded_bodies(ui, parts.rows);
}

}  // namespace shadowbox
