#include "editor/files/saver.hpp"

#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/saving.hpp"
#include "core/io/trace.hpp"
#include "core/platform/files.hpp"
#include "core/scene/named_files.hpp"

#include <fmt/format.h>

#include <set>
#include "editor/files/art_files.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

Result<void> Saver::guard(const fs::path& path) const {
  const Timeline& timeline = playback_.timeline();
  std::set<std::string> used = files_used(editing_.scene(), SavedRun{{{}, timeline.log().edits}},
                                          file_.map ? &file_.map->origin : nullptr);
  add_images(timeline.start()->scene(), used);
  return check_replaceable(path, used);
}

/// Suggests a name that the guard lets through.
void Saver::ask_for_path(std::string title, const std::string& suffix,
                         std::function<void(const fs::path&)> take) {
  std::string name = suffix == ".json" && !file_.path.empty() ? file_.title : file_.stem() + suffix;
  for (int number = 1; !guard(file_.folder() / name); ++number) {
    const char* word = suffix == ".tmx" ? "bodies" : (suffix == ".png" ? "view" : "scene");
    name = fmt::format("{}-{}{}{}", file_.stem(), word, number > 1 ? std::to_string(number) : "", suffix);
  }
  prompts_.file_request = {std::move(title),
                           suffix == ".tmx" ? std::vector<std::string>{suffix, ".tmj"}
                                            : std::vector{suffix.substr(suffix.rfind('.'))},
                           file_.folder(),
                           name,
                           std::move(take),
                           [this](const fs::path& path) { return guard(path); }};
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
  if (const FileStamp now = FileStamp::of(file_.path); !now.exists || now == file_.agreed)
    return save_to(file_.path, then);
  prompts_.questions.push_back(
      {"Overwrite the newer file?",
       fmt::format("{} has been changed since this scene was read from it. Overwriting loses that change.",
                   file_.path.string()),
       {{"Save as…", [this, then] { save_as(then); }},
        {"Overwrite", [this, then] { save_to(file_.path, then); }},
        {"Cancel"}}});
}

void Saver::save_as(const Then& then) {
  ask_for_path("Save the scene as", ".json", [this, then](const fs::path& path) { save_to(path, then); });
}

void Saver::save_to(const fs::path& path, const Then& then) {
  if (const auto spared = guard(path); !spared)
    return prompts_.alert("The scene was not saved", spared.error().message);
  if (file_.had_comments && real_path(path) == real_path(file_.path)) {
    const auto drop_comments = [this, path, then] {
      file_.had_comments = false;
      save_to(path, then);
    };
    prompts_.questions.push_back(
        {"Drop the file's comments?",
         fmt::format("{} has comments, and saving over it removes them.", file_.title),
         {{"Save without them", drop_comments}, {"Save as…", [this, then] { save_as(then); }}, {"Cancel"}}});
    return;
  }
  editing_.commit();
  if (const auto saved = save_scene(path, editing_.document().scene()); !saved)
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

void Saver::export_file(const std::string& what, const std::string& suffix, const Write& write) {
  ask_for_path(fmt::format("Save the {} as", what), suffix, [this, what, write](const fs::path& path) {
    Result<void> written = guard(path);
    if (written) written = write(path);
    if (!written) return prompts_.alert(fmt::format("The {} was not saved", what), written.error().message);
    prompts_.tell("Saved " + path.string());
  });
}

void Saver::export_map() {
  export_file("Tiled map", ".tmx", [this](const fs::path& path) -> Result<void> {
    const auto notes = shadowbox::export_map(path, editing_.scene());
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
                                   : prompts_.alert("The scene was not gathered", saved.error().message);
                           }};
}

void Saver::save_as_preset(const fs::path& folder) {
  if (const auto made = make_private_folder(folder); !made)
    return prompts_.alert("The preset was not saved", made.error().message);
  export_file("preset", ".json",
              [this](const fs::path& path) { return save_scene(path, editing_.document().scene()); });
  prompts_.file_request->folder = folder;
}

void Saver::export_run() {
  export_file("run", ".run.json", [this](const fs::path& path) {
    Timeline timeline = playback_.timeline();
    return save_scene(path, timeline.start()->scene(), SavedRun{timeline.log(), outcome_of(timeline)});
  });
}

void Saver::export_trace() {
  export_file("trace", "-trace.csv", [this](const fs::path& path) {
    Timeline timeline = playback_.timeline();
    std::string csv;
    write_trace(timeline, {TraceFormat::csv}, [&](std::string_view line) { csv.append(line) += '\n'; });
    return write_file(path, csv);
  });
}

}  // namespace shadowbox
