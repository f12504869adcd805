#include "editor/files/saver.hpp"

#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/trace.hpp"
#include "core/platform/files.hpp"
#include "core/scene/named_files.hpp"

#include <fmt/format.h>

#include <set>
#include "editor/files/art_files.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

Destination Saver::destination(const fs::path& path, bool overwrite) const {
  const Timeline& timeline = playback_.timeline();
  Destination to(path, overwrite);
  to.used = files_used(editing_.scene(), SavedRun{{{}, timeline.log().edits}},
                       file_.map ? &file_.map->origin : nullptr);
  add_images(timeline.start()->scene(), to.used);
  if (const auto found = exported_.find(real_path(path)); found != exported_.end()) to.known = found->second;
  return to;
}

/// Suggests a name that the guard lets through.
void Saver::ask_for_path(std::string title, const std::string& suffix, Written written,
                         const std::function<void(const Destination&)>& take) {
  const auto loss = [this, written](const fs::path& path) {
    return what_would_be_lost(destination(path), written);
  };
  std::string name = suffix == ".json" && !file_.path.empty() ? file_.title : file_.stem() + suffix;
  for (int number = 1; !loss(file_.folder() / name).empty(); ++number) {
    const char* word = suffix == ".tmx" ? "bodies" : (suffix == ".png" ? "view" : "scene");
    name = suffix.starts_with('-') ? fmt::format("{}-{}{}", file_.stem(), number + 1, suffix)
                                   : fmt::format("{}-{}{}{}", file_.stem(), word,
                                                 number > 1 ? std::to_string(number) : "", suffix);
  }
  prompts_.file_request = {std::move(title),
                           suffix == ".tmx" ? std::vector<std::string>{suffix, ".tmj"}
                                            : std::vector{suffix.substr(suffix.rfind('.'))},
                           file_.folder(),
                           name,
                           [this, take](const fs::path& path) { take(destination(path)); },
                           loss,
                           [this, take](const fs::path& path) { take(destination(path, true)); }};
}

void Saver::protect_changes(const Then& then) {
  what_if_.settle([this, then] {
    if (!editing_.document().modified()) return then();
    prompts_.questions.push_back(
        {"Save your changes?",
         fmt::format("{} has changes that are not saved.", file_.title),
         {{"Save", [this, then] { save(then); }}, {"Don't save", then}, {"Cancel"}}});
  });
}

void Saver::save(const Then& then) {
  if (file_.path.empty()) return save_as(then);
  Destination to = destination(file_.path);
  to.known = file_.agreed;
  if (const FileStamp now = FileStamp::of(file_.path); !now.exists || now == file_.agreed)
    return save_to(to, then);
  prompts_.questions.push_back(
      {"Overwrite the newer file?",
       fmt::format("{} has been changed since this scene was read from it. Overwriting loses that change.",
                   file_.path.string()),
       {{"Save as…", [this, then] { save_as(then); }},
        {"Overwrite", [this, then] { save_to(destination(file_.path, true), then); }},
        {"Cancel"}}});
}

void Saver::save_as(const Then& then) {
  ask_for_path("Save the scene as", ".json", Written::scene,
               [this, then](const Destination& to) { save_to(to, then); });
}

void Saver::save_to(const Destination& to, const Then& then) {
  const fs::path& path = to.path;
  if (file_.had_comments && real_path(path) == real_path(file_.path)) {
    const auto drop_comments = [this, to, then] {
      file_.had_comments = false;
      save_to(to, then);
    };
    prompts_.questions.push_back(
        {"Drop the file's comments?",
         fmt::format("{} has comments, and saving over it removes them.", file_.title),
         {{"Save without them", drop_comments}, {"Save as…", [this, then] { save_as(then); }}, {"Cancel"}}});
    return;
  }
  editing_.commit();
  if (const auto saved = save_scene(to, editing_.document().scene()); !saved)
    return prompts_.alert(
        "The scene was not saved",
        saved.error().message + "\n\nThe old file is unchanged, and your work is still here.");
  editing_.mark_saved();
  file_.had_comments = false;
  file_.path = path;
  file_.title = path.filename().string();
  file_.agreed = file_.seen = FileStamp::of(path);
  preferences_.add_recent(path.string());
  autosaver_.drop();
  prompts_.tell("Saved " + path.string());
  if (then) then();
}

void Saver::export_file(const std::string& what, const std::string& suffix, const Write& write,
                        Written written) {
  ask_for_path(fmt::format("Save the {} as", what), suffix, written,
               [this, what, write, written](const Destination& to) {
                 // Asked first, since a long run takes a while to write out.
                 Result<void> saved = check_replaceable(to, written);
                 if (saved) saved = write(to);
                 if (!saved)
                   return prompts_.alert(fmt::format("The {} was not saved", what), saved.error().message);
                 if (written == Written::other) exported_[real_path(to.path)] = FileStamp::of(to.path);
                 prompts_.tell("Saved " + to.path.string());
               });
}

void Saver::export_map() {
  export_file("Tiled map", ".tmx", [this](const Destination& to) -> Result<void> {
    const auto notes = shadowbox::export_map(to, editing_.scene());
    if (!notes) return notes.error();
    if (!notes->empty())
      prompts_.alert("Exported, but not all of it", fmt::format("{}.", fmt::join(*notes, ".\n\n")));
    return {};
  });
}

void Saver::export_json_map() {
  export_map();
  std::string& name = prompts_.file_request->suggested_name;
  name.back() = 'j';
  std::ranges::reverse(prompts_.file_request->extensions);
}

void Saver::save_with_art() {
  prompts_.file_request = {"Name a new folder for the scene, its images and its script",
                           {""},
                           file_.folder(),
                           file_.stem() + "-with-art",
                           [this](const fs::path& folder) {
                             const auto saved = shadowbox::save_with_art(editing_.document().scene(), folder);
                             saved ? prompts_.tell("Saved a copy with its art, as " + saved->string())
                                   : prompts_.alert("The scene was not saved with its art",
                                                    saved.error().message);
                           }};
}

void Saver::save_as_preset(const fs::path& folder) {
  if (const auto made = make_private_folder(folder); !made)
    return prompts_.alert("The preset was not saved", made.error().message);
  export_file(
      "preset", ".json",
      [this](const Destination& to) { return save_scene(to, editing_.document().scene()); }, Written::scene);
  prompts_.file_request->folder = folder;
}

void Saver::export_run() {
  export_file(
      "run", ".run.json",
      [this](const Destination& to) {
        Timeline timeline = playback_.timeline();
        return save_scene(to, timeline.start()->scene(), SavedRun{timeline.log(), outcome_of(timeline)});
      },
      Written::scene);
}

void Saver::export_trace() {
  export_file("trace", "-trace.csv", [this](const Destination& to) {
    Timeline timeline = playback_.timeline();
    std::string csv;
    TraceWriter(timeline, {TraceFormat::csv}, [&](std::string_view line) {
      csv.append(line) += '\n';
    }).write_until();
    return write_user_file(to, csv);
  });
}

}  // namespace shadowbox
