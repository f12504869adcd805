// What the desk does with other editors' maps: importing, following and exporting them.

#include <fmt/format.h>

#include "core/formats/tiled/tmx_writer.hpp"
#include "core/platform/files.hpp"
#include "core/scene/words.hpp"
#include "editor/files/desk.hpp"
#include "editor/files/import_choices.hpp"
#include "editor/files/import_draft.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

std::vector<FileStamp> stamps_of(const MapOrigin& map) {
  std::vector<FileStamp> stamps;
  for (const fs::path& source : map.contents.sources) stamps.push_back(FileStamp::of(source));
  return stamps;
}

/// The rules of `fresh`, but for those that differ between the other two.
Rules with_tuning(Rules fresh, const Rules& imported, const Rules& tuned) {
  for (const Parameter& parameter : parameters()) {
    if (parameter.get(tuned) != parameter.get(imported)) parameter.set(fresh, parameter.get(tuned));
  }
  return validate(fresh) ? fresh : tuned;
}

/// By name, which outlasts a reordering of the levels, unless another level would answer to it.
std::string level_key(const MapContents& contents) {
  if (contents.levels.size() == 1) return "";
  const std::string& name = contents.levels[contents.level];
  const bool sure = std::ranges::count(contents.levels, name) == 1 && !name.empty() &&
                    trimmed(name) == name && !parse_whole(name, 1, max_coordinate);
  return sure ? name : std::to_string(contents.level + 1);
}

}  // namespace

void Desk::follow(const OpenedScene& opened) {
  map_.reset();
  if (!opened.map) return;
  map_ = {*opened.map, opened.file.scene, stamps_of(*opened.map)};
  map_->origin.options.level = level_key(opened.map->contents);
  warnings_ = opened.map->notes;
  preferences.add_recent(opened.map->path.string());
}

bool Desk::edited_since_import() {
  const Scene& now = session_.document().scene();
  return now.bodies != map_->imported.bodies || now.field != map_->imported.field ||
         now.about != map_->imported.about;
}

OpenedScene Desk::with_last_choices(OpenedScene opened) const {
  auto options = opened.map && !opened.map->options.roles ? recall_choices(folders_.config, opened.map->path)
                                                          : std::nullopt;
  if (!options) return opened;
  const MapOrigin& map = *opened.map;
  if (!map.options.level.empty()) options->level = map.options.level;
  auto chosen = open_scene(map.path.string(), *options);
  if (!chosen) {  // The level may be gone.
    options->level = map.options.level;
    chosen = open_scene(map.path.string(), *options);
  }
  return chosen ? *std::move(chosen) : std::move(opened);
}

void Desk::adopt_map(OpenedScene opened) {
  const bool same_map = map_ && real_path(map_->origin.path) == real_path(opened.map->path) &&
                        map_->imported.rules.model == opened.file.scene.rules.model;
  const Rules rules =
      same_map ? with_tuning(opened.file.scene.rules, map_->imported.rules, session_.document().scene().rules)
               : opened.file.scene.rules;
  adopt(std::move(opened));
  session_.change("Keep the tuned rules", {.rules = values_of(rules)});
  if (map_->origin.options.roles) return;  // Those came from the command line.
  if (const auto kept = remember_choices(folders_.config, map_->origin.path, map_->origin.options); !kept)
    session_.prompts.tell(kept.error().message, true);
}

void Desk::open_map(OpenedScene opened, bool always_ask, const std::function<void()>& then) {
  const MapOrigin& map = *opened.map;
  const bool settled = !map.options.level.empty() ||
                       (map.contents.has_rules && map.contents.levels.size() == 1) ||
                       recall_choices(folders_.config, map.path);
  opened = with_last_choices(std::move(opened));
  const auto take = [this, then](OpenedScene chosen) {
    adopt_map(std::move(chosen));
    if (then) then();
  };
  if (settled && !always_ask) return take(std::move(opened));
  ImportOptions options = opened.map->options;
  session_.prompts.import =
      std::make_shared<ImportDraft>(ImportDraft{std::move(opened), std::move(options), "", take});
}

