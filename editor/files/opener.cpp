#include "editor/files/opener.hpp"

#include "core/formats/format_table.hpp"
#include "core/platform/files.hpp"
#include "core/sources/recording/recording_source.hpp"
#include "editor/document/operations.hpp"
#include "editor/files/import_choices.hpp"
#include "editor/files/import_draft.hpp"
#include "editor/files/shared_types.hpp"

#include <fmt/core.h>

#include <memory>

namespace shadowbox {

namespace fs = std::filesystem;

void Opener::adopt(OpenedScene opened) {
  the_.autosaver.drop();
  the_.prompts.notice.clear();
  the_.file = OpenFile::of(opened);
  if (const fs::path& source = opened.map ? opened.map->path : opened.path; !source.empty())
    the_.preferences.add_recent(source.string());
  const std::optional<SavedRun>& run = opened.file.run;
  the_.debugger.open(std::move(opened.file.scene), run ? run->log : RunLog{});
  if (run && the_.debugger.mode() == Mode::edit) the_.debugger.set_mode(Mode::debug);
  greet();
}

void Opener::greet() {
  const std::vector<Problem>& problems = the_.problems.all();
  const std::vector<std::string>& warnings = the_.file.warnings;
  if (the_.file.map && !the_.file.map->origin.contents.no_walls.empty()) {
    the_.prompts.tell("No walls were found. File > Import options says what is solid", true);
  } else if (the_.file.map && problems.empty()) {
    const std::filesystem::path& project = the_.file.map->origin.contents.project;
    the_.prompts.tell(
        fmt::format("Imported {}{}. File > Import options has the report, and corrects what was guessed",
                    the_.file.title, project.empty() ? "" : " with " + project.filename().string()));
    the_.prompts.notice_seconds = 30;  // The eye goes to the map first.
  } else if (!warnings.empty() || !problems.empty()) {
    the_.prompts.tell(the_.file.map || warnings.empty() ? problems[0].text : warnings[0], true);
  }
}

void Opener::create(Model model) {
  the_.saver.protect_changes([this, model] {
    adopt({{new_scene(model)}, {}, "untitled"});
    the_.debugger.set_mode(Mode::edit);
  });
}

void Opener::open(const std::string& source, const Then& then) {
  const auto finish = [this, then] {
    if (then) then();
    if (after_opening) after_opening();
  };
  // The file is read after the question, since answering Save may rewrite this very file.
  the_.saver.protect_changes([this, source, finish] {
    if (is_recording(source)) return open_recording(source);
    const Then go_on = [this, source, finish] { read(source, finish); };
    before_opening ? before_opening(source, go_on) : go_on();
  });
}

void Opener::read(const std::string& source, const Then& then) {
  auto opened = open_scene(source);
  if (!opened) return the_.prompts.alert("The scene cannot be opened", opened.error().message);
  if (opened->map) return open_map(*std::move(opened), then);
  adopt(*std::move(opened));
  then();
}

void Opener::browse() {
  std::vector<std::string> extensions{".json", ".csv", ".tsv", ".jsonl"};
  std::ranges::copy(map_extensions(), std::back_inserter(extensions));
  the_.prompts.file_request = {"Open a scene, a run, a recording, or a Tiled, LDtk or Sokoban file",
                               extensions, the_.file.folder(), "",
                               [this](const fs::path& path) { open(path.string()); }};
}

void Opener::adopt_map(OpenedScene opened, bool shares) {
  opened.map->contents.whole.reset();
  opened.map->options.keeps_level = false;
  if (shares) {
    auto shared = share_choices(*opened.map);
    if (!shared) the_.prompts.alert("The choices hold for this map only", shared.error().message);
    if (shared) opened = *std::move(shared);
  }
  const std::optional<FollowedMap>& map = the_.file.map;
  const Rules& fresh = opened.file.scene.rules;
  const bool same_map = map && real_path(map->origin.path) == real_path(opened.map->path) &&
                        map->imported.rules.model == fresh.model;
  const Rules rules = same_map ? map->with_tuning(fresh, the_.editing.document().scene().rules) : fresh;
  adopt(std::move(opened));
  the_.editing.change("Keep the tuned rules",
                      without_repeats({.rules = values_of(rules)}, the_.editing.scene()));
  if (map->origin.options.roles) return;  // Those came from the command line.
  if (const auto kept = remember_choices(config_, map->origin.path, map->origin.options); !kept)
    the_.prompts.tell(kept.error().message, true);
}

void Opener::open_map(OpenedScene opened, const Then& then) {
  const MapOrigin& map = *opened.map;
  const bool settled =
      !map.options.level.empty() ||
      ((map.contents.has_rules || !map.contents.project.empty()) && map.contents.levels.size() == 1) ||
      recall_choices(config_, map.path);
  opened = with_last_choices(config_, std::move(opened));
  const auto take = [this, then](OpenedScene chosen, bool shares) {
    adopt_map(std::move(chosen), shares);
    then();
  };
  if (settled) return take(std::move(opened), false);
  ImportOptions options = opened.map->options;
  the_.prompts.import =
      std::make_shared<ImportDraft>(ImportDraft{std::move(opened), std::move(options), "", take});
}

void Opener::change_import() {
  const MapOrigin& origin = the_.file.map->origin;
  auto opened = open_scene(origin.path.string(), origin.options);
  if (!opened) return the_.prompts.alert("The map cannot be imported", opened.error().message);
  const auto take = [this](const OpenedScene& chosen, bool shares) {
    protect_map_changes([this, chosen, shares] { adopt_map(chosen, shares); });
  };
  the_.prompts.import =
      std::make_shared<ImportDraft>(ImportDraft{*std::move(opened), origin.options, "", take});
}

void Opener::share_rules() {
  the_.what_if.settle([this] {
    FollowedMap& map = *the_.file.map;
    const Scene& scene = the_.editing.document().scene();
    const auto path = shadowbox::share_rules(map.origin, map.imported.rules, scene.rules);
    if (!path) return the_.prompts.alert("The rules were not saved", path.error().message);
    if (std::exchange(map.origin.contents.project, *path).empty())
      map.origin.contents.sources.push_back(*path);
    map.imported.rules = scene.rules;
    map.take_changed_sources();
    if (the_.file.path.empty() && !map.differs_from(scene)) the_.editing.mark_saved();
    the_.prompts.tell("Saved the rules for all of this game's maps in " + path->string());
  });
}

void Opener::share_type(const std::string& name) {
  the_.what_if.settle([this, name] {
    FollowedMap& map = *the_.file.map;
    const Scene& scene = the_.editing.document().scene();
    const BodyType* type = find_type(scene, name);
    if (type == nullptr) return;
    const FollowedMap::Base base = map.base_of(the_.editing.document());
    auto shared = base.imported != nullptr && base.link == map.origin.contents.link
                      ? shadowbox::share_type(map.origin, *base.imported, scene, *type)
                      : Error{"The scene is of an earlier version of the map. Redo its reload first."};
    if (!shared) return the_.prompts.alert("The type was not saved", shared.error().message);
    if (std::exchange(map.origin.contents.project, shared->path).empty())
      map.origin.contents.sources.push_back(shared->path);
    map.take_changed_sources();
    // What its bodies took from the type is no longer an edit of the map.
    the_.editing.change("Keep the type " + name, without_repeats(shared->edit, scene));
    map.reimport(std::move(shared->imported), the_.editing.document());
    const Scene& now = the_.editing.document().scene();
    if (the_.file.path.empty() && !map.differs_from(now) && now.rules == map.imported.rules)
      the_.editing.mark_saved();
    the_.prompts.tell(
        fmt::format("Saved the type {} for all of this game's maps in {}", name, shared->path.string()));
  });
}

void Opener::protect_map_changes(const Then& then) {
  the_.what_if.settle([this, then] {
    the_.file.map->differs_from(the_.editing.document().scene()) ? the_.saver.protect_changes(then) : then();
  });
}

void Opener::open_next_level() {
  const std::string next = the_.editing.scene().about.next;
  const std::optional<FollowedMap>& map = the_.file.map;
  if (!map || !next.starts_with(map->origin.contents.sources[0].string() + '#')) return open(next);
  ImportOptions options = map->origin.options;
  options.level.clear();
  options.player_place.reset();
  protect_map_changes([this, next, options] {
    auto opened = open_scene(next, options);
    if (!opened) return the_.prompts.alert("The next level cannot be opened", opened.error().message);
    adopt_map(*std::move(opened));
  });
}

}  // namespace shadowbox
