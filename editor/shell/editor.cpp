#include "editor/shell/editor.hpp"

#include "editor/shell/action_table.hpp"

namespace shadowbox {

Editor::Editor(Host window, Folders user_folders)
    : host(std::move(window)),
      folders(std::move(user_folders)),
      actions(debugger.mode(), action_table(*this)) {
  searches.objection = [this] { return file.why_unsearchable(editing.scene()); };
  opener.after_opening = [this] {
    if (!play_only) recovery.offer_for_open_file();
  };
}

void Editor::update(double seconds) {
  if (std::exchange(openings_, editing.openings()) != editing.openings()) {
    tools.choose(ToolKind::select);
    panels = {.sweep = {.states = panels.sweep.states}};
    if (file.is_stress_scene()) tab() = Tab::performance;
    view.fit();
  }
  const auto halt = debugger.update(seconds);
  if (const auto news = searches.update()) prompts.tell(news->text, news->is_warning);
  levels.update();
  if (mode() != Mode::debug) return;
  if (tools.kind() != ToolKind::select) tools.choose(ToolKind::select);
  if (halt && halt->close_up) view.close_in();
  const auto pair = halt ? shown.pair() : std::nullopt;
  if ((halt || playback.running()) && !tools.pressed())
    view.keep_up_with(pair ? pair->first : shown.moment().world->player());
}

bool Editor::tend_files(double seconds) {
  seconds_to_tend_ -= seconds;
  if (seconds_to_tend_ > 0 || has_quit) return false;
  // Autosaving takes time in proportion to the scene, so a large one is tended less often.
  seconds_to_tend_ = 0.9 + static_cast<double>(editing.scene().bodies.size()) / 5000;
  const std::string notice = prompts.notice;
  if (const auto kept = autosaver.keep(); !kept)
    prompts.tell("Autosave failed: " + kept.error().message, true);
  if (const auto stored = preference_store.store(); !stored) prompts.tell(stored.error().message, true);
  const bool images_changed = images.refresh();
  return watcher.look() || images_changed || notice != prompts.notice;
}

void Editor::take_dropped(const std::string& path) {
  if (!ArtChooser::is_image(path)) return opener.open(path);
  if (play_only) return;
  if (selection.empty()) return art.set_background(path);
  art.set_art(path);
  tab() = Tab::sprite;
}

void Editor::quit() {
  saver.protect_changes([this] {
    autosaver.drop();
    std::ignore = preference_store.store();  // There is no window left in which to say so.
    has_quit = true;
  });
}

}  // namespace shadowbox
