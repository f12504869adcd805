#include "editor/files/desk.hpp"

#include <fmt/core.h>

#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "editor/document/operations.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

Desk::Desk(Session& session, Folders folders)
    : preferences(Preferences::load(folders.config)),
      session_(session),
      folders_(std::move(folders)),
      stored_preferences_(preferences) {}

fs::path Desk::folder() const {
  std::error_code error;
  const fs::path file = path_.empty() && map_ ? map_->origin.path : path_;
  if (!file.empty() && fs::is_directory(file.parent_path(), error)) return file.parent_path();
  return fs::current_path(error);
}

void Desk::set_path(const fs::path& path) {
  path_ = path;
  stamp_ = FileStamp::of(path);
  if (!path.empty()) title_ = path.filename().string();
}

void Desk::adopt(OpenedScene opened) {
  drop_autosave();
  title_ = opened.title;
  warnings_ = opened.file.warnings;
  had_comments_ = opened.file.had_comments;
  if (!opened.path.empty()) preferences.add_recent(opened.path.string());
  follow(opened);
  // Save writes a scene, so it must not land on the file that holds a run.
  const std::optional<SavedRun>& run = opened.file.run;
  set_path(run ? fs::path() : opened.path);
  session_.open(std::move(opened.file.scene), run ? run->log : RunLog{});
  if (run && session_.mode() == Mode::edit) session_.set_mode(Mode::debug);
  if (map_ && session_.problems().empty()) {
    session_.prompts.tell(fmt::format(
        "Imported {}{}. File > Import options changes the choices", title_,
        warnings_.empty() ? "" : fmt::format(", with {} under Problems", counted(warnings_.size(), "note"))));
  } else if (map_) {
    session_.prompts.tell(session_.problems()[0].text, true);
  } else if (!warnings_.empty() || !session_.problems().empty()) {
    session_.prompts.tell(warnings_.empty() ? session_.problems()[0].text : warnings_[0], true);
  }
}

void Desk::protect_changes(const std::function<void()>& then) {
  session_.settle_what_if([this, then] {
    if (!session_.document().modified()) return then();
    session_.prompts.questions.push_back(
        {"Save your changes?",
         fmt::format("{} has changes that are not saved.", title_),
         {{"Save", [this, then] { save(then); }}, {"Don't save", then}, {"Cancel"}}});
  });
}

void Desk::create(Model model) {
  protect_changes([this, model] {
    adopt({{new_scene(model)}, {}, "untitled"});
    session_.set_mode(Mode::edit);
    session_.prompts.tell("Choose Player in the toolbar and click on the field to begin");
  });
}

void Desk::open(const std::string& source, const std::function<void()>& then, bool asks_choices) {
  // The file is read after the question, since answering Save may rewrite this very file.
  protect_changes([this, source, then, asks_choices] {
    auto opened = open_scene(source);
    if (!opened) return session_.prompts.alert("The scene cannot be opened", opened.error().message);
    if (opened->map) return open_map(*std::move(opened), asks_choices, then);
    adopt(*std::move(opened));
    if (then) then();
  });
}

void Desk::browse() {
  std::vector<std::string> extensions{".json"};
  extensions.insert(extensions.end(), map_extensions.begin(), map_extensions.end());
  session_.prompts.file_request = {"Open a scene, a run or a map", extensions, folder(), "",
                                   [this](const fs::path& path) { open(path.string()); }};
}

void Desk::save(const std::function<void()>& then) {
  if (path_.empty()) return save_as(then);
  if (const FileStamp now = FileStamp::of(path_); !now.exists || now == stamp_) return save_to(path_, then);
  session_.prompts.questions.push_back(
      {"Overwrite the newer file?",
       fmt::format("{} was changed by another program after it was opened here.", path_.string()),
       {{"Save as…", [this, then] { save_as(then); }},
        {"Overwrite", [this, then] { save_to(path_, then); }},
        {"Cancel"}}});
}

void Desk::save_as(const std::function<void()>& then) {
  const std::string suffix = map_ && title_.ends_with(".json") ? "-scene.json" : ".json";
  const std::string name = path_.empty() ? title_.substr(0, title_.find('.')) + suffix : title_;
  session_.prompts.file_request = {
      "Save the scene as", {".json"}, folder(), name, [this, then](const fs::path& path) {
        save_to(path, then);
      }};
}

void Desk::save_to(const fs::path& path, const std::function<void()>& then) {
  if (const auto spared = check_not_source(path); !spared)
    return session_.prompts.alert("The scene was not saved", spared.error().message);
  if (had_comments_ && real_path(path) == real_path(path_)) {
    const auto drop_comments = [this, path, then] {
      had_comments_ = false;
      save_to(path, then);
    };
    session_.prompts.questions.push_back(
        {"Drop the file's comments?",
         fmt::format("{} has comments, and saving over it removes them.", title_),
         {{"Save without them", drop_comments}, {"Save as…", [this, then] { save_as(then); }}, {"Cancel"}}});
    return;
  }
  session_.document().commit();
  if (const auto saved = save_scene(path, session_.document().scene()); !saved) {
    return session_.prompts.alert(
        "The scene was not saved",
        saved.error().message + "\n\nThe old file is unchanged, and your work is still here.");
  }
  session_.document().mark_saved();
  had_comments_ = false;
  set_path(path);
  preferences.add_recent(path.string());
  drop_autosave();
  session_.prompts.tell("Saved " + path.string());
  if (then) then();
}

void Desk::export_file(const std::string& what, const std::string& suffix,
                       const std::function<Result<void>(const fs::path&)>& write) {
  const auto take = [this, what, write](const fs::path& path) {
    Result<void> written = check_not_source(path);
    if (written) written = write(path);
    if (!written)
      return session_.prompts.alert(fmt::format("The {} was not saved", what), written.error().message);
    session_.prompts.tell("Saved " + path.string());
  };
  session_.prompts.file_request = {fmt::format("Save the {} as", what),
                                   {suffix.substr(suffix.rfind('.'))},
                                   folder(),
                                   title_.substr(0, title_.find('.')) + suffix,
                                   take};
}

void Desk::quit() {
  protect_changes([this] {
    drop_autosave();
    store_preferences();
    has_quit_ = true;
  });
}

void Desk::store_preferences() {
  if (preferences == stored_preferences_) return;
  // Another window may have opened files meanwhile.
  Preferences on_disk = folders_.config.empty() ? preferences : Preferences::load(folders_.config);
  if (preferences.recent != stored_preferences_.recent) {
    std::for_each(preferences.recent.rbegin(), preferences.recent.rend(),
                  [&](const std::string& path) { on_disk.add_recent(path); });
  }
  preferences.recent = on_disk.recent;
  stored_preferences_ = preferences;
  if (const auto saved = preferences.save(folders_.config); !saved)
    session_.prompts.tell(saved.error().message, true);
}

bool Desk::update(double seconds) {
  seconds_to_check_ -= seconds;
  if (seconds_to_check_ > 0 || has_quit_) return false;
  // Autosaving takes time in proportion to the scene, so a large one is checked less often.
  seconds_to_check_ = 0.9 + static_cast<double>(session_.document().scene().bodies.size()) / 5000;
  const std::string notice = session_.prompts.notice;
  autosave();
  store_preferences();
  const bool images_changed = session_.images.refresh();
  return notice_change_on_disk() || notice_change_of_map() || images_changed ||
         notice != session_.prompts.notice;
}

}  // namespace shadowbox