void Desk::browse_maps() {
  std::vector<std::string> extensions(map_extensions.begin(), map_extensions.end());
  extensions.emplace_back(".json");
  session_.prompts.file_request = {"Import a Tiled, LDtk or Sokoban file", extensions, folder(), "",
                                   [this](const fs::path& path) { open(path.string(), {}, true); }};
}

void Desk::change_import() {
  auto opened = open_scene(map_->origin.path.string(), map_->origin.options);
  if (!opened) return session_.prompts.alert("The map cannot be imported", opened.error().message);
  const auto take = [this](const OpenedScene& chosen) {
    protect_map_changes([this, chosen] { adopt_map(chosen); });
  };
  session_.prompts.import =
      std::make_shared<ImportDraft>(ImportDraft{*std::move(opened), map_->origin.options, "", take});
}

void Desk::protect_map_changes(const std::function<void()>& then) {
  edited_since_import() ? protect_changes(then) : session_.settle_what_if(then);
}

void Desk::open_next_level() {
  const std::string next = session_.scene().about.next;
  if (!map_ || !next.starts_with(map_->origin.contents.sources[0].string() + '#')) return open(next);
  ImportOptions options = map_->origin.options;
  options.level.clear();
  protect_map_changes([this, next, options] {
    auto opened = open_scene(next, options);
    if (!opened) return session_.prompts.alert("The next level cannot be opened", opened.error().message);
    adopt_map(*std::move(opened));
  });
}

Result<void> Desk::check_not_source(const fs::path& path) const {
  return map_ ? map_->origin.contents.check_not_source(path) : Result<void>{};
}

void Desk::export_map() {
  export_file("Tiled map", map_ ? "-bodies.tmx" : ".tmx", [this](const fs::path& path) -> Result<void> {
    const auto notes = export_tmx(path, session_.scene());
    if (!notes) return notes.error();
    const std::vector<std::string_view> lines(notes->begin(), notes->end());
    if (!lines.empty())
      session_.prompts.alert("Exported, but not all of it", fmt::format("{}.", fmt::join(lines, ".\n\n")));
    return {};
  });
}

bool Desk::notice_change_of_map() {
  if (!map_ || session_.prompts.waiting() || !session_.edited().gesture().empty()) return false;
  const std::vector<FileStamp> now = stamps_of(map_->origin);
  if (std::exchange(map_->stamps, now) == now) return false;
  if (!edited_since_import() && session_.what_if() == nullptr) {
    reload_map();
    return true;
  }
  session_.prompts.questions.push_back({"Reload the map?",
                                        fmt::format("{} was changed by another program. Reloading keeps your "
                                                    "rules, and drops the other changes made here.",
                                                    map_->origin.path.string()),
                                        {{"Reload", [this] { reload_map(); }}, {"Keep mine"}}});
  return true;
}

void Desk::reload_map() {
  auto opened = open_scene(map_->origin.path.string(), map_->origin.options);
  if (!opened) return session_.prompts.tell("Not reloaded. " + opened.error().message, true);
  session_.end_what_if(false);
  Scene fresh = opened->file.scene;
  const Rules& tuned = session_.scene().rules;
  const bool was_tuned = tuned != map_->imported.rules;
  // Rules that were scaled to the player stay together once any is tuned. An export's own may be edited
  // there.
  if (was_tuned)
    fresh.rules =
        opened->map->contents.has_rules ? with_tuning(fresh.rules, map_->imported.rules, tuned) : tuned;
  replace_scene("Reload the map", fresh);
  if (!was_tuned && path_.empty()) session_.document().mark_saved();
  follow(*opened);
  session_.prompts.tell(
      fmt::format("Reloaded {}{}", map_->origin.path.string(), was_tuned ? ", and kept your rules" : ""));
}

}  // namespace shadowbox
