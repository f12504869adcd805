#include "editor/shell/editor.hpp"

#include <fmt/format.h>

#include "core/formats/level/patrols.hpp"
#include "core/platform/files.hpp"
#include "core/scene/body_types.hpp"
#include "core/search/hunt/hunt_words.hpp"
#include "editor/document/deadline.hpp"
#include "editor/files/import_choices.hpp"
#include "editor/files/packs/art_names.hpp"
#include "editor/shell/actions/action_table.hpp"

namespace shadowbox {

Editor::Editor(Host window, Folders user_folders)
    : host(std::move(window)),
      folders(std::move(user_folders)),
      actions(debugger.mode(), action_table(*this)) {
  editing.listener.complete = [this](Edit& edit) {
    if (file.map) ClassPaths(editing.scene(), file.map->classes).follow(edit);
  };
  searches.objection = [this] { return file.why_unsearchable(editing.scene()); };
  searches.guesses = [this] {
    return file.map ? file.map->origin.contents.guessed : std::vector<std::string>();
  };
  if (host.page)
    opener.before_opening = [this](const std::string& source, const Opener::Then& open) {
      arrivals.complete(source, open);
    };
  opener.open_recording = [this](const std::string& source) { open_recording(source); };
  actions.is_allowed = [this](const Action& action) {
    if (learning.lab) return suits_the_lab(action);
    return can_edit() || needs_no_scene(action) || (link.is_open() && suits_a_game(action));
  };
  painter.hunt = &game_hunt;
  opener.after_opening = [this] {
    if (!play_only) recovery.offer_for_open_file();
  };
}

void Editor::update(double seconds) {
  if (std::exchange(openings_, editing.openings()) != editing.openings()) {
    tools.choose(ToolKind::select);
    tools.tiles = {};
    learning.close();
    if (editing.scene().about.lesson && !play_only && mode() != Mode::play)
      learning.open_lesson(editing.scene(),
                           file.source().empty() ? std::string(builtin_prefix) + file.title : "");
    panels = {.sweep = {.states = panels.sweep.states}};
    if (file.is_stress_scene()) tab() = Tab::performance;
    view.fit();
  }
  learning.update();
  if (learning.lab && playback.running()) playback.pause();
  if (viewer.update(viewer.progress() ? 0.15 : slice_seconds))
    view.keep_up_with(find_body(shown.scene(), selection.ids()[0]));
  follow_the_game();
  const auto halt = debugger.update(seconds);
  if (const auto news = searches.update()) {
    if (!news->failing_keys.empty()) debugger.show_until(news->failing_keys, max_ticks);
    prompts.tell(news->text, news->is_warning);
  }
  searches.keep_live(preferences.live_check, mode() == Mode::edit);
  levels.update();
  if (const Thing* held = tools.held();
      held != nullptr && !held->type.empty() && find_type(editing.scene(), held->type) == nullptr)
    tools.choose(ToolKind::select);
  follow_overlaps();
  if (mode() != Mode::debug) return;
  if (tools.kind() != ToolKind::select) tools.choose(ToolKind::select);
  if (halt && halt->close_up) view.close_in();
  const auto pair = halt ? shown.pair() : std::nullopt;
  if ((halt || playback.running() || viewer.keeps_up()) && !tools.pressed())
    view.keep_up_with(pair ? pair->first : shown.snapshot().world->player());
}

void Editor::follow_overlaps() {
  const bool drags = tools.busy() && editing.in_gesture() &&
                     (tools.kind() == ToolKind::select || tools.kind() == ToolKind::points);
  const bool looks = mode() == Mode::edit && !selection.empty() && (drags || painter.shows_overlap);
  const auto pair = looks ? shown.pair() : std::nullopt;
  painter.shows_overlap = pair && shown.snapshot().view(pair->first, pair->second).push_out.has_value();
}

const BodyType* Editor::inspected_type() const {
  const Thing* held = tools.held();
  return held == nullptr || held->type.empty() || !selection.empty() ? nullptr
                                                                     : find_type(editing.scene(), held->type);
}

void Editor::show_new_type(const std::string& name) {
  if (find_type(editing.scene(), name) == nullptr) return;
  tools.hold({nullptr, name});
  lists_bodies = false;
  panels.thing_search.clear();
}

void Editor::add_type_from(const std::vector<std::filesystem::path>& paths) {
  if (const auto name = art.add_type(paths)) show_new_type(*name);
}

void Editor::follow_the_game() {
  const GameLink::Happenings happened = link.update();
  if (happened.has_begun && host.focus) host.focus();  // The game's window has just taken the keyboard.
  if (happened.has_gone_to_a_fault) view.close_in();
  if (!game_hunt.update()) return;
  if (!game_hunt.failure().empty()) return prompts.tell("The check stopped: " + game_hunt.failure(), true);
  if (const auto& report = game_hunt.report())
    prompts.tell(report->faults.empty() ? win_verdict(*report) : "Found: " + fault_text(report->faults[0]),
                 !report->faults.empty() || !report->win);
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
  return watcher.look() || scripts.look() || images_changed || notice != prompts.notice;
}

void Editor::take_dropped(const std::vector<std::filesystem::path>& paths) {
  // A pack's images come with other files, such as its licence.
  std::vector<std::filesystem::path> pictures = paths;
  std::erase_if(pictures, [](const std::filesystem::path& path) {
    std::error_code error;
    return !is_image_file(path) && !std::filesystem::is_directory(path, error);
  });
  if (!pictures.empty()) return take_dropped_art(pictures);
  const std::string path = paths[0].string();
  if (lower_case(paths[0].extension().string()) == ".lua" && !play_only && can_edit())
    return scripts.choose(path);
  if (!can_edit() && !is_recording(path)) return lay_recording_over(path);
  opener.open(path);
}

void Editor::take_arrivals(const std::filesystem::path& inbox) {
  arrivals.take(inbox, [this](const std::vector<std::filesystem::path>& paths) { take_dropped(paths); });
}

void Editor::take_dropped_art(const std::vector<std::filesystem::path>& paths) {
  if (play_only || !can_edit()) return;
  const bool is_one_image = paths.size() == 1 && is_image_file(paths[0]);
  const std::string path = paths[0].string();
  if (is_one_image && paints_tiles()) return art.add_tileset(path);
  const Choice as_new_type{"A new type of thing", [this, paths] { add_type_from(paths); }};
  if (const Thing* held = tools.held(); held != nullptr && !held->type.empty())
    return prompts.questions.push_back(
        {"What is this art?",
         "To give it to one body alone, take up Select first.",
         {as_new_type,
          {"The art of " + held->type, [this, paths, name = held->type] { art.dress_type(name, paths); }},
          {"Cancel"}}});
  if (!selection.empty()) {
    art.set_art(paths);
    tab() = Tab::sprite;
    return;
  }
  if (!is_one_image && mode() == Mode::edit) return add_type_from(paths);
  if (!is_one_image)
    return prompts.tell("To give a body a folder or several images, select the body first", true);
  if (mode() != Mode::edit) return art.set_background(path);
  const auto as_tileset = [this, path] {
    art.add_tileset(path);
    tools.choose(ToolKind::paint);
  };
  prompts.questions.push_back({"What is this image?",
                               "To give it to a body, select the body first.",
                               {{"A tileset", as_tileset},
                                {"The background", [this, path] { art.set_background(path); }},
                                as_new_type,
                                {"Cancel"}}});
}

void Editor::open_recording(const std::string& source, RecordingOptions options, bool follows) {
  if (play_only) return prompts.tell("A recording cannot be played", true);
  const bool is_preset = source.starts_with(builtin_prefix);
  opener.adopt({{},
                {},
                source == "-" ? "standard input"
                              : (is_preset ? source.substr(builtin_prefix.size())
                                           : std::filesystem::path(source).filename().string())});
  debugger.set_mode(Mode::debug);
  prompts.notice.clear();
  debug_tab = Tab::timeline;
  std::error_code error;
  if (std::filesystem::is_regular_file(source, error)) preferences.add_recent(real_path(source).string());
  const auto allowed = allowed_by_project(source);
  if (!allowed) prompts.tell(allowed.error().message, true);
  if (allowed) options.allowed |= *allowed;
  viewer.open(source, std::move(options), follows);
}

void Editor::ask_for_a_game() {
  if (host.page)
    return prompts.alert(
        "Linking a game needs the desktop program",
        "A page cannot start your game. A recording of it does open here, with File > Open.");
  const auto take = [this](const GameRequest& answer) -> Result<void> {
    const auto words = command_words(answer.command);
    if (!words) return Error{"Command: " + words.error().message};
    const std::string typed(trimmed(answer.folder));
    const std::filesystem::path folder =
        typed.starts_with("~/") ? folders.home / typed.substr(2) : std::filesystem::path(typed);
    if (std::error_code error; !folder.empty() && !std::filesystem::is_directory(folder, error))
      return Error{fmt::format("Folder: there is no folder {}", in_quotes(typed))};
    saver.protect_changes([this, launch = Launch{*words, folder}] { link_game({launch}); });
    return {};
  };
  prompts.game_request = {preferences.game_command,
                          preferences.game_folder.empty() ? real_path(".").string() : preferences.game_folder,
                          take};
}

void Editor::link_game(LinkRequest request) {
  preferences.game_command = command_line(request.launch.command);
  preferences.game_folder = real_path(request.launch.folder.empty() ? "." : request.launch.folder).string();
  opener.adopt({{}, {}, preferences.game_command});
  debugger.set_mode(Mode::debug);
  prompts.notice.clear();
  debug_tab = Tab::timeline;
  link.open(std::move(request));
}

void Editor::lay_recording_over(const std::string& source) {
  auto opened = open_scene(source);
  if (!opened) return prompts.alert("The map cannot be opened", opened.error().message);
  const auto over =
      std::make_shared<const Scene>(with_last_choices(folders.config, *std::move(opened)).file.scene);
  if (link.is_open()) {
    LinkRequest request = link.run().request();
    request.recording.over = over;
    link.restart(std::move(request));
  } else if (viewer.is_open()) {
    RecordingOptions options = viewer.options();
    options.over = over;
    viewer.set_options(std::move(options));
  }
  view.fit();
}

void Editor::quit() {
  saver.protect_changes([this] {
    autosaver.drop();
    std::ignore = preference_store.store();  // There is no window left in which to say so.
    has_quit = true;
  });
}

}  // namespace shadowbox
